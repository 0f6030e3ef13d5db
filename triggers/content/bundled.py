"""The spells and features that ship with the library. Each is read when it is first asked for."""

from functools import cache
from pathlib import Path

from triggers.content.spell import Entry, Feature, Spell


def data_folder(name: str) -> Path:
    """`spells` or `schemas`: inside the package when installed from a wheel, and beside it in a checkout."""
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
    return (Feature if path.parent.name == "features" else Spell).model_validate_json(path.read_bytes())


@cache
def universal() -> tuple[Entry, ...]:
    """The bundled features that every creature has."""
    features = (entry(entry_id) for entry_id, path in paths().items() if path.parent.name == "features")
    return tuple(feature for feature in features if isinstance(feature, Feature) and feature.universal)
