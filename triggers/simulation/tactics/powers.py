"""Which spells and features a creature could start, at what, and what that would be worth."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from triggers import commands
from triggers.combat.combatant import Combatant
from triggers.combat.squares import Square, gap, line, nearest
from triggers.commands import Command
from triggers.content.spell import Entry, Spell
from triggers.simulation.tactics import walls
from triggers.simulation.tactics.areas import Spread, best_place, in_range
from triggers.simulation.tactics.odds import menace
from triggers.simulation.tactics.outlook import Outlook
from triggers.simulation.tactics.purpose import purpose
from triggers.simulation.tactics.worth import ROUNDS, Worth

KEEN = 2
"""What takes a slot or a use, and a cantrip, gives way only to something that is worth this many times as much."""


class Plan(NamedTuple):
    """A way to start something, and those on whom it would tell."""

    command: Command
    caught: Sequence[Combatant]


class Powers:
    """A creature's spells and features."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook = outlook
        self._combat, self._me = outlook.combat, outlook.me
        self._worths: dict[tuple[str, Combatant], float] = {}
        self._wanted: dict[str, list[Combatant]] = {}

    def usable(self, role: str) -> Iterable[Entry]:
        """Those that could be started now: the ones that take no action first, then by level, then as listed."""
        entries = self._outlook.kit.by_role.get(role)
        return filter(self._can_start, entries) if entries else ()

    def worth(self, entry: Entry, caught: Iterable[Combatant]) -> float:
        """Of an entry's effect on some creatures."""
        if purpose(entry).parts:
            return ROUNDS * sum(menace(one._sheet) for one in caught)
        return sum(self._worth_on(entry, one) for one in caught)

    def wanted(self, entry: Entry) -> list[Combatant]:
        """Whom to aim at: the nearest enemies, or the most hurt allies, less those on whom it would be lost."""
        if entry.id not in self._wanted:
            use, outlook = purpose(entry), self._outlook
            side = outlook.enemies
            if use.transforms:
                side = [self._me] if entry.aim == "self" else [*filter(use.benefits, outlook.allies), *side]
                side.sort(key=lambda one: -self._worth_on(entry, one))
            elif use.kind != "harm":
                side = sorted(filter(use.benefits, outlook.allies), key=lambda one: one.hp / max(one.max_hp, 1))
            bearers = {one for casting in outlook.castings if casting.source == entry.id for one in casting.targets}
            self._wanted[entry.id] = [one for one in side if one.id not in bearers and self._worth_on(entry, one) > 0]
        return self._wanted[entry.id]

    def spared(self, entry: Entry, here: Square) -> set[Square]:
        """The squares that its area must not cover: those of friends that it would harm, or else those of enemies."""
        outlook, use = self._outlook, purpose(entry)
        if use.kind != "harm":
            return {place for one in outlook.enemies for place in one.squares}
        allies = (one for one in outlook.allies if one.state.is_target and not use.picks)
        hurt = (
            one for one in allies if not _may_be_proof(entry, one) or Worth(self._combat, self._me, entry, one).harm()
        )
        return {place for one in hurt for place in outlook.body_of(one, here)}

    def aims(self, entry: Entry, here: Square) -> Iterator[Command]:
        """The commands of `plans`."""
        return (plan.command for plan in self.plans(entry, here))

    def plans(self, entry: Entry, here: Square) -> Iterator[Plan]:
        """The ways to start a spell or feature from a square, the best first."""
        me, use = self._me, purpose(entry)
        if use.parts:
            if wall := walls.between_enemies(self._outlook, entry, here):
                yield Plan(_start(entry, at=wall.at, through=wall.through), wall.caught)
        elif not (wanted := self.wanted(entry)):
            return
        elif entry.aim != "creatures" and (entry.area or entry.zone):
            yield from self._placed(entry, here, wanted)
        elif entry.aim == "place":
            yield from (Plan(_start(entry, at=place), [me]) for place in self._front(entry, here))
        elif burst := use.burst:
            spared = () if burst.side == "enemy" or burst.pick else self.spared(entry, here)
            caught = [one for one in wanted if self._outlook.reaches(here, one, self._outlook.radius_of(burst))]
            if caught and not any(0 < gap(here, me.side, place, 1) <= burst.within for place in spared):
                yield Plan(_start(entry), caught[:1] if burst.pick else caught)
        elif entry.aim == "self":
            yield from [Plan(_start(entry), [me])] if me in wanted else ()
        else:
            yield from self._named(entry, here, wanted)

    def _named(self, entry: Entry, here: Square, wanted: Sequence[Combatant]) -> Iterator[Plan]:
        me, targets, feet = self._me, entry.targets, entry.feet_at(self._me.profile.level)
        near = [one for one in wanted if (not targets.others if one is me else self._outlook.reaches(here, one, feet))]
        most = 1 if targets.split else targets.limit(me.profile.level, 0)
        groups = [near[:count] for count in range(min(most, len(near)), 1, -1)] + [[one] for one in near]
        return (Plan(_start(entry, [one.id for one in group]), group) for group in groups)

    def _placed(self, entry: Entry, here: Square, wanted: Sequence[Combatant]) -> Iterator[Plan]:
        spread, side = Spread.of(entry), self._me.side
        if all(gap(here, side, one.at, one.side) > spread.feet + spread.area.size for one in wanted):
            return
        found = best_place(self._combat.grid, spread, here, side, wanted, self.spared(entry, here))
        if (entry.area or entry.zone or spread.area).shape == "wall" and purpose(entry).kind == "harm":
            wall = walls.through_enemies(self._outlook, entry, here, wanted)
            if wall and (not found or len(wall.caught) > len(found.caught)):
                yield Plan(_start(entry, at=wall.at, through=wall.through), wall.caught)
        if found:
            yield Plan(_start(entry, at=found.at if spread.is_aimed else None), found.caught)

    def _front(self, entry: Entry, here: Square) -> Iterator[Square]:
        """Where to call up allies: as near to the nearest enemy as can be."""
        enemy = self._outlook.enemies[0]
        way = [here, *line(here, nearest(enemy.at, enemy.side, here))[:-1]]
        return (place for place in reversed(way) if in_range(self._combat.grid, here, place, entry.range.feet))

    def _worth_on(self, entry: Entry, other: Combatant) -> float:
        if (key := (entry.id, other)) not in self._worths:
            self._worths[key] = self._outlook.kit.worth(self._combat, self._me, entry, other)
        return self._worths[key]

    def _can_start(self, entry: Entry) -> bool:
        outlook, me = self._outlook, self._me
        if not outlook.can_pay(entry.cost, entry.id) or (entry.duration.concentration and outlook.is_concentrating):
            return False
        if not outlook.insight.is_ready(entry):
            return False
        if entry.duration.type == "instantaneous":
            return True
        running = (casting for casting in outlook.castings if (casting.source, casting.owner) == (entry.id, me.id))
        return entry.aim == "creatures" or not any(map(outlook.matters, running))


def _may_be_proof(entry: Entry, one: Combatant) -> bool:
    return bool(entry.targets.only or one._sheet.susceptibility.immune or one.profile.condition_immunities)


def _start(entry: Entry, to: Sequence[str] = (), at: Square | None = None, through: Square | None = None) -> Command:
    return (commands.Cast if isinstance(entry, Spell) else commands.Use)(entry.id, tuple(to), at, through=through)
