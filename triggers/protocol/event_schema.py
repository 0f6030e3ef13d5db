"""The JSON Schema of events, made from their classes."""

import inspect
from dataclasses import fields
from functools import reduce
from operator import or_
from typing import Any

from pydantic import ConfigDict, TypeAdapter
from pydantic.alias_generators import to_camel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from triggers import events

Schema = dict[str, Any]

_MEANINGS = {
    "ability": "The ability that is rolled.",
    "act": "What was stopped.",
    "action": "The action that was taken.",
    "actor": "The creature that the event is about.",
    "amount": "Hit points.",
    "also": "For an area that lies at several places, the others.",
    "answer": "The answer that was given: an option's id, or `no`.",
    "answers": "Every legal answer.",
    "armorClass": "The armor class to meet, or for a change, what is added to it.",
    "at": "The place that is aimed at or covered, if any.",
    "awayFrom": "The creature that it went at before.",
    "bonus": "What is added to the roll.",
    "casting": "The id of the casting.",
    "cause": "The id of the event that caused this one, if any.",
    "condition": "The status condition.",
    "cost": "The kind of action that pays.",
    "counter": "The counter's name.",
    "critical": "Whether it is a critical hit.",
    "damage": "The damage that was dealt in all.",
    "damageType": "The type of the damage.",
    "dc": "The number to meet.",
    "decoy": "Whether the attack went at a decoy.",
    "destination": "The place that is reached. In the built-in host, a square.",
    "detail": "How the stat is changed, if it is one.",
    "dice": "The dice, such as `2d6+3`.",
    "effect": "The effect's index in its file, from 0.",
    "faces": "What each die showed.",
    "hit": "Whether it hits.",
    "hp": "Hit points afterwards.",
    "hpBefore": "Hit points before.",
    "id": "The event's number in its fight, from 1. The numbers of undone events are used again.",
    "kind": "Which of the kinds that the event's description names.",
    "level": "The slot's level.",
    "maxHp": "The most hit points that it can have.",
    "rollMode": "`straight`, `advantage` or `disadvantage`; for a change to a roll, also `reroll`.",
    "mode": "The way of moving: `walk`, `teleport` or `slide`; or `swept`, if it was the zone that moved.",
    "movementType": "`willing`, `compelled` or `forced`.",
    "name": "What it is called.",
    "optional": "Whether the spell goes on if it is not paid for.",
    "origin": "The place that is left. In the built-in host, a square.",
    "parts": "The damage, by type and source.",
    "present": "True if it was gained, false if it was lost.",
    "question": "The id of the question.",
    "ranged": "Whether it is a ranged attack.",
    "reason": "Why.",
    "recipient": "The other creature, if there is one.",
    "roll": "The dice, if any were rolled.",
    "round": "The round, from 1.",
    "slot": "The level of the slot, or 0 for none.",
    "source": "The id of the spell or feature.",
    "spell": "The id of the spell.",
    "success": "Whether it succeeded.",
    "tags": "The tags that triggers can filter on.",
    "targeted": "Whether it is a target now.",
    "targets": "The creatures that are targeted.",
    "text": "Plain words.",
    "through": "For a wall, its other end.",
    "total": "The dice with all bonuses.",
    "trigger": "The trigger's type.",
    "value": "The new value.",
}
"""What a key means in any event whose class does not say."""

_CREATURE: Schema = {"anyOf": [{"type": kind} for kind in ("string", "integer", "null")]}
_TYPES = {"actor": _CREATURE, "recipient": _CREATURE, "awayFrom": _CREATURE, "targets": {"items": _CREATURE}}
"""In Python a creature is any id of the host's. This is what such ids become in JSON."""


class Generator(GenerateJsonSchema):
    """Leaves out what only clutters: titles that repeat a key, and null as a default."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def generate_inner(self, schema: Any) -> JsonSchemaValue:
        found = super().generate_inner(schema)
        found.pop("x-open", None)  # the mark of where a host's words go in a schema of content
        return found

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        found = super().default_schema(schema)
        return {key: value for key, value in found.items() if (key, value) != ("default", None)}


def ref(name: str) -> Schema:
    """A reference to a definition."""
    return {"$ref": f"#/$defs/{name}"}


def case(key: str, word: str, then: Schema) -> Schema:
    """A rule for the objects whose `key` is `word`. With `if`, unlike `oneOf`, validators name the faulty key."""
    test = {"const": word, "description": f"Selects `{word}`."}
    return {"if": {"required": [key], "properties": {key: test}}, "then": then}


def event_definitions() -> dict[str, Schema]:
    """The definition `Event`, and all those that it refers to."""
    types = events.TYPES
    config = ConfigDict(alias_generator=to_camel, use_attribute_docstrings=True)
    adapter = TypeAdapter[Any](reduce(or_, types.values()), config=config)
    made = adapter.json_schema(schema_generator=Generator)["$defs"]
    definitions = {name: _as_sent(getattr(events, name), found["properties"]) for name, found in made.items()}
    for word, cls in types.items():
        definition = definitions[cls.__name__]
        definition["properties"] = {"type": {"const": word, "description": "What happened."}} | definition["properties"]
        definition["required"].insert(0, "type")
    event = {
        "description": "Something that happened in a fight. Each line of an event log holds one.",
        "oneOf": [ref(cls.__name__) for cls in types.values()],
    }
    return {"Event": event, **definitions}


def _as_sent(cls: type, made: dict[str, Schema]) -> Schema:
    """A class as `to_json` writes it: with every key, so with no defaults."""
    keys = [to_camel(field.name) for field in fields(cls) if not field.name.startswith("_")]
    properties = {}
    for key in keys:
        meaning = {"description": _MEANINGS[key]} if key in _MEANINGS else {}
        properties[key] = meaning | {k: v for k, v in made[key].items() if k != "default"} | _TYPES.get(key, {})
    return {
        "description": inspect.getdoc(cls),
        "type": "object",
        "properties": properties,
        "required": keys,
        "additionalProperties": False,
    }
