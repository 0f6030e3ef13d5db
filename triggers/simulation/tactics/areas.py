"""Placing an area where it catches the most of one side, and none of the other."""

from collections.abc import Callable, Iterator, Sequence

from triggers.combat.combatant import Combatant
from triggers.combat.grid import Grid
from triggers.combat.squares import DIRECTIONS, Square, body, distance, gap, nearest
from triggers.content.spell import Entry
from triggers.world import Shape

CONSIDERED = 6
"""Only this many of the nearest creatures suggest places, so that a crowd stays cheap."""


def best_place(
    grid: Grid,
    entry: Entry,
    here: Square,
    side: int,
    wanted: Sequence[Combatant],
    spared: Sequence[Square],
    allowed: Callable[[Square], bool] | None = None,
) -> Square | None:
    """Where to aim from `here`, to catch the most of `wanted` and no square of `spared`. Earlier places win ties."""
    area = entry.area or entry.zone
    assert area is not None
    if area.shape == "wall" and area.ring is not None:  # as no second place is named
        area = area.model_copy(update={"shape": "ring", "size": area.ring})
    from_caster = entry.range.type == "self" or area.shape in ("cone", "line")
    if area.affects in ("enemy", "ally"):
        spared = ()
    elif from_caster or area.affects == "other":
        spared = [place for place in spared if place not in body(here, side)]
    near = [one for one in wanted if allowed or gap(here, side, one.at, one.side) <= entry.range.feet + area.size]
    centers = [nearest(one.at, one.side, here) for one in near[:CONSIDERED]]
    best, most = None, 0
    for place in (here,) if entry.aim != "place" else _places(grid, centers, area.size):
        edge = nearest(here, side, place)
        if entry.aim != "place":
            shapes = [Shape("radius", area.size, own) for own in body(here, side)]
        elif from_caster and place != edge:
            shapes = [Shape(area.shape, area.size, edge, place)]
        elif not from_caster and (allowed(place) if allowed else in_range(grid, edge, place, entry.range.feet)):
            shapes = [Shape(area.shape, area.size, place)]
        else:
            continue
        if any(grid.covers(shape, other) for shape in shapes for other in spared):
            continue
        caught = sum(any(grid.covers(shape, at) for shape in shapes for at in one.squares) for one in near)
        if caught > most:
            best, most = place, caught
        if most == len(near):
            break
    return best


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
