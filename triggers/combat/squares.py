"""Squares, and the geometry that needs no map."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache

from triggers.content.encounter_checks import coordinates
from triggers.engine import Refusal

DIRECTIONS = {
    "east": (1, 0), "southeast": (1, 1), "south": (0, 1), "southwest": (-1, 1),
    "west": (-1, 0), "northwest": (-1, -1), "north": (0, -1), "northeast": (1, -1),
}  # fmt: skip
_COMPASS = tuple(DIRECTIONS.values())
_NAME = re.compile(r"[A-Za-z]{1,3}[0-9]{1,4}")


class Square(str):
    """A square's name, such as `"C3"`, which also knows its `column` and `row`. `A1` is 1, 1."""

    __slots__ = ("column", "row")
    column: int
    row: int

    def __reduce__(self) -> tuple[object, tuple[int, int]]:
        return square_at, (self.column, self.row)


def column_name(column: int) -> str:
    """`A` for 1, `Z` for 26, `AA` for 27."""
    letters = ""
    while column > 0:
        column, rest = divmod(column - 1, 26)
        letters = chr(ord("A") + rest) + letters
    return letters


@lru_cache(maxsize=1 << 17)
def square_at(column: int, row: int) -> Square:
    """The square in a column and a row."""
    found = Square(f"{column_name(column)}{row}")
    found.column, found.row = column, row
    return found


@lru_cache(maxsize=1 << 15)
def square(name: str) -> Square:
    """The square of a name, in either letter case, or `Refusal`."""
    if not isinstance(name, str) or not _NAME.fullmatch(name):
        raise Refusal("syntax", f'"{name}" is not a square. A square is a column and a row, such as C3.')
    return square_at(*coordinates(name.upper()))


def distance(one: Square, other: Square) -> int:
    """Feet between two squares. A diagonal step counts as 5."""
    across, down = one.column - other.column, one.row - other.row
    across, down = across if across > 0 else -across, down if down > 0 else -down
    return 5 * (across if across > down else down)


def direction(one: Square, other: Square) -> tuple[int, int]:
    """The nearest of the eight directions from one square to another."""
    return bearing(other.column - one.column, other.row - one.row)


def bearing(across: float, down: float) -> tuple[int, int]:
    """The nearest of the eight directions to an offset."""
    return _COMPASS[round(math.atan2(down, across) / (math.pi / 4)) % 8]


def line(one: Square, other: Square) -> list[Square]:
    """The straightest run of steps from one square to another, without the first square."""
    across, down, count = other.column - one.column, other.row - one.row, distance(one, other) // 5
    return [
        square_at(one.column + (2 * across * n + count) // (2 * count), one.row + (2 * down * n + count) // (2 * count))
        for n in range(1, count + 1)
    ]


@lru_cache(maxsize=1 << 14)
def body(at: Square, side: int) -> tuple[Square, ...]:
    """The squares that a creature of some side fills from its top left one, row by row."""
    return tuple(square_at(at.column + across, at.row + down) for down in range(side) for across in range(side))


def nearest(at: Square, side: int, toward: Square) -> Square:
    """The square of such a body that is most directly before another."""
    return square_at(
        min(max(toward.column, at.column), at.column + side - 1), min(max(toward.row, at.row), at.row + side - 1)
    )


def center(places: Sequence[Square]) -> tuple[float, float]:
    """The column and row of the middle of some squares."""
    return sum(place.column for place in places) / len(places), sum(place.row for place in places) / len(places)


def gap(one: Square, one_side: int, other: Square, other_side: int) -> int:
    """Feet between the nearest squares of two bodies."""
    across, down = one.column - other.column, one.row - other.row
    across = across - other_side if across > 0 else -across - one_side
    down = down - other_side if down > 0 else -down - one_side
    apart = across if across > down else down
    return 5 * apart + 5 if apart >= 0 else 0
