"""Which spells and features a creature could use, and at what."""

from collections.abc import Iterator, Sequence
from functools import partial

from triggers import commands, events
from triggers.combat.combatant import Combatant
from triggers.combat.squares import Square, body, gap
from triggers.commands import Command
from triggers.content.spell import Entry, Spell
from triggers.content.steps.actions import ExtraAction
from triggers.content.steps.casting import EndSpell
from triggers.content.steps.health import Heal
from triggers.content.steps.movement import MoveZone
from triggers.engine import CastingInfo
from triggers.simulation.tactics.areas import best_place, in_range
from triggers.simulation.tactics.outlook import Outlook
from triggers.simulation.tactics.purpose import purpose


class Powers:
    """A creature's spells and features, and what its running castings let it do."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook = outlook
        self._combat, self._me = outlook.combat, outlook.me
        library, profile = self._combat.library, self._me.profile
        # What anyone can do in a spare moment is no better than a dash.
        common = (name for name in library.universal if purpose(library[name]).role != "spare")
        known = (library[name] for name in (*profile.spells, *profile.features, *common))
        self._usable = sorted(
            filter(self._can_start, (*known, *profile.own_features)),
            key=lambda entry: (entry.cost == "action", -entry.level),
        )

    def usable(self, role: str) -> list[Entry]:
        """Those that could be started now: the ones that take no action first, then by level, then as listed."""
        return [entry for entry in self._usable if purpose(entry).role == role]

    def wanted(self, entry: Entry) -> list[Combatant]:
        """Whom to aim at: the nearest enemies, or the most hurt allies, less those that bear it already."""
        use, side = purpose(entry), self._outlook.enemies
        if use.kind != "harm":
            side = sorted(filter(use.benefits, self._outlook.allies), key=lambda one: one.hp / max(one.max_hp, 1))
        if entry.duration.type == "instantaneous":
            return side
        bearers = {one for casting in self._outlook.castings if casting.source == entry.id for one in casting.targets}
        return [one for one in side if one.id not in bearers]

    def aims(self, entry: Entry, here: Square) -> Iterator[Command]:
        """The ways to start a spell or feature from a square, the best first."""
        me, grid, wanted = self._me, self._combat.grid, self.wanted(entry)
        if entry.aim != "creatures" and (entry.area or entry.zone):
            if place := best_place(grid, entry, here, me.side, wanted, self._spared(entry, here)):
                yield _start(entry, at=place if entry.aim == "place" else None)
        elif burst := purpose(entry).burst:
            spared = [] if burst.side == "enemy" or burst.pick else self._spared(entry, here)
            hits_ally = any(0 < gap(here, me.side, place, 1) <= burst.within for place in spared)
            if not hits_ally and any(self._outlook.reaches(here, one, burst.within) for one in wanted):
                yield _start(entry)
        elif entry.aim == "self":
            yield from [_start(entry)] if me in wanted else ()
        else:
            feet, others = entry.range.feet, entry.targets.others
            names = [one.id for one in wanted if (not others if one is me else self._outlook.reaches(here, one, feet))]
            most = 1 if entry.targets.split else entry.targets.limit(me.profile.level, 0)
            if most > 1 and len(names) > 1:
                yield _start(entry, names[:most])
            yield from (_start(entry, [name]) for name in names)

    def sustains(self) -> Iterator[Command]:
        """Paying for what is due, where that still does something."""
        for casting in self._combat.sustains_due(self._me.id):
            entry, here = casting.entry, self._me.at
            does = entry.steps_on("on_caster_action")
            move = next((step for step in does if isinstance(step, MoveZone)), None)
            if move and casting.zone:
                origin, feet = (here, entry.range.feet) if move.feet is None else (casting.zone.origin, move.feet)
                allowed = partial(in_range, self._combat.grid, origin, feet=feet)
                wanted, spared = self.wanted(entry), self._spared(entry, here)
                place = best_place(self._combat.grid, entry, here, self._me.side, wanted, spared, allowed)
                if place and (len(does) > 1 or place != casting.zone.origin):
                    yield commands.Sustain(entry.id, at=place)
                if entry.sustain_cost and entry.sustain_cost.optional:
                    continue
            if self._matters(casting):
                yield commands.Sustain(entry.id)

    def granted(self) -> Iterator[Command]:
        """The actions that the creature's own castings give it, other than ending them."""
        for casting in (casting for casting in self._outlook.castings if casting.owner == self._me.id):
            entry = casting.entry
            does = entry.steps_on("on_use")
            if all(isinstance(step, EndSpell) for step in does) or not self._can_use(entry):
                continue
            if any(getattr(step, "who", None) == "recipient" or isinstance(step, MoveZone) for step in does):
                heals = any(isinstance(step, Heal) and step.who == "recipient" for step in does)
                hurt = [one for one in self._outlook.allies if one.hp < one.max_hp]
                yield from (commands.Use(entry.id, one.id) for one in (hurt if heals else self._outlook.enemies))
            else:
                yield commands.Use(entry.id)

    def escapes(self) -> Iterator[Command]:
        """The actions that enemies' castings allow, such as breaking free."""
        for casting in self._outlook.castings:
            if not self._outlook.is_ally(casting.owner) and self._can_use(casting.entry):
                yield commands.Escape() if "grappled" in casting.entry.binding else commands.Use(casting.source)

    def has_extra_action(self) -> bool:
        """Whether a running casting may give the creature one more action."""
        borne = (casting.entry for casting in self._outlook.castings if self._me.id in casting.targets)
        return any(isinstance(step, ExtraAction) for entry in borne for step in entry.steps)

    def _can_start(self, entry: Entry) -> bool:
        me = self._me
        # It would part the two sides, and neither knows what to do then.
        if entry.zone and entry.zone.solid and not purpose(entry).damages:
            return False
        if not self._can_pay(entry.cost, entry.id):
            return False
        if entry.level and not any(left and level >= entry.level for level, left in me.slots.items()):
            return False
        if entry.duration.type == "instantaneous":
            return True
        if entry.duration.concentration and (held := self._combat.concentration(me.id)) and self._matters(held):
            return False
        running = (
            casting for casting in self._outlook.castings if (casting.source, casting.owner) == (entry.id, me.id)
        )
        return entry.aim == "creatures" or not any(map(self._matters, running))

    def _can_use(self, entry: Entry) -> bool:
        costs = [getattr(effect.trigger, "cost", None) for effect in entry.effects if effect.trigger.type == "on_use"]
        # A free use among paid ones could be taken without end.
        return any(self._can_pay(cost, entry.id) for cost in (["free"] if "free" in costs else costs))

    def _can_pay(self, cost: str | None, source: str) -> bool:
        if cost == "free":
            # Once a turn. Only the log can tell, so without one it is never done.
            return bool(self._combat.events) and all(used.source != source for used in self._outlook.done(events.Used))
        return (cost == "action" and self._me.action) or (cost == "bonus_action" and self._me.bonus_action)

    def _matters(self, casting: CastingInfo) -> bool:
        combat = self._combat
        return casting.zone is not None or any(one in combat and combat[one].hp for one in casting.targets)

    def _spared(self, entry: Entry, here: Square) -> list[Square]:
        if purpose(entry).kind != "harm":
            return [place for one in self._outlook.enemies for place in one.squares]
        allies = (one for one in self._outlook.allies if one.state.is_target)
        return [place for one in allies for place in body(here if one is self._me else one.at, one.side)]


def _start(entry: Entry, to: Sequence[str] = (), at: Square | None = None) -> Command:
    return (commands.Cast if isinstance(entry, Spell) else commands.Use)(entry.id, tuple(to), at)
