"""What a creature does on its turn: the first of a list of wishes that it can carry out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial

from triggers import commands, events
from triggers.combat.combat import Combat
from triggers.combat.combatant import Combatant
from triggers.combat.squares import Square, distance
from triggers.commands import Command
from triggers.content import steps
from triggers.content.dice import parse_dice
from triggers.content.spell import Entry, Spell
from triggers.engine.engine import CastingInfo
from triggers.engine.targeting import weapon_range
from triggers.engine.view import UNARMED
from triggers.simulation.tactics.areas import best_place, in_range
from triggers.simulation.tactics.purpose import purpose, steps_on
from triggers.simulation.tactics.routes import route
from triggers.world import Weapon

Aims = Callable[[Square], Iterator[Command]]
"""The ways to do one thing from a square, the best first."""


class Turn:
    """One decision of the active creature's. Wishes are rough: the fight's own `check` has the last word."""

    def __init__(self, combat: Combat) -> None:
        self.combat = combat
        self.me = me = combat.active
        everyone = combat.creatures
        self.enemies = sorted(
            (one for one in everyone if one.hp and one.team != me.team),
            key=lambda one: (distance(me.at, one.at), one.hp),
        )
        self.allies = [one for one in everyone if one.team == me.team]
        self.engaged = bool(self.enemies) and distance(me.at, self.enemies[0].at) <= 5
        self._routes: dict[str, list[Square]] = {}

    def next_command(self) -> Command:
        """The first wish that would not be refused."""
        wishes = self._wishes() if self.me.hp and self.enemies else ()
        return next((wish for wish in wishes if self.combat.check(wish) is None), commands.EndTurn())

    def _wishes(self) -> Iterator[Command]:
        me, powers = self.me, self._powers()
        if "prone" in me.conditions:
            yield commands.Stand()
        for entry in powers["heal"]:
            yield from self._here_or_nearer(partial(self._aim, entry), self._wanted(entry))
        for casting in self.combat.sustains_due(me.id):
            yield from self._sustain(casting)
        yield from self._own_uses()
        for entry in powers["main"]:
            goals = self.enemies if purpose(entry).kind == "harm" else ()
            yield from self._here_or_nearer(partial(self._aim, entry), goals)
        weapons = sorted(me.weapons or (UNARMED,), key=self._weapon_rank)
        if me.action or me.attacks_left:
            for weapon in weapons:
                yield from self._here_or_nearer(partial(self._strike, weapon, False), self.enemies)
        if me.bonus_action and not me.action and len(weapons) > 1:
            for weapon in (weapon for weapon in weapons if weapon.reach):
                yield from self._strike(weapon, True, me.at)
        if me.action:
            yield from self._escapes()
            yield from self._walk(reversed(self._route(self.enemies)))
        if me.action or (self.engaged and not any(weapon.reach for weapon in me.weapons)):
            yield from (self._command(entry) for entry in powers["travel"])
        for entry in powers["spare"]:
            yield from self._aim(entry, me.at)
        if me.action and not self.engaged and self._route(self.enemies):
            yield commands.Dash()
        if any(isinstance(event, events.ActionTaken) and event.action == "dash" for event in self._so_far):
            yield from self._walk(reversed(self._route(self.enemies)))

    # Spells and features

    def _powers(self) -> dict[str, list[Entry]]:
        """What the creature can pay for, by the place that it has among the wishes."""
        library, profile = self.combat.library, self.me.profile
        powers: dict[str, list[Entry]] = {"heal": [], "main": [], "travel": [], "spare": []}
        known = map(library.__getitem__, (*profile.spells, *profile.features, *library.universal))
        for entry in sorted(filter(self._can_start, known), key=lambda one: (one.cost == "action", -one.level)):
            use = purpose(entry)
            if entry.cost == "action":
                main = entry.level > 0 or use.lasts or (use.kind == "harm" and use.damages)
            else:
                main = use.kind == "harm" or use.damages or entry.cost == "free"
            if (
                main or entry.id not in library.universal
            ):  # what anyone can do in a spare moment is no better than a dash
                powers[use.kind if use.kind in powers else "main" if main else "spare"].append(entry)
        return powers

    def _can_start(self, entry: Entry) -> bool:
        me = self.me
        if not self._can_pay(entry.cost, entry.id):
            return False
        if entry.level and not any(left and level >= entry.level for level, left in me.slots.items()):
            return False
        if entry.duration.type == "instantaneous":
            return True
        if entry.duration.concentration and (held := self.combat.concentration(me.id)) and self._matters(held):
            return False
        return entry.aim == "creatures" or not any(c.source == entry.id and c.owner == me.id for c in self._castings)

    def _can_pay(self, cost: str | None, source: str) -> bool:
        if cost == "free":
            # Only the log can tell that it was done already, so without one it is never done.
            used = any(isinstance(event, events.Used) and event.source == source for event in self._so_far)
            return bool(self.combat.events) and not used
        return (cost == "action" and self.me.action) or (cost == "bonus_action" and self.me.bonus_action)

    def _matters(self, casting: CastingInfo) -> bool:
        return casting.zone is not None or any(one in self.combat and self.combat[one].hp for one in casting.targets)

    def _wanted(self, entry: Entry) -> list[Combatant]:
        """Whom to aim at: the nearest enemies, or the most hurt allies, less those that bear it already."""
        use = purpose(entry)
        side = self.enemies
        if use.kind != "harm":
            side = sorted(filter(use.benefits, self.allies), key=lambda one: one.hp / max(one.max_hp, 1))
        if entry.duration.type == "instantaneous":
            return side
        bearers = {one for casting in self._castings if casting.source == entry.id for one in casting.targets}
        return [one for one in side if one.id not in bearers]

    def _aim(self, entry: Entry, here: Square) -> Iterator[Command]:
        me, grid, wanted = self.me, self.combat.grid, self._wanted(entry)
        if entry.aim != "creatures" and (entry.area or entry.zone):
            if place := best_place(grid, entry, here, wanted, self._spared(entry, here)):
                yield self._command(entry, at=place if entry.aim == "place" else None)
        elif entry.aim == "self":
            yield from [self._command(entry)] if me in wanted else ()
        else:
            names = [one.id for one in wanted if one is me or in_range(grid, here, one.at, entry.range.feet)]
            names = [name for name in names if name != me.id or not entry.targets.others]
            most = 1 if entry.targets.split else entry.targets.limit(me.profile.level, 0)
            if most > 1 and len(names) > 1:
                yield self._command(entry, names[:most])
            yield from (self._command(entry, [name]) for name in names)

    def _spared(self, entry: Entry, here: Square) -> list[Square]:
        if purpose(entry).kind != "harm":
            return [one.at for one in self.enemies]
        return [here if one is self.me else one.at for one in self.allies if one.hp]

    @staticmethod
    def _command(entry: Entry, to: Sequence[str] = (), at: Square | None = None) -> Command:
        return (commands.Cast if isinstance(entry, Spell) else commands.Use)(entry.id, tuple(to), at)

    def _sustain(self, casting: CastingInfo) -> Iterator[Command]:
        entry, grid, here = self.combat.library[casting.source], self.combat.grid, self.me.at
        does = steps_on(entry, "on_caster_action")
        move = next((step for step in does if isinstance(step, steps.MoveZone)), None)
        if move is None or casting.zone is None:
            yield from [commands.Sustain(entry.id)] if self._matters(casting) else ()
            return
        origin, feet = (here, entry.range.feet) if move.feet is None else (casting.zone.origin, move.feet)
        allowed = partial(in_range, grid, origin, feet=feet)
        place = best_place(grid, entry, here, self._wanted(entry), self._spared(entry, here), allowed)
        if place and (len(does) > 1 or place != casting.zone.origin):
            yield commands.Sustain(entry.id, at=place)
        if entry.sustain_cost and not entry.sustain_cost.optional:
            yield commands.Sustain(entry.id)

    def _own_uses(self) -> Iterator[Command]:
        """The actions that the creature's running spells give it, other than ending them."""
        for casting in (casting for casting in self._castings if casting.owner == self.me.id):
            entry = self.combat.library[casting.source]
            does = steps_on(entry, "on_use")
            if all(isinstance(step, steps.EndSpell) for step in does) or not self._can_use(entry):
                continue
            if any(getattr(step, "who", None) == "recipient" or isinstance(step, steps.MoveZone) for step in does):
                side = self.allies if purpose(entry).kind == "heal" else self.enemies
                yield from (commands.Use(entry.id, one.id) for one in side)
            else:
                yield commands.Use(entry.id)

    def _escapes(self) -> Iterator[Command]:
        """The actions that enemies' spells allow, such as breaking free."""
        for casting in self._castings:
            if casting.owner not in self.combat or self.combat[casting.owner].team != self.me.team:
                yield from [commands.Use(casting.source)] if self._can_use(self.combat.library[casting.source]) else ()

    def _can_use(self, entry: Entry) -> bool:
        costs = [getattr(effect.trigger, "cost", None) for effect in entry.effects if effect.trigger.type == "on_use"]
        return bool(costs) and all(self._can_pay(cost, entry.id) for cost in costs)

    # Weapons

    def _weapon_rank(self, weapon: Weapon) -> tuple[bool, float]:
        dice = parse_dice(weapon.damage)
        average = dice.bonus + sum(count * (sides + 1) / 2 for count, sides in dice.groups)
        return self.engaged and weapon.reach is None, -average

    def _strike(self, weapon: Weapon, off_hand: bool, here: Square) -> Iterator[Command]:
        feet = weapon_range(weapon) or 0
        for enemy in self.enemies:
            if in_range(self.combat.grid, here, enemy.at, feet):
                yield commands.Attack(enemy.id, weapon.id, "off_hand" if off_hand else "standard")

    # Moving

    def _here_or_nearer(self, aims: Aims, goals: Sequence[Combatant]) -> Iterator[Command]:
        """Do a thing from here, or else walk to the first square from which it can be done."""
        possible = False
        for command in aims(self.me.at):
            possible = True
            yield command
        if not possible:
            yield from self._walk(place for place in self._route(goals) if any(aims(place)))

    def _route(self, goals: Sequence[Combatant]) -> list[Square]:
        """The way to the first of some creatures. One that is beside an enemy stays there."""
        goals = [one for one in goals if one is not self.me]
        if not goals or (self.engaged and self.combat.grid.is_clear(self.me.at, self.enemies[0].at)):
            return []
        if goals[0].id not in self._routes:
            feet = max(self.combat.movement_left(self.me.id), 5)
            way = route(self.combat, self.me, goals)
            self._routes[goals[0].id] = way[: feet // 5]
        return self._routes[goals[0].id]

    def _walk(self, places: Iterable[Square]) -> Iterator[Command]:
        """A move to each square, unless it would be stopped again and again at no cost."""
        combat = self.combat
        if any(isinstance(event, events.MoveStopped) and event.actor == self.me.id for event in self._so_far):
            return
        for move in map(commands.Move, places):
            hazards = () if combat.events else combat.preview(move).hazards
            if not any(purpose(combat.library[hazard.source]).stops_moves for hazard in hazards):
                yield move

    @cached_property
    def _castings(self) -> list[CastingInfo]:
        return self.combat.castings()

    @cached_property
    def _so_far(self) -> Sequence[events.Event]:
        """This turn's events, as far as the log has them."""
        log = self.combat.events
        start = next((at for at in range(len(log) - 1, -1, -1) if isinstance(log[at], events.TurnStarted)), 0)
        return log[start:]
