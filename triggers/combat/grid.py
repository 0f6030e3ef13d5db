"""The map: its bounds, walls and rough ground, what can be seen across it, and what a shape covers."""

import copy
from collections.abc import Sequence
from functools import lru_cache
from itertools import product, starmap

from triggers.combat.squares import Square, body, direction, distance, line, square, square_at
from triggers.content.encounter import MapSpec
from triggers.engine import Refusal
from triggers.world import Shape

_REMEMBERED = 1 << 15
"""How many answers of each kind a map keeps."""


class Grid:
    """A map, which never changes. A solid zone puts another in its place."""

    def __init__(self, spec: MapSpec) -> None:
        self._spec = spec
        self.width, self.height = spec.width, spec.height
        self.blocked = frozenset(map(square, spec.blocked))
        self._walls = frozenset((wall.column, wall.row) for wall in self.blocked)
        self.difficult = frozenset(map(square, spec.difficult))
        self.cover = {square(name): 2 for name in spec.half_cover or ()}
        """What each square of partial cover gives to whoever is behind it."""
        self.cover |= {square(name): 5 for name in spec.three_quarters_cover or ()}
        self._by_side = {1: self}
        self._clear: dict[tuple[Square, Square], bool] = {}
        self._covered: dict[tuple[Shape, Square], bool] = {}

    @staticmethod
    def _of(spec: MapSpec) -> "Grid":
        """The map of an encounter. Its fights in a row share one, and so all that has been worked out about it."""
        last = _LAST[0]
        if last is None or last._spec is not spec:
            last = _LAST[0] = Grid(spec)
        return last

    def _with(self, barriers: Sequence[Shape]) -> "Grid":
        """The same map, with the squares of some shapes blocked too."""
        if not barriers:
            return self
        other = copy.copy(self)
        near = ((shape, self.around(shape.origin, 2 * shape.size)) for shape in barriers if shape.kind != "wall")
        other.blocked = self.blocked.union(
            *(
                (shape.origin, *line(shape.origin, shape.toward or shape.origin))
                for shape in barriers
                if shape.kind == "wall"
            ),
            (place for shape, places in near for place in places if self.covers(shape, place)),
        )
        other._walls, other._by_side = frozenset((wall.column, wall.row) for wall in other.blocked), {1: other}
        other._clear, other._covered = {}, {}
        return other

    def _for_side(self, side: int) -> "Grid":
        """The map as the top left square of a body meets it: the walls are thicker, and the far edges nearer."""
        if side not in self._by_side:
            other = Grid(MapSpec.model_construct(width=self.width - side + 1, height=self.height - side + 1))
            spread = range(side)
            cells = {(x - across, y - down) for x, y in self._walls for across in spread for down in spread}
            other._walls = frozenset((x, y) for x, y in cells if x > 0 and y > 0)
            other.blocked = frozenset(square_at(*cell) for cell in other._walls)
            self._by_side[side] = other
        return self._by_side[side]

    def _spot(self, name: str, side: int) -> Square:
        """The square of a name, if a body of some side could stand there but for other creatures, or `Refusal`."""
        place = self.square(name)
        if side > 1 and not self.beside(place, side - 1, side - 1):
            raise Refusal("out_of_bounds", f"A body of {side} by {side} squares on {place} would leave the map.")
        if place in (self if side == 1 else self._for_side(side)).blocked:
            why = "is blocked" if place in self.blocked else f"has no room for a body of {side} by {side} squares"
            raise Refusal("impassable", f"{place} {why}.")
        return place

    def square(self, name: str) -> Square:
        """The square of a name, if it is on the map, or else `Refusal`."""
        found = square(name)
        if not (0 < found.column <= self.width and 0 < found.row <= self.height):
            raise Refusal(
                "out_of_bounds", f"{found} is off the map, which ends at {square_at(self.width, self.height)}."
            )
        return found

    def beside(self, origin: Square, across: int, down: int) -> Square | None:
        """The square at an offset, if it is on the map."""
        column, row = origin.column + across, origin.row + down
        return square_at(column, row) if 0 < column <= self.width and 0 < row <= self.height else None

    def can_step(self, origin: Square, destination: Square) -> bool:
        """Whether a step to a neighboring square meets no wall and cuts no blocked corner."""
        blocked = self.blocked
        return not blocked or not (
            destination in blocked
            or square_at(origin.column, destination.row) in blocked
            or square_at(destination.column, origin.row) in blocked
        )

    def around(self, center: Square, feet: float) -> tuple[Square, ...]:
        """The squares of the map within a distance, row by row, the center included."""
        return (_small_block if feet <= 15 else _block)(center, feet, self.width, self.height)

    def is_clear(self, one: Square, other: Square) -> bool:
        """Whether the line between two squares' centers crosses no wall. It may graze a single corner."""
        if not self.blocked:
            return True
        if (found := self._clear.get((one, other))) is None:
            if len(self._clear) > _REMEMBERED:
                self._clear.clear()
            found = self._clear[one, other] = self._crossed(one, other) is not None
        return found

    def _joins(self, one: Square, one_side: int, other: Square, other_side: int) -> bool:
        """Whether any such line joins two bodies."""
        return self.is_clear(one, other) or any(
            starmap(self.is_clear, product(body(one, one_side), body(other, other_side)))
        )

    def _crossed(self, one: Square, other: Square) -> list[Square] | None:
        """The squares that such a line runs through after the first, or `None` if it meets a wall."""
        across, down = abs(other.column - one.column), abs(other.row - one.row)
        right, lower = (1 if other.column > one.column else -1), (1 if other.row > one.row else -1)
        column, row, x, y, found = one.column, one.row, 0, 0, []
        while x < across or y < down:
            lean = (1 + 2 * x) * down - (1 + 2 * y) * across
            if lean == 0 and {square_at(column + right, row), square_at(column, row + lower)} <= self.blocked:
                return None
            if lean <= 0:
                column, x = column + right, x + 1
            if lean >= 0:
                row, y = row + lower, y + 1
            found.append(square_at(column, row))
            if found[-1] in self.blocked:
                return None
        return found

    def covers(self, shape: Shape, place: Square) -> bool:
        """Whether a square lies in a shape, with no wall between it and the shape's origin."""
        if shape.kind == "radius":
            return distance(shape.origin, place) <= shape.size and self.is_clear(shape.origin, place)
        if (found := self._covered.get((shape, place))) is None:
            if len(self._covered) > _REMEMBERED:
                self._covered.clear()
            found = self._covered[shape, place] = self._covers(shape, place)
        return found

    def _covers(self, shape: Shape, place: Square) -> bool:
        if shape.kind == "wall":
            return place in (shape.origin, *line(shape.origin, shape.toward or shape.origin))
        if shape.kind == "burst":
            return distance(shape.origin, place) <= shape.size and (
                self.is_clear(shape.origin, place) or place in _flooded(self, shape.origin, shape.size)
            )
        if shape.kind == "ring":
            return distance(shape.origin, place) == shape.size // 5 * 5
        return _inside(shape, place) and self.is_clear(shape.origin, place)


