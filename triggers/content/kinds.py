"""Telling the kinds of file apart, and finding the files in folders."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from triggers.content.encounter import Encounter, entry_kind
from triggers.content.errors import closest
from triggers.content.settings import Settings
from triggers.content.spell import Feature, File, Spell

MODELS: dict[str, type[File]] = {"spell": Spell, "feature": Feature, "encounter": Encounter, "combat": Settings}
"""The model of each kind of file, by the name of its schema."""

_ENCOUNTER_KEYS = {"steps", "map", "rules", "content", "name"}
_ALIASES = {"settings": "combat", "scenario": "encounter", **{kind: kind for kind in MODELS}}


def kind_of(data: Any, name: str = "") -> str | None:
    """A key of `MODELS`, or `aralia`, `saved` or `schema` for JSON that we know but is no content."""
    if not isinstance(data, dict):
        return None
    link = str(data.get("$schema", ""))
    if "json-schema.org" in link:
        return "schema"
    declared = str(data.get("kind", "")).strip().lower()
    for hint in declared, link.rpartition("/")[2].removesuffix(".schema.json"):
        if hint in _ALIASES:
            return _ALIASES[hint]
    if _is_aralia(data):
        return "aralia"
    if declared.startswith("saved"):
        return "saved"
    if "effects" in data or "castingTime" in data or ("id" in data and closest("effects", map(str, data))):
        return entry_kind(data)
    if "creatures" in data or (data.keys() & _ENCOUNTER_KEYS and closest("creatures", map(str, data))):
        return "encounter"
    keys = set(map(str, data)) - {"$schema", "formatVersion"}
    settings = ("opportunityAttacks", "reactionRefresh", "attackDice")
    if not keys or Path(name).name == "combat.json" or any(closest(key, keys) for key in settings):
        return "combat"
    return None


def _is_aralia(data: dict[str, Any]) -> bool:
    effects = data.get("effects")
    effects = [effect for effect in effects if isinstance(effect, dict)] if isinstance(effects, list) else []
    if any("do" in effect for effect in effects):
        return False
    return bool(data.keys() & {"school", "components", "classes"}) or any("condition" in e for e in effects)


def json_files(path: Path) -> Iterator[Path]:
    """The path itself, or the JSON files below a folder in a fixed order. Hidden folders are skipped."""
    if not path.is_dir():
        yield path
        return
    for folder, inner, names in os.walk(path):
        inner[:] = sorted(name for name in inner if not name.startswith(".") and name != "node_modules")
        for name in sorted(names):
            if name.lower().endswith((".json", ".jsonc")) and not name.startswith("."):
                yield Path(folder, name)
