"""Who can walk to whom. A set of squares is one whole number here, so that a search takes a ring of them at a time."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from triggers.combat.grid import Grid
from triggers.combat.squares import Square, square_at

LARGEST = 10_000
"""The squares of the largest map that is searched in this way."""


class Floor:
    """A map's open squares. A row has one bit to spare, which keeps it apart from the next."""

    def __init__(self, width: int, height: int, blocked: frozenset[Square]) -> None:
        self._stride = stride = width + 1
        self._width, self._height = width, height
        self.open = sum(((1 << width) - 1) << (row * stride) for row in range(height)) & ~self.mask(blocked)

    def mask(self, places: Iterable[Square]) -> int:
        """Those of some squares that are on the map."""
        found = 0
        for place in places:
            if 0 < place.column <= self._width and 0 < place.row <= self._height:
                found |= 1 << ((place.row - 1) * self._stride + place.column - 1)
        return found

    def spread(self, places: int) -> int:
        """Some squares, and those one step from them. No step cuts a corner."""
        stride, ground = self._stride, self.open
        east, west = places << 1 & ground, places >> 1 & ground
        south, north = places << stride & ground, places >> stride & ground
        corners = (east << stride & south << 1) | (east >> stride & north << 1)
        corners |= (west << stride & south >> 1) | (west >> stride & north >> 1)
        return places | east | west | south | north | (corners & ground)

    def region(self, start: int, barred: int = 0) -> int:
        """All that can be walked to from some squares, if others are walled up too."""
        stride, ground, seen = self._stride, self.open & ~barred, 0
        while start != seen:
            seen, start = start, start | ((start << 1 | start >> 1 | start << stride | start >> stride) & ground)
        return seen

    def descend(self, start: Square, rings: Sequence[int]) -> Iterator[Square]:
        """A shortest path from the start, through each ring to its goal."""
        here = self.mask((start,))
        for ring in reversed(rings):
            straight = ring & (here << 1 | here >> 1 | here << self._stride | here >> self._stride)
            index = (straight or self.spread(here) & ring).bit_length() - 1
            here, (row, column) = 1 << index, divmod(index, self._stride)
            yield square_at(column + 1, row + 1)


@lru_cache(maxsize=256)
def rings_to(floor: Floor, start: Square, goal: Square, taken: int) -> Sequence[int] | None:
    """The squares within 0, 1, 2... steps of a goal, round those `taken`, up to the start. `None` if it is cut off."""
    first, rings = floor.mask((start,)), [floor.mask((goal,))]
    while not (wider := floor.spread(rings[-1])) & first:
        if (wider := (wider & ~taken) | rings[0]) == rings[-1]:
            return None
        rings.append(wider)
    return rings


_floor = lru_cache(maxsize=64)(Floor)


def floor_of(grid: Grid) -> Floor | None:
    """That of a map, unless it is too large."""
    return _floor(grid.width, grid.height, grid.blocked) if 0 < grid.width * grid.height <= LARGEST else None
