"""The grid, and beside it who is on it."""

from collections.abc import Iterator
from itertools import zip_longest
from string import ascii_letters
from textwrap import wrap

from rich.text import Text

from triggers import Combat, Combatant
from triggers.cli.play.panel import standing, whereabouts
from triggers.cli.play.terminal import styled
from triggers.combat.squares import Square, column_name, distance, square_at
from triggers.engine import CastingInfo

_MARKS = {
    "*": ("threatened", "red"),
    "#": ("wall", "bold"),
    "~": ("difficult", "yellow"),
    "|": ("solid zone", "bold magenta"),
    ":": ("obscured", "magenta"),
    "+": ("zone", "magenta"),
    "-": ("half cover", "blue"),
    "=": ("three-quarters cover", "blue"),
    "!": ("dying or stable", "bold yellow"),
    "%": ("down", "dim"),
}
_ENEMY = "bold bright_white on red"
_MOST_ROWS, _LEAST = 26, 5
_ROSTER, _ROWS_BELOW = 32, 10
"""What the roster needs of the terminal's width, and the panel of its height."""


class Board:
    """The map as one creature sees it: whole, or a window around `center` if the terminal is too small."""

    def __init__(self, combat: Combat, you: Combatant, size: tuple[int, int], center: Square | None = None) -> None:
        self._combat, self._you, self._width = combat, you, size[0]
        grid, self._center = combat.grid, center or you.at
        self._cell = max(len(column_name(grid.width)) + 1, 3)
        self._margin = max(len(str(grid.height)), 2)
        across, down = (size[0] - self._margin - 1) // self._cell, size[1] - _ROWS_BELOW
        if across < grid.width:  # as part of the map is hidden anyway, leave room for the roster
            across = across - _ROSTER // self._cell if across > 20 else across
        self._columns = _window(self._center.column, grid.width, across)
        self._rows = _window(self._center.row, grid.height, min(down, _MOST_ROWS))
        self._letters = _letters(combat.creatures)
        self._zones = [casting for casting in combat.castings() if casting.zone]
        self._zoned = {
            (place, _zone_mark(casting)) for casting in self._zones for place in combat.zone_squares(casting)
        }
        # One that is up hides one that is down on the same square.
        layered = sorted(
            (c for c in combat.creatures if c.presence == "here"),
            key=lambda c: (c.hp > 0, c.state.fills_space, c is you),
        )
        self._occupants = {place: creature for creature in layered for place in creature.squares}

    def lines(self) -> list[Text]:
        """The grid with the roster to its right, or else below it, and a legend."""
        cells = [[self._marks(square_at(column, row)) for column in self._columns] for row in self._rows]
        heads = "".join(f" {column_name(column):<{self._cell - 1}}" for column in self._columns)
        grid = [styled(" " * self._margin + heads, "dim"), *map(self._row, self._rows, cells)]
        left = grid[0].cell_len + 2
        roster = list(self._roster(self._width - left))
        if left + max(line.cell_len for line in roster) < self._width:
            pairs = zip_longest(grid, roster, fillvalue=Text())
            lines = [Text.assemble(one, " " * (left - one.cell_len), other) for one, other in pairs]
        else:
            lines = [*grid, *self._roster(self._width)]
        return [*lines, *self._legend({mark.plain for row in cells for cell in row for mark in cell})]

    def _row(self, number: int, cells: list[list[Text]]) -> Text:
        padded = (Text.assemble(" ", *marks, " " * (self._cell - 1 - len(marks))) for marks in cells)
        return Text.assemble(styled(f"{number:>{self._margin}}", "dim"), *padded)

    def _marks(self, place: Square) -> list[Text]:
        """The two things that matter most about a square."""
        grid, occupant = self._combat.grid, self._occupants.get(place)
        zones = [_mark(mark) for mark in "|:+" if (place, mark) in self._zoned]
        if place in grid.blocked and not occupant:
            return zones[:2] if (place, "|") in self._zoned else [_mark("#")]
        marks = [self._piece(occupant)] if occupant else []
        if not (occupant and occupant.hp) and self._combat.threats.is_threatened(place, self._you.id):
            marks.append(_mark("*"))
        marks += zones
        if place in grid.difficult:
            marks.append(_mark("~"))
        if place in grid.cover:
            marks.append(_mark("-" if grid.cover[place] == 2 else "="))
        return marks[:2] or [styled(".", "dim")]

    def _piece(self, creature: Combatant) -> Text:
        if creature is self._you:
            return styled("@", "bold bright_cyan")
        if not creature.hp:
            return _mark("!" if creature.state.fills_space else "%")
        return styled(self._letters[creature.id], "bold green" if creature.team == self._you.team else _ENEMY)

    def _roster(self, room: int) -> Iterator[Text]:
        """The creatures nearest the middle, in turn order, by the ids that commands take."""
        everyone = self._combat.creatures
        by_distance = sorted(everyone, key=lambda creature: (not creature.hp, distance(creature.at, self._center)))
        nearest = set(by_distance[: max(len(self._rows) - 1, 8)])
        widths = [max(len(word) for word in words) for words in zip(*map(_entry, nearest), strict=True)]
        yield styled(f"Round {self._combat.round}", "bold")
        for creature in filter(nearest.__contains__, everyone):
            name, place, health = (word.ljust(width) for word, width in zip(_entry(creature), widths, strict=True))
            notes = ["ally"] if creature is not self._you and creature.team == self._you.team else []
            notes += [*sorted(creature.conditions), *(c.source for c in self._combat.castings(creature.id))]
            text = f" {name} {place} {health} {', '.join(dict.fromkeys(notes)) if creature.hp else standing(creature)}"
            first, *rest = wrap(text, max(room - 2, sum(widths) + 4), subsequent_indent="    ", break_on_hyphens=False)
            yield self._piece(creature) + styled(first, "" if creature.hp else "dim")
            yield from map(styled, rest)
        if len(everyone) > len(nearest):
            yield styled(f"and {len(everyone) - len(nearest):,} more", "dim")

    def _legend(self, shown: set[str]) -> Iterator[Text]:
        names = {mark: name for mark, (name, _) in _MARKS.items() if mark in shown}
        for mark in names.keys() & set("|:+"):
            names[mark] += f" ({', '.join(dict.fromkeys(c.source for c in self._zones if _zone_mark(c) == mark))})"
        if names:
            yield Text("  ").join(_mark(mark) + styled(f" {name}", "dim") for mark, name in names.items())
        grid, columns, rows = self._combat.grid, self._columns, self._rows
        if (len(columns), len(rows)) != (grid.width, grid.height):
            part = f"{square_at(columns[0], rows[0])} to {square_at(columns[-1], rows[-1])}"
            whole = square_at(grid.width, grid.height)
            yield styled(f'Showing {part} of a map that ends at {whole}. "look SQUARE" shows more.', "dim")


def _mark(mark: str) -> Text:
    return styled(mark, _MARKS[mark][1])


def _zone_mark(casting: CastingInfo) -> str:
    zone = casting.entry.zone
    return "|" if zone and zone.solid else ":" if zone and zone.obscured else "+"


def _entry(creature: Combatant) -> tuple[str, str, str]:
    return creature.id, whereabouts(creature), f"{creature.hp}/{creature.max_hp}"


def _window(middle: int, side: int, room: int) -> range:
    count = min(side, max(room, _LEAST))
    first = min(max(middle - count // 2, 1), side - count + 1)
    return range(first, first + count)


def _letters(creatures: list[Combatant]) -> dict[str, str]:
    """A letter for each creature: its initial if that is free. Letters repeat only once all 52 are taken."""
    letters: dict[str, str] = {}
    free: list[str] = []
    for creature in creatures:
        free = free or list(ascii_letters.swapcase())
        letter = next(
            (one for one in (creature.id[0].upper(), creature.id[0], *creature.id.upper()) if one in free), free[0]
        )
        free.remove(letter)
        letters[creature.id] = letter
    return letters
