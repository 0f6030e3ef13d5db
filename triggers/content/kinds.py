"""Telling the kinds of file apart."""

import re
from pathlib import Path
from typing import Any

from triggers.content import shelf
from triggers.content.creatures import StatBlock
from triggers.content.encounter import Encounter, entry_kind
from triggers.content.errors import closest
from triggers.content.settings import Settings
from triggers.content.spell import Feature, File, Spell

MODELS: dict[str, type[File]] = {
    "spell": Spell,
    "feature": Feature,
    "creature": StatBlock,
    "encounter": Encounter,
    "combat": Settings,
}
"""The model of each kind of file, by the name of its schema."""

_ENCOUNTER_KEYS = {"steps", "map", "rules", "content", "name"}
_TOOL_FILES = re.compile(
    r"(package|composer|deno|biome|renovate|manifest|module|system|turbo|nx|lerna|vercel|netlify|cspell|pyrightconfig"
    r"|[tj]sconfig(\..*)?|.*[-.]lock|npm-shrinkwrap|.*\.config)\.jsonc?"
)
_TOOL_KEYS = {"dependencies", "devDependencies", "compilerOptions", "lockfileVersion"}
_ALIASES = {"settings": "combat", "scenario": "encounter", **{kind: kind for kind in MODELS}}


def kind_of(data: Any, name: str = "") -> str | None:
    """The name of its schema, or `aralia`, `saved` or `schema` for JSON that we know but is no content."""
    if not isinstance(data, dict):
        return None
    link = str(data.get("$schema", ""))
    if "json-schema.org" in link and not data.keys() & {"kind", "effects", "creatures", "hp"}:
        return "schema"
    declared = str(data.get("kind", "")).strip().lower()
    for hint in declared, link.rpartition("/")[2].removesuffix(".schema.json"):
        if hint in _ALIASES:
            return _ALIASES[hint]
    if isinstance(base := data.get("from"), str) and base in shelf.paths() and "hp" not in data:
        return shelf.kind_of(base)
    if _is_aralia(data):
        return "aralia"
    if declared.startswith("saved"):
        return "saved"
    if "effects" in data or "castingTime" in data or ("id" in data and closest("effects", map(str, data))):
        return entry_kind(data)
    if "creatures" in data or (data.keys() & _ENCOUNTER_KEYS and closest("creatures", map(str, data))):
        return "encounter"
    if data.keys() >= {"id", "hp", "ac"} and not data.keys() & {"team", "at"}:
        return "creature"
    keys = set(map(str, data)) - {"$schema", "formatVersion"}
    settings = ("opportunityAttacks", "reactionRefresh", "attackDice")
    known = [str(field.alias) for field in Settings.model_fields.values()]
    is_set = all(key in known or (len(key) > 5 and closest(key, known, 0.85)) for key in keys)
    if is_set or Path(name).name == "combat.json" or any(closest(key, keys) for key in settings):
        return "combat"
    return None


def _is_aralia(data: dict[str, Any]) -> bool:
    effects = data.get("effects")
    effects = [effect for effect in effects if isinstance(effect, dict)] if isinstance(effects, list) else []
    if any("do" in effect for effect in effects):
        return False
    return "school" in data or isinstance(data.get("components"), dict) or any("condition" in e for e in effects)


def is_a_list_of_ours(data: Any) -> bool:
    """Whether some JSON is a list of spells, features or encounters."""
    return isinstance(data, list) and any(
        kind_of(item) in ("spell", "feature", "creature", "encounter") for item in data
    )


def is_another_tools(data: Any, name: str) -> bool:
    """Whether some JSON that is not ours plainly belongs to another tool, as `package.json` does."""
    if _TOOL_FILES.fullmatch(Path(name).name.lower()):
        return True
    return isinstance(data, dict) and bool(data.keys() & _TOOL_KEYS or str(data.get("$schema")).startswith("http"))


def why_not_ours(data: Any) -> str:
    """What is said of JSON that is skipped."""
    mended = {str(key)[:1].lower() + str(key)[1:]: key for key in data} if isinstance(data, dict) else {}
    wrong = [(right, key) for right, key in mended.items() if right != key]
    if wrong and kind_of({right: data[key] for right, key in mended.items()}):
        return 'Keys start with a small letter: "{}", not "{}".'.format(*wrong[0])
    return "This JSON is not a spell, a feature, a stat block, an encounter or a settings file."
