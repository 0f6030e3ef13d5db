"""Where a wall goes: through enemies if it harms, and between them if it is solid."""

from collections.abc import Iterator, Sequence
from itertools import combinations, takewhile
from typing import NamedTuple

from triggers.combat.combatant import Combatant
from triggers.combat.squares import Square, distance, line, nearest
from triggers.content.areas import Area
from triggers.content.spell import Entry
from triggers.simulation.tactics.areas import CONSIDERED, in_range
from triggers.simulation.tactics.outlook import Outlook
from triggers.simulation.tactics.regions import floor_of
from triggers.simulation.tactics.worth import strength

BERTH = 10
"""The feet that friends are kept from a harmful wall, which may reach beyond itself."""


class Wall(NamedTuple):
    """A wall's ends, or the middle of a ring, and those on whom it tells."""

    at: Square
    through: Square | None
    caught: Sequence[Combatant]


def through_enemies(outlook: Outlook, entry: Entry, here: Square, wanted: Sequence[Combatant]) -> Wall | None:
    """The straight wall from one enemy to another that runs through the most, and near no friend."""
    area, best = _shape(entry), None
    friends = [place for one in outlook.allies if one.state.is_target for place in outlook.body_of(one, here)]
    ends = [nearest(one.at, one.side, here) for one in wanted[:CONSIDERED]]
    for at, through in combinations((end for end in ends if _can_name(outlook, entry, here, end)), 2):
        squares = {at, *line(at, through)}
        if len(squares) * 5 <= area.size and all(distance(a, b) > BERTH for a in squares for b in friends):
            caught = [one for one in wanted if not squares.isdisjoint(one.squares)]
            best = best if best and len(best.caught) >= len(caught) else Wall(at, through, caught)
    return best


def between_enemies(outlook: Outlook, entry: Entry, here: Square) -> Wall | None:
    """The solid wall that best halves the enemies' strength. It leaves some to fight, and shuts out no friend."""
    floor, enemies = floor_of(outlook.combat.grid), outlook.enemies
    if floor is None or len(enemies) < 2:
        return None
    start = floor.mask((here,))
    before = floor.region(start)
    everyone = [one for one in (*outlook.allies, *enemies) if one.fills_space]
    bodies = {one: floor.mask(outlook.body_of(one, here)) & before for one in everyone}
    met = [one for one in enemies if bodies[one]]
    best, most = None, 0.0
    for at, through, squares in _plans(outlook, entry, here):
        barred = floor.mask(squares)
        if any(barred & body for body in bodies.values()):
            continue
        ours = floor.region(start, barred)
        cut = [one for one, body in bodies.items() if body and not body & ours]
        out, left = (sum(strength(one._sheet) for one in met if (one in cut) == is_cut) for is_cut in (True, False))
        if all(one in met for one in cut) and min(out, left) > most:
            best, most = Wall(at, through, cut), min(out, left)
    return best


def _plans(outlook: Outlook, entry: Entry, here: Square) -> Iterator[tuple[Square, Square | None, Sequence[Square]]]:
    """Rings and boxes around each enemy, and straight walls beside it that run from one obstacle to another."""
    grid, area = outlook.combat.grid, _shape(entry)
    for enemy in outlook.enemies[:CONSIDERED]:
        radius = area.size if area.shape == "ring" else area.ring
        for center in grid.around(enemy.at, 5) if radius else ():
            if radius and _can_name(outlook, entry, here, center):
                yield center, None, [p for p in grid.around(center, radius) if distance(center, p) == radius // 5 * 5]
        sides = (-1, 0), (0, -1), (enemy.side, 0), (0, enemy.side)
        for across, down in sides if area.shape == "wall" else ():
            if (middle := grid.beside(enemy.at, across, down)) and middle not in grid.blocked:
                back, on = (_run(outlook, middle, way * (not across), way * (not down), area) for way in (-1, 1))
                squares = [*reversed(back), middle, *on]
                ends = squares[0], squares[-1]
                if len(squares) * 5 <= area.size and all(_can_name(outlook, entry, here, end) for end in ends):
                    yield *ends, squares


def _run(outlook: Outlook, start: Square, across: int, down: int, area: Area) -> list[Square]:
    grid = outlook.combat.grid
    ahead = (grid.beside(start, across * count, down * count) for count in range(1, area.size // 5 + 1))
    return [place for place in takewhile(lambda place: place and place not in grid.blocked, ahead) if place]


def _can_name(outlook: Outlook, entry: Entry, here: Square, place: Square) -> bool:
    return in_range(outlook.combat.grid, nearest(here, outlook.me.side, place), place, entry.range.feet)


def _shape(entry: Entry) -> Area:
    area = entry.zone or entry.area
    assert area is not None
    return area
