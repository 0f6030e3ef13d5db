"""The spells and features that ship with the library. Each is read when it is first asked for."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from triggers.content.creatures import StatBlock
from triggers.content.spell import Entry, Feature, Spell


def data_folder(name: str) -> Path:
    """`spells`, `creatures` or `schemas`: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    installed = package / "_bundled" / name
    return installed if installed.is_dir() else package.parent / name


@cache
def paths() -> dict[str, Path]:
    """The file of each bundled id."""
    return {path.stem: path for path in sorted(data_folder("spells").rglob("*.json"))}


@cache
def entry(entry_id: str) -> Entry:
    """One bundled entry. These files are canonical and checked in CI, so they skip the loader."""
    path = paths()[entry_id]
    return (Feature if "features" in path.parts[-3:-1] else Spell).model_validate_json(path.read_bytes())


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
