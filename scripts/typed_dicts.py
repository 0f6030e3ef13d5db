"""`triggers/dicts.py`, made from the encounter schema."""

import json
from typing import Any

from triggers import schema

_NAMES = {
    "OpportunitySettings": "OpportunityAttacks", "DisengageSettings": "DisengageAction", "Settings": "Settings",
    "MapSpec": "Map", "ExtraDamage": "ExtraDamage", "WeaponSpec": "Weapon", "InnateSpell": "InnateSpell",
    "AgainstPlainWeapons": "AgainstPlainWeapons", "CreatureSpec": "Creature", "ScenarioStep": "Step",
}  # fmt: skip
"""The parts that are written out. Spells, features and their steps stay plain mappings: `validate` checks those."""
_PLAIN = {"string": "str", "integer": "int", "boolean": "bool"}
_HEAD = '''\
"""Typed dicts for encounters, so that a type checker finds a wrong key. The keys are those of the files."""

# Made by scripts/generate.py from the schema. Do not edit.
# ruff: noqa: E501, UP013
# fmt: off

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Required, TypedDict
'''


def _arms(node: dict[str, Any]) -> list[str]:
    if "$ref" in node:
        name = node["$ref"].rpartition("/")[2]
        return [f'"{_NAMES[name]}"' if name in _NAMES else "Any" if name == "JsonValue" else "Mapping[str, Any]"]
    if "then" in node and "type" not in node:
        return list(dict.fromkeys([*_arms(node["then"]), *_arms(node["else"])]))
    if "enum" in node or "const" in node:
        values = (json.dumps(one) if isinstance(one, str) else repr(one) for one in node.get("enum") or [node["const"]])
        return [f"Literal[{', '.join(values)}]"]
    if node.get("type") == "array":
        return [f"Sequence[{_type(node['items'])}]"]
    if node.get("type") == "object":
        keys, values = node.get("propertyNames", {"type": "string"}), node.get("additionalProperties")
        return [f"Mapping[{_type(keys)}, {_type(values) if isinstance(values, dict) else 'Any'}]"]
    return [_PLAIN[node["type"]] if node else "Any"]


def _type(node: dict[str, Any]) -> str:
    return " | ".join(_arms(node))


def module() -> str:
    """Its text."""
    document, made = schema("encounter"), {}
    models = {**{_NAMES[name]: document["$defs"][name] for name in _NAMES}, "Encounter": document}
    for name, model in models.items():
        types = {key: _type(node) for key, node in model["properties"].items()}
        types |= {key: f"Required[{types[key]}]" for key in model.get("required", ())}
        made[name] = "".join(f'    "{key}": {kind},\n' for key, kind in types.items())
    # Each comes after those that it names, so that no name need be quoted.
    order = sorted(made, key=lambda name: _depth(name, made))
    text = "".join(f'\n{name} = TypedDict("{name}", {{\n{_bare(made[name])}}}, total=False)\n' for name in order)
    return _HEAD + text


def _depth(name: str, made: dict[str, str]) -> int:
    return 1 + max((_depth(other, made) for other in made if f'"{other}"' in made[name]), default=0)


def _bare(text: str) -> str:
    for name in _NAMES.values():
        text = text.replace(f'"{name}"', name)
    return text
