"""The bundled files as plain JSON, and files that start `from` one of them."""

import json
from functools import cache
from pathlib import Path
from typing import Any

_NOT_INHERITED = ("$schema", "id", "name", "accept")


def data_folder(name: str) -> Path:
    """`spells`, `creatures` or `schemas`: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    installed = package / "_bundled" / name
    return installed if installed.is_dir() else package.parent / name


@cache
def paths() -> dict[str, Path]:
    """The file of each bundled spell and feature."""
    return {path.stem: path for path in sorted(data_folder("spells").rglob("*.json"), key=str)}


def kind_of(entry_id: str) -> str:
    """Whether a bundled id is that of a `spell` or a `feature`."""
    return "feature" if "features" in paths()[entry_id].parts[-3:-1] else "spell"


def written_out(data: dict[str, Any]) -> dict[str, Any]:
    """A file with the keys of the bundled one that it comes from, if any. Its `routines` replace theirs one by one."""
    if "from" not in data:
        return data
    base = written_out(json.loads(paths()[data["from"]].read_bytes()))
    whole = {key: value for key, value in base.items() if key not in _NOT_INHERITED} | data
    if "routines" in base and isinstance(data.get("routines"), dict) and "effects" not in data:
        whole["routines"] = base["routines"] | data["routines"]
    elif "effects" in data and "routines" not in data:
        whole.pop("routines", None)
    return {key: value for key, value in whole.items() if key != "from"}
