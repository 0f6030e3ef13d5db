"""The spells and features that ship with the library. Each is read when it is first asked for."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from triggers.content.creatures import StatBlock
from triggers.content.shelf import data_folder, kind_of, paths
from triggers.content.spell import Entry, Feature, Spell

__all__ = ["data_folder", "paths"]


@cache
def entry(entry_id: str) -> Entry:
    """One bundled entry. These files are canonical and checked in CI, so they skip the loader."""
    return (Feature if kind_of(entry_id) == "feature" else Spell).model_validate_json(paths()[entry_id].read_bytes())


def holds(one: Entry) -> bool:
    """Whether an entry is the very one that ships."""
    return one.id in paths() and entry(one.id) is one


@cache
def creature_paths() -> dict[str, Path]:
    """The file of each bundled stat block."""
    return {path.stem: path for path in sorted(data_folder("creatures").rglob("*.json"))}


@cache
def creature(block_id: str) -> StatBlock:
    """One bundled stat block."""
    return StatBlock.model_validate_json(creature_paths()[block_id].read_bytes())


@cache
def standard_actions() -> list[str]:
    """The bundled features that any creature may use, though none lists them."""
    return [name for name, path in paths().items() if path.parent.name == "actions"]


@cache
def _first_release() -> dict[str, list[str]]:
    return json.loads(Path(__file__).with_name("first_release.json").read_bytes())  # type: ignore[no-any-return]


def is_original(entry_id: str) -> bool:
    """Whether the first release had this id. Users may have taken any other for their own, so theirs come first."""
    return entry_id in _first_release()["ids"]


def is_meant(name: str) -> bool:
    """Whether a name that could also be a path stands for a bundled entry."""
    return name in paths() and (is_original(name) or not Path(name).exists())


def universal() -> Sequence[str]:
    """The bundled features that every creature has. A new one waits for a preset, or stored fights would change."""
    return _first_release()["universal"]