_LAST: list[Grid | None] = [None]


@lru_cache(maxsize=64)
def _flooded(grid: Grid, origin: Square, feet: int) -> set[Square]:
    """The squares that can be come to from one without ever being further from it than some feet."""
    seen, edge = {origin}, [origin]
    while edge:
        here = edge.pop()
        for there in grid.around(here, 5):
            if there not in seen and distance(origin, there) <= feet and grid.can_step(here, there):
                seen.add(there)
                edge.append(there)
    return seen


def _block(center: Square, feet: float, width: int, height: int) -> tuple[Square, ...]:
    steps = int(feet) // 5
    columns = range(max(center.column - steps, 1), min(center.column + steps, width) + 1)
    rows = range(max(center.row - steps, 1), min(center.row + steps, height) + 1)
    return tuple(square_at(column, row) for row in rows for column in columns)


_small_block = lru_cache(maxsize=1 << 14)(_block)


def _inside(shape: Shape, place: Square) -> bool:
    origin, side = shape.origin, max(shape.size // 5, 1)
    x, y = place.column - origin.column, place.row - origin.row
    if shape.kind == "cube":
        # A cube of an even side has its named square at the top left of the middle four.
        aims = direction(origin, shape.toward) if shape.toward is not None else (0, 0)
        starts = ({1: 1, -1: -side, 0: -((side - 1) // 2)}[aim] for aim in aims)
        return all(start <= offset < start + side for start, offset in zip(starts, (x, y), strict=True))
    toward = shape.toward or origin
    dx, dy = toward.column - origin.column, toward.row - origin.row
    along, aside = x * dx + y * dy, abs(x * dy - y * dx)
    if along <= 0 or distance(origin, place) > shape.size:
        return False
    # A cone is as wide as it is long; a line is one square wide.
    return bool(2 * aside <= (along if shape.kind == "cone" else max(abs(dx), abs(dy))))
