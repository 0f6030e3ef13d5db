"""What a creature does on its turn: the first of a list of wishes that it can carry out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from triggers import commands
from triggers.combat.combat import Combat
from triggers.combat.combatant import Combatant
from triggers.combat.squares import Square
from triggers.commands import Command
from triggers.content.spell import Entry, Feature
from triggers.simulation.tactics.footwork import Footwork
from triggers.simulation.tactics.outlook import Outlook
from triggers.simulation.tactics.powers import KEEN, Powers
from triggers.simulation.tactics.purpose import purpose
from triggers.simulation.tactics.running import Running
from triggers.simulation.tactics.walking import Walking
from triggers.simulation.tactics.weapons import AWKWARD, Weapons

_Ways = Callable[[Square], Iterator[Command]]
"""The commands that would carry out a wish from a square."""


def next_command(combat: Combat) -> Command:
    """The first wish that would not be refused. Wishes are rough: the fight's own `check` has the last word."""
    return next((wish for wish in wishes(combat) if combat.check(wish) is None), commands.EndTurn())


def wishes(combat: Combat) -> Iterable[Command]:
    """What the active creature would like to do, the best first."""
    me = combat.active
    if me.presence != "here":
        return _Turn(Outlook(combat, me)).running.escapes()
    return _Turn(outlook).wishes() if me.hp and (outlook := Outlook(combat, me)).enemies else ()


