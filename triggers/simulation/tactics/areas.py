"""Placing an area where it catches the most of one side, and none of the other."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import product, starmap
from typing import NamedTuple

from triggers.combat.combatant import Combatant
from triggers.combat.grid import Grid
from triggers.combat.squares import DIRECTIONS, Square, body, distance, gap, nearest
from triggers.content.areas import Area
from triggers.content.spell import Entry
from triggers.world import Shape

CONSIDERED = 6
"""Only this many of the nearest creatures suggest places, so that a crowd stays cheap."""


class Spread(NamedTuple):
    """How an area is laid."""

    area: Area
    feet: int
    from_caster: bool
    is_aimed: bool

    @classmethod
    def of(cls, entry: Entry) -> "Spread":
        """That of an entry's area or zone. A wall is its ring, as no second place is named."""
        area = entry.area or entry.zone
        assert area is not None
        if area.shape == "wall" and area.ring is not None:
            area = area.model_copy(update={"shape": "ring", "size": area.ring})
        return cls(area, entry.range.feet, entry.starts_at_owner(area), entry.aim == "place")

    def shapes(self, here: Square, side: int, place: Square) -> list[Shape]:
        """What it covers when a creature aims it at a place."""
        area = self.area
        if not self.is_aimed:
            return [Shape("radius", area.size, own) for own in body(here, side)]
        if not self.from_caster:
            return [Shape(area.shape, area.size, place)]
        edge = nearest(here, side, place)
        return [] if place == edge else [Shape(area.shape, area.size, edge, place)]


class Placing(NamedTuple):
    """Where an area is aimed, and whom it catches."""

    at: Square
    caught: Sequence[Combatant]


def best_place(
    grid: Grid,
    spread: Spread,
    here: Square,
    side: int,
    wanted: Sequence[Combatant],
    spared: Collection[Square],
    allowed: Callable[[Square], bool] | None = None,
) -> Placing | None:
    """Where to aim from `here`, to catch the most of `wanted` and no square of `spared`. Earlier places win ties."""
    area = spread.area
    if area.affects in ("enemy", "ally"):
        spared = ()
    elif spread.from_caster or area.affects == "other":
        spared = [place for place in spared if place not in body(here, side)]
    near = [one for one in wanted if allowed or gap(here, side, one.at, one.side) <= spread.feet + area.size]
    centers = [nearest(one.at, one.side, here) for one in near[:CONSIDERED]]

    def can_name(place: Square) -> bool:
        if spread.from_caster or not spread.is_aimed:
            return True
        return allowed(place) if allowed else in_range(grid, nearest(here, side, place), place, spread.feet)

    best, most = None, 0
    for place in _places(grid, centers, area.size) if spread.is_aimed else (here,):
        shapes = spread.shapes(here, side, place)
        if any(starmap(grid.covers, product(shapes, spared))):
            continue
        caught = caught_by(grid, shapes, near)
        if len(caught) > most and can_name(place):
            best, most = Placing(place, caught), len(caught)
        if most == len(near):
            break
    return best


def caught_by(grid: Grid, shapes: Sequence[Shape], creatures: Sequence[Combatant]) -> list[Combatant]:
    """Those of some creatures that are in any of some shapes."""
    return [one for one in creatures if any(starmap(grid.covers, product(shapes, one.squares)))]


def in_range(grid: Grid, here: Square, there: Square, feet: int) -> bool:
    """Whether a square is near enough, and behind no wall."""
    return distance(here, there) <= feet and grid.is_clear(here, there)


def _places(grid: Grid, centers: Sequence[Square], size: int) -> Iterator[Square]:
    """The creatures' own squares, then those that put a creature halfway to the edge, or on it."""
    yield from centers
    for steps in sorted({max(size // 10, 1), max(size // 5, 1)}):
        for center in centers:
            for across, down in DIRECTIONS.values():
                if (place := grid.beside(center, across * steps, down * steps)) and place not in grid.blocked:
                    yield place
