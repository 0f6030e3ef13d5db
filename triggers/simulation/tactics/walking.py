"""Where a creature walks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, takewhile

from triggers import events
from triggers.combat.combatant import Combatant
from triggers.combat.paths import GaveUp, Search
from triggers.combat.squares import Square, body, distance, gap, square_at
from triggers.commands import Move
from triggers.content.spell import Entry
from triggers.simulation.tactics.outlook import Outlook
from triggers.simulation.tactics.purpose import purpose
from triggers.simulation.tactics.regions import floor_of, rings_to
from triggers.world import Shape

GOALS = 4
"""How many creatures a path is sought to before giving up. A search that fails is the dearest thing done here."""
DETOUR = 15
"""The feet that a creature will walk to avoid one square of a harmful zone."""
ROUNDABOUT = 4
"""A way that is this many steps longer than the straight line is dear to search for, square by square."""


class Walking:
    """The moves that a creature might make. One that is beside an enemy stays there, and so rarely provokes."""

    def __init__(self, outlook: Outlook) -> None:
        self._outlook = outlook
        self._combat, self._me = outlook.combat, outlook.me
        self._routes: dict[tuple[str, ...], list[Square]] = {}
        self._is_roundabout, self._may_go = False, not outlook.engaged

    def until(
        self, goals: Sequence[Combatant], will_do: Callable[[Square], bool], *, breaking: bool = False
    ) -> Iterator[Move]:
        """Moves toward the first of some creatures that end on a square that will do, the shortest first."""
        way = self.route(goals, breaking=breaking) if goals and (breaking or self._may_go) and self._feet else []
        for count, place in enumerate(way, 1):
            yield from self.along(way[:count]) if will_do(place) else ()

    def to_the_best(self, goals: Sequence[Combatant], worth: Callable[[Square], float]) -> Iterator[Move]:
        """Moves toward the first of some creatures that end on a better square than its own, the best first."""
        if self._may_go and self._feet and (way := self.route(goals)):
            own, gains = worth(self._me.at), [worth(place) for place in way]
            for index in sorted(range(len(way)), key=lambda index: -gains[index]):
                yield from self.along(way[: index + 1]) if gains[index] > own else ()

    def closer(self, *, safely: bool = False) -> Iterator[Move]:
        """Moves toward the nearest enemy, the longest first. With `safely`, they stop short of a harmful zone."""
        way = self.route(self._outlook.enemies) if self._may_go and self._feet else []
        way = list(takewhile(lambda place: not self.is_dangerous(place), way)) if safely else way
        for count in range(len(way), 0, -1):
            yield from self.along(way[:count])

    def out_of_harm(self) -> Iterator[Move]:
        """Moves out of zones that harm those who stay in them, the shortest first."""
        grid, here = self._combat.grid, self._me.at
        lingering = (shape for entry, shape in self._dangers if purpose(entry).ticks)
        if not self._outlook.engaged and any(grid.covers(shape, here) for shape in lingering):
            near = grid.around(here, min(self._feet, 60))
            for place in sorted(near, key=lambda place: distance(here, place)):
                yield from () if self.is_dangerous(place) else self.along([place])

    def route(self, goals: Sequence[Combatant], *, breaking: bool = False) -> list[Square]:
        """The first free squares on the way to a creature: no more than could be walked now, but at least one.

        There are none for a creature in melee, unless it is `breaking` off.
        """
        goals = [one for one in goals if one is not self._me][:GOALS]
        if not (goals and (self._may_go or breaking)):
            return []
        if (key := tuple(one.id for one in goals)) not in self._routes:
            paths = (self._path(goal, queueing) for queueing in (False, True) for goal in goals)
            self._routes[key] = list(self._walkable(next(filter(None, paths), iter(()))))
        return self._routes[key]

    def _walkable(self, path: Iterable[Square]) -> Iterator[Square]:
        feet, has_any = self._feet, False
        # A way that is named square by square goes through friends. On another, the fight may find a way round them.
        crowded = 10 if self._is_roundabout and self._combat.settings.allies_are_difficult else 5
        for place in path:
            is_taken = bool(self._others_at(place))
            feet -= crowded if is_taken else 5
            if feet < 0 and has_any:
                return
            if not is_taken:
                has_any = True
                yield place

    def _path(self, goal: Combatant, queueing: bool) -> Iterator[Square] | None:
        """A path that comes to a free square beside the goal, or with `queueing`, to an ally's."""
        me, whole = self._me, self._combat.grid
        grid, team, dangers = whole._for_side(me.side), me.team, self._dangers
        end = square_at(*(max(n, 1) for n in (min(goal.at.column, grid.width), min(goal.at.row, grid.height))))
        if end in grid.blocked:
            near = whole.around(goal.at, 5 * max(me.side, goal.side))
            fits = (p for p in near if grid.beside(p, 0, 0) and p not in grid.blocked)
            end = min(fits, key=lambda p: (gap(p, me.side, goal.at, goal.side), distance(p, me.at)), default=end)

        def cost(place: Square, _: Square | None = None) -> int | None:
            for other in self._others_at(place):
                apart = gap(place, me.side, goal.at, goal.side)
                if apart and (other.team != team or (not queueing and apart == 5)):
                    return None
            return (10 if place in whole.difficult else 5) + (DETOUR if dangers and self.is_dangerous(place) else 0)

        beside = (place for place in grid.around(end, 5) if place != end and grid.can_step(place, end))
        path = self._search(end, cost) if any(map(cost, beside)) else None
        short = takewhile(lambda place: gap(place, me.side, goal.at, goal.side), path or ())
        return chain((first,), short) if (first := next(short, None)) else None

    def _search(self, end: Square, cost: Callable[..., int | None]) -> Iterable[Square] | None:
        """The cheapest path. Where there are walls, it first sees whether there is any, and how far round it goes."""
        me, whole = self._me, self._combat.grid
        if whole.blocked and (floor := floor_of(whole._for_side(me.side))):
            near = (place for place, one in self._others.items() if one.team != me.team or distance(place, end) <= 25)
            crowd = (corner for place in near for corner in self._corners(place))
            rings = rings_to(floor, me.at, end, floor.mask(place for place in crowd if cost(place) is None))
            if rings is None:
                return None
            if len(rings) >= distance(me.at, end) // 5 + ROUNDABOUT:
                self._is_roundabout = True
                is_even = not (whole.difficult or self._dangers)
                if is_even or all(cost(place) == 5 for place in floor.descend(me.at, rings)):
                    return floor.descend(me.at, rings)
        try:
            return Search(whole, me.side, cost).path(me.at, end)
        except GaveUp:
            return None

    def _corners(self, place: Square) -> Sequence[Square]:
        """The squares from which the creature would fill a square."""
        if (side := self._me.side) == 1:
            return (place,)
        return body(square_at(max(place.column - side + 1, 1), max(place.row - side + 1, 1)), side)

    def _others_at(self, place: Square) -> list[Combatant]:
        others = self._others
        if self._me.side == 1:
            return [others[place]] if place in others else []
        return [others[one] for one in body(place, self._me.side) if one in others]

    def along(self, way: Sequence[Square]) -> Iterator[Move]:
        """The move, unless it could be stopped again and again at no cost. Without a log, it must not be tried once."""
        combat, move = self._combat, Move(tuple(way if self._dangers or self._is_roundabout else way[-1:]))
        if combat.events:
            futile = bool(self._outlook.done(events.MoveStopped))
        else:
            met = (
                combat.entry(hazard.owner, hazard.source)
                for hazard in combat.preview(move).hazards
                if hazard.owner in combat
            )
            futile = any(entry and purpose(entry).stops_moves for entry in met)
        if not futile:
            yield move

    def is_dangerous(self, place: Square) -> bool:
        """Whether a square is in a zone that would harm the creature."""
        return bool(self._dangers) and any(self._outlook.grid.covers(shape, place) for _, shape in self._dangers)

    @cached_property
    def _feet(self) -> int:
        return self._combat.movement_left(self._me.id)

    @cached_property
    def _others(self) -> dict[Square, Combatant]:
        others = (one for one in self._combat.creatures if one.fills_space and one is not self._me)
        return {place: one for one in others for place in one.squares}

    @cached_property
    def _dangers(self) -> list[tuple[Entry, Shape]]:
        found = []
        for casting in self._outlook.castings:
            entry = casting.entry
            if casting.zone and entry.zone and purpose(entry).kind == "harm" and not purpose(entry).picks:
                own = casting.owner == self._me.id and (entry.zone.affects == "other" or entry.aim == "self")
                if not (own or (entry.zone.affects == "enemy" and self._outlook.is_ally(casting.owner))):
                    found.append((entry, casting.zone))
        return found