class _Turn:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook, self.me = outlook, outlook.me
        self.powers, self.weapons, self.walking = Powers(outlook), Weapons(outlook), Walking(outlook)
        self.running = Running(outlook, self.powers, self.weapons)
        self.footwork = Footwork(outlook, self.powers, self.walking)
        self._worths: dict[str, float] = {}

    def wishes(self) -> Iterator[Command]:
        """Each spends something, or is tried once a turn, so the list always runs out."""
        if "prone" in self.me.conditions:
            yield commands.Stand()
        yield from self._heal()
        if self.outlook.castings:
            yield from self._open_walls()
            yield from self.running.sustains()
        if self.outlook.castings or self.outlook.kit.giving:
            yield from self.running.granted()
        yield from self._act()
        yield from self._follow_up()
        yield from self._move()

    def _heal(self) -> Iterator[Command]:
        hurt = [one for one in self.outlook.allies if one.conditions or one.hp * 2 <= one.max_hp]
        # What heals many is kept for many, if anything else will do.
        cures = self.powers.usable("heal") if hurt else ()
        for entry in sorted(cures, key=_is_for_many) if sum(map(_is_low, hurt)) == 1 else cures:
            wanted = self.powers.wanted(entry) if entry.range.feet else []
            if dying := [one for one in wanted if one.state == "dying"]:
                yield from self._go_to(dying, partial(self._aims_at, entry, dying), entry.cost)
            yield from self._here_or_nearer(partial(self.powers.aims, entry), wanted)
        failing = [one for one in hurt if not one.hp and one.state == "dying" and one.death_saves[1]]
        if failing := [one for one in failing if self.me.action and not self.outlook.will_be_healed(one)]:
            yield from self._go_to(failing, partial(self._first_aid, failing), "action")

    def _aims_at(self, entry: Entry, some: Sequence[Combatant], here: Square) -> Iterator[Command]:
        return (plan.command for plan in self.powers.plans(entry, here) if any(one in some for one in plan.caught))

    def _first_aid(self, dying: Sequence[Combatant], here: Square) -> Iterator[Command]:
        return (commands.Stabilize(one.id) for one in dying if self.outlook.reaches(here, one, 5))

    def _open_walls(self) -> Iterator[Command]:
        """A wall of its own comes down once it keeps every enemy away."""
        for casting in self.running.barriers():
            if self.outlook.is_cut_off:
                yield commands.Dismiss(casting.source)

    def _act(self) -> Iterator[Command]:
        """Known spells keep their order, and come before a single attack. All else that takes the action is weighed."""
        known, rivals = list[Entry](), list[tuple[float, Iterator[Command]]]()
        for entry in self.powers.usable("main"):
            if entry.cost not in ("action", "attack"):
                yield from self._start(entry)
            elif isinstance(entry, Feature) or entry.id in self.me.profile.innate:
                rivals.append((self._appeal(entry), self._start(entry)))
            else:
                known.append(entry)
        if self.outlook.engaged and self._can_attack and self.weapons.is_hampered:
            yield from self.footwork.step_back(lambda place: self.weapons.worth(place) > self.weapons.promise, "action")
        rivals.insert(0, (self.weapons.promise if known or rivals else 0, self._attack()))
        rivals.sort(key=lambda rival: -rival[0])
        is_outweighed = len(rivals) > 1 or (known and self.weapons.count > 1)
        for entry in known:
            if not (is_outweighed and self._appeal(entry) < rivals[0][0]) and not self._can_wait(entry, known):
                yield from self._start(entry)
        for _, ways in rivals:
            yield from ways
        for entry in known:
            yield from self._start(entry)

    def _can_wait(self, entry: Entry, known: Sequence[Entry]) -> bool:
        """Whether it is a slight boon, and another spell would do far more."""
        use = purpose(entry)
        if use.kind != "help" or use.arms or use.parts:
            return False
        return any(self._worth(other) > self._appeal(entry) for other in known if other is not entry)

    def _worth(self, entry: Entry) -> float:
        """Of an entry's best use this turn."""
        if entry.id not in self._worths:
            plans = (next(self.powers.plans(entry, place), None) for place in self._stands(entry))
            worths = (self.powers.worth(entry, plan.caught) for plan in plans if plan)
            self._worths[entry.id] = max(worths, default=0) if _is_breath(entry) else next(worths, 0)
        return self._worths[entry.id]

    def _appeal(self, entry: Entry) -> float:
        """Its worth, and more for what is not to be had at will."""
        innate = self.me.profile.innate.get(entry.id)
        is_at_will = not entry.price if isinstance(entry, Feature) else innate and innate.uses is None
        return self._worth(entry) * (1 if is_at_will else KEEN) * (self.weapons.count if entry.cost == "attack" else 1)

    def _stands(self, entry: Entry) -> Iterator[Square]:
        yield self.me.at
        yield from self.walking.route(self._goals(entry))

    def _goals(self, entry: Entry) -> Sequence[Combatant]:
        return self.powers.wanted(entry) if purpose(entry).kind == "harm" else ()

    def _start(self, entry: Entry) -> Iterator[Command]:
        def worth(place: Square) -> float:
            plan = next(self.powers.plans(entry, place), None)
            return self.powers.worth(entry, plan.caught) if plan else 0

        if _is_breath(entry):
            yield from self.walking.to_the_best(self._goals(entry), worth)
        yield from self._here_or_nearer(partial(self.powers.aims, entry), self._goals(entry))

    @property
    def _can_attack(self) -> bool:
        return bool(self.me.attacks_left) or self.outlook.insight.can_pay("action", "attack")

    def _attack(self) -> Iterator[Command]:
        weapons, enemies = self.weapons, self.outlook.enemies
        if not self._can_attack:
            return
        if not self.outlook.engaged and weapons.gains_by_closing and weapons.worth(self.me.at) < weapons.at_best:
            yield from self.walking.to_the_best(enemies, weapons.worth)
        if self.me.profile.multiattack:
            for entry in self.powers.usable("main"):
                if all(entry.id in run for run in self.me.profile.multiattack):
                    yield from self.powers.aims(entry, self.me.at)
            yield from weapons.multiattack(self.me.at)
        for weapon in weapons.held:
            yield from self._here_or_nearer(partial(weapons.attacks, weapon), enemies)

    def _follow_up(self) -> Iterator[Command]:
        me, weapons = self.me, self.weapons
        if me.action:
            return
        for entry in self.powers.usable("surge"):
            yield from self.powers.aims(entry, me.at) if weapons.worth(me.at) > AWKWARD * weapons.at_best else ()
        # A stat block's attacks are all in its lists.
        if me.bonus_action and len(me.weapons) > 1 and not me.profile.multiattack and me.profile.challenge is None:
            for weapon in (weapon for weapon in weapons.held if weapon.reach):
                yield from (commands.Attack(one.id, weapon.id, "off_hand") for one in weapons.victims(weapon, me.at))

    def _move(self) -> Iterator[Command]:
        me, outlook, walking, powers = self.me, self.outlook, self.walking, self.powers
        yield from self.running.escapes() if me.action else ()
        yield from walking.closer() if me.action or me._dashes else walking.out_of_harm()
        if not (me.action or outlook.engaged or outlook.combat.is_disengaging(me.id)) and self.weapons.is_a_brawler:
            yield from walking.closer(safely=True)
        stranded = me.action and not outlook.engaged
        if stranded and not me._dashes and walking.route(outlook.enemies):
            yield from self.footwork.cheaply("dash")
        if outlook.engaged:
            yield from self._leave_melee()
        cornered = outlook.engaged and not any(weapon.reach for weapon in me.weapons)
        for entry in (*(powers.usable("travel") if cornered or stranded else ()), *powers.usable("spare")):
            yield from powers.aims(entry, me.at)
        if stranded and walking.route(outlook.enemies):
            yield commands.Dash()

    def _leave_melee(self) -> Iterator[Command]:
        """One who can hurt nobody here goes where it can. One who has struck slips away, if a friend stays."""
        me, outlook, weapons = self.me, self.outlook, self.weapons
        if me.action or (outlook.combat.is_disengaging(me.id) and not weapons.worth(me.at)):
            others = [one for one in outlook.enemies if weapons.can_hurt(one)]
            yield from self.footwork.break_off(others, partial(self._is_beside, others), None)
        elif any(self.footwork.cheaply("disengage")) or outlook.combat.is_disengaging(me.id):
            yield from self.footwork.step_back(lambda _: True, "action") if outlook.is_covered else ()

    def _is_beside(self, some: Sequence[Combatant], place: Square) -> bool:
        return not self.weapons.worth(self.me.at) and any(self.outlook.reaches(place, one, 5) for one in some)

    def _here_or_nearer(self, ways: _Ways, goals: Sequence[Combatant]) -> Iterator[Command]:
        here = list(ways(self.me.at))
        return iter(here) if here else self.walking.until(goals, lambda place: any(ways(place)))

    def _go_to(self, goals: Sequence[Combatant], ways: _Ways, cost: str | None) -> Iterator[Command]:
        """As `_here_or_nearer`, but it leaves a melee too, if it can do so unharmed."""
        yield from self._here_or_nearer(ways, goals)
        if self.outlook.engaged and not any(ways(self.me.at)):
            yield from self.footwork.break_off(goals, lambda place: any(ways(place)), cost)


def _is_low(one: Combatant) -> bool:
    return one.hp * 2 <= one.max_hp and one.state != "dead"


def _is_for_many(entry: Entry) -> bool:
    return entry.area is not None or entry.targets.limit(1, 0) > 1


def _is_breath(entry: Entry) -> bool:
    """Whether it is a feature whose area spreads from its user, so that a few steps may catch more."""
    return isinstance(entry, Feature) and entry.area is not None and entry.starts_at_owner(entry.area)
