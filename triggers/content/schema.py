"""JSON Schemas, generated from the models."""

import copy
import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from triggers.content.kinds import MODELS
from triggers.content.model import HOST_ARM
from triggers.content.vocabulary import Vocabulary

DIALECT = "https://json-schema.org/draft/2020-12/schema"
_NO_KEYS = {"additionalProperties": False}


class _Generator(GenerateJsonSchema):
    """Writes unions as `if`/`then`, with which validators name the faulty key and editors complete well."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def tagged_union_schema(self, schema: core_schema.TaggedUnionSchema) -> JsonSchemaValue:
        arms = {str(tag): self.generate_inner(arm) for tag, arm in schema["choices"].items() if tag != HOST_ARM}
        if tests := schema["metadata"]["tests"]:
            *tested, chain = arms.values()
            for test, arm in zip(reversed(tests.values()), reversed(tested), strict=True):
                chain = {"if": copy.deepcopy(test), "then": arm, "else": chain}
            return chain
        family = schema["metadata"]["family"]
        return {
            "type": "object",
            "required": ["type"],
            "properties": {"type": {"description": f"The kind of {family}.", "enum": [tag[1:-1] for tag in arms]}},
            "allOf": [_case(tag[1:-1], arm) for tag, arm in arms.items()],
            "x-open": f"{family}s",
        }

    def dict_schema(self, schema: core_schema.DictSchema) -> JsonSchemaValue:
        return {
            "type": "object",
            "propertyNames": self.generate_inner(schema["keys_schema"]),
            "additionalProperties": self.generate_inner(schema["values_schema"]),
        }


def _case(word: str, arm: JsonSchemaValue) -> JsonSchemaValue:
    test = {"const": word, "description": f"Selects `{word}`."}
    return {"if": {"type": "object", "required": ["type"], "properties": {"type": test}}, "then": arm}


def schema(kind: str, vocabulary: Vocabulary | None = None) -> dict[str, Any]:
    """The JSON Schema for `spell`, `feature`, `encounter` or `combat` files, with a host's words if given."""
    if kind not in MODELS:
        raise ValueError(f"There is no schema {kind!r}. The schemas are {', '.join(MODELS)}.")
    document = MODELS[kind].model_json_schema(schema_generator=_Generator)
    _finish(document, vocabulary or Vocabulary())
    definitions = document.pop("$defs", {})
    return {"$schema": DIALECT, **document, "$defs": definitions}


def schema_text(document: dict[str, Any]) -> str:
    """A schema as it is written to disk."""
    return json.dumps(document, indent=2) + "\n"


def _finish(node: Any, vocabulary: Vocabulary) -> None:
    if isinstance(node, list):
        for child in node:
            _finish(child, vocabulary)
    if not isinstance(node, dict):
        return
    for child in node.values():
        _finish(child, vocabulary)
    if "default" in node and node["default"] is None:
        del node["default"]
    if isinstance(node.get("pattern"), str):
        # Python's `$` also matches before a final newline, and pydantic's does not.
        node["pattern"] += r"(?!\n)"
    if isinstance(selector := node.get("properties", {}).get("type"), dict) and "const" in selector:
        selector.setdefault("description", node.get("description", "").partition("\n")[0])
    words = getattr(vocabulary, node.pop("x-open", ""), ())
    if "enum" in node:
        node["enum"] = [*node["enum"], *words]
    elif isinstance(words, dict):
        for word, extension in words.items():
            node["properties"]["type"]["enum"].append(word)
            keys = extension.arguments.model_json_schema() if extension.arguments else _NO_KEYS
            node["allOf"].append(_case(word, _host_arm(word, keys)))


def _host_arm(word: str, arguments: dict[str, Any]) -> dict[str, Any]:
    """A host's model of a word's keys, as a schema resource of its own so that its `$ref`s still hold."""
    properties = {"type": True, "who": True, **arguments.get("properties", {})}
    return {"$id": f"urn:triggers:host:{word}", **arguments, "properties": properties}
