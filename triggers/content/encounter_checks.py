"""Faults in an encounter that has the right shape, but could not be played."""

import re
from collections.abc import Iterator

from triggers.content.creature_checks import reference, repeats
from triggers.content.creatures import side_of
from triggers.content.diagnostics import Pointer, Problem
from triggers.content.encounter import Encounter, MapSpec
from triggers.content.library import Library
from triggers.content.settings import Settings


def coordinates(square: str) -> tuple[int, int]:
    """The column and row of a square such as `C3`, from 1."""
    letters, digits = re.findall(r"[A-Z]+|[0-9]+", square)
    column = 0
    for letter in letters:
        column = column * 26 + ord(letter) - ord("A") + 1
    return column, int(digits)


def check_encounter(encounter: Encounter, settings: Settings) -> Iterator[Problem]:
    """Every fault of the map, and of where the creatures stand. They must have the keys of their stat blocks."""
    grid = encounter.map
    for name, field in MapSpec.model_fields.items():
        for index, square in enumerate(squares if isinstance(squares := getattr(grid, name), list) else ()):
            yield from _on_map(square, grid, ("map", str(field.alias), index))
    yield from repeats((creature.id for creature in encounter.creatures), "creature", ("creatures",))
    taken = dict.fromkeys(map(coordinates, grid.blocked), "blocked")
    for index, creature in enumerate(encounter.creatures):
        at: Pointer = ("creatures", index, "at")
        (column, row), side = coordinates(creature.at), side_of(creature.size or "medium")
        body = [(column + across, row + down) for down in range(side) for across in range(side)]
        subject = (
            creature.at if side == 1 else f"{creature.id} fills {side} by {side} squares from {creature.at}, and one"
        )
        if body[-1][0] > grid.width or body[-1][1] > grid.height:
            yield Problem("bad-square", at, f"{subject} is off the map, which is {grid.width} by {grid.height}.")
        elif clash := next((taken[square] for square in body if square in taken), None):
            yield Problem("bad-square", at, f"{subject} is {clash}.")
        elif creature.hp or (creature.death_saves and settings.dying):
            taken.update(dict.fromkeys(body, f"taken by {creature.id}"))


def check_rules(settings: Settings, library: Library) -> Iterator[Problem]:
    """Every fault of an encounter's settings, given its content."""
    for name in settings.features:
        yield from reference(name, "feature", library, ("rules",))


def _on_map(square: str, grid: MapSpec, at: Pointer) -> Iterator[Problem]:
    column, row = coordinates(square)
    if column > grid.width or row > grid.height:
        yield Problem("bad-square", at, f"{square} is off the map, which is {grid.width} by {grid.height}.")
