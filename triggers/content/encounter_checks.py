"""Faults in an encounter that has the right shape, but could not be played."""

import re
from collections.abc import Iterable, Iterator

from triggers.content import bundled
from triggers.content.diagnostics import Pointer, Problem
from triggers.content.encounter import CreatureSpec, Encounter, MapSpec
from triggers.content.errors import closest
from triggers.content.library import Library
from triggers.content.scope import no_effect
from triggers.content.settings import Settings


def coordinates(square: str) -> tuple[int, int]:
    """The column and row of a square such as `C3`, from 1."""
    letters, digits = re.findall(r"[A-Z]+|[0-9]+", square)
    column = 0
    for letter in letters:
        column = column * 26 + ord(letter) - ord("A") + 1
    return column, int(digits)


def check_encounter(encounter: Encounter, library: Library | None) -> Iterator[Problem]:
    """Every fault of the map and the creatures. With no library, references go unchecked."""
    grid = encounter.map
    for key, squares in ("blocked", grid.blocked), ("difficult", grid.difficult):
        for index, square in enumerate(squares):
            yield from _on_map(square, grid, ("map", key, index))
    yield from _repeats((creature.id for creature in encounter.creatures), "creature", ("creatures",))
    taken = dict.fromkeys(grid.blocked, "blocked")
    for index, creature in enumerate(encounter.creatures):
        at: Pointer = ("creatures", index)
        yield from _on_map(creature.at, grid, (*at, "at"))
        if creature.at in taken:
            yield Problem("bad-square", (*at, "at"), f"{creature.at} is {taken[creature.at]}.")
        elif creature.hp:
            taken[creature.at] = f"taken by {creature.id}"
        yield from (problem.under(*at) for problem in check_creature(creature, library))


def check_creature(creature: CreatureSpec, library: Library | None) -> Iterator[Problem]:
    """Every fault of one creature, wherever it stands."""
    yield from _repeats((weapon.id for weapon in creature.weapons), "weapon", ("weapons",))
    if creature.max_hp is not None and creature.hp > creature.max_hp:
        yield Problem("invalid-value", ("hp",), f'"hp" is {creature.hp}, above "maxHp" of {creature.max_hp}.')
    if library is None:
        return
    for kind, ids in ("spell", creature.spells), ("feature", creature.features):
        for index, name in enumerate(ids):
            yield from _reference(name, kind, library, (f"{kind}s", index)) if isinstance(name, str) else ()
    yield from _unused_pools(creature, library) if creature.pools else ()


def _unused_pools(creature: CreatureSpec, library: Library) -> Iterator[Problem]:
    """The pools that a creature sets, and none of its files has."""
    known = (
        library.get(name) or bundled.entry(name)
        for name in creature.needs
        if name in library or name in bundled.paths()
    )
    shared = {name for entry in (*known, *creature.own_features) for name in entry.pools or ()}
    for name in (name for name in creature.pools or () if name not in shared):
        problem = no_effect(name, "none of its spells and features has that pool").under("pools")
        yield problem._replace(suggestion=closest(name, shared))


def check_rules(settings: Settings, library: Library) -> Iterator[Problem]:
    """Every fault of an encounter's settings, given its content."""
    for name in settings.features:
        yield from _reference(name, "feature", library, ("rules",))


def _reference(name: str, kind: str, library: Library, at: Pointer) -> Iterator[Problem]:
    entry = library.get(name) or (bundled.entry(name) if name in bundled.paths() else None)
    if entry is None:
        message = f'There is no {kind} "{name}", bundled or in this encounter\'s "content".'
        yield Problem("unknown-reference", at, message, closest(name, [*library, *bundled.paths()]))
    elif entry.kind != kind:
        yield Problem("unknown-reference", at, f'"{name}" is a {entry.kind}: list it in "{entry.kind}s".')


def _on_map(square: str, grid: MapSpec, at: Pointer) -> Iterator[Problem]:
    column, row = coordinates(square)
    if column > grid.width or row > grid.height:
        yield Problem("bad-square", at, f"{square} is off the map, which is {grid.width} by {grid.height}.")


def _repeats(ids: Iterable[str], noun: str, at: Pointer) -> Iterator[Problem]:
    seen = set()
    for index, name in enumerate(ids):
        if name in seen:
            yield Problem("duplicate-id", (*at, index, "id"), f'There is already a {noun} "{name}".')
        seen.add(name)
