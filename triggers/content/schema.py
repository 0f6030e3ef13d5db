"""JSON Schemas, generated from the models."""

import copy
import json
import re
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from triggers.content.kinds import MODELS
from triggers.content.model import HOST_ARM
from triggers.content.parameters import PLACEHOLDER
from triggers.content.vocabulary import Vocabulary

DIALECT = "https://json-schema.org/draft/2020-12/schema"
_NO_KEYS = {"additionalProperties": False}
_NEWLINE = {"type": "string", "pattern": "\\n"}
_NEVER_A_PARAMETER = {"type", "kind", "id", "$schema", "formatVersion", "parameters", "trigger"}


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
            "properties": {"type": {"enum": [tag[1:-1] for tag in arms]}},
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
    return {"if": {"type": "object", "required": ["type"], "properties": {"type": {"const": word}}}, "then": arm}


def schema(kind: str, vocabulary: Vocabulary | None = None) -> dict[str, Any]:
    """The JSON Schema for `spell`, `feature`, `creature`, `encounter` or `combat` files, with any words of a host."""
    if kind not in MODELS:
        raise ValueError(f"There is no schema {kind!r}. The schemas are {', '.join(MODELS)}.")
    document = MODELS[kind].model_json_schema(schema_generator=_Generator)
    _finish(document, vocabulary or Vocabulary())
    definitions = document.pop("$defs", {})
    if "Feature" in (document["title"], *definitions):
        _allow_parameters(document if kind == "feature" else definitions["Feature"], definitions)
    for model in document, *definitions.values():
        for node in model.get("properties", {}).values():
            _add_examples(node, definitions)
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
    if isinstance(node.get("pattern"), str) and node["pattern"].endswith("$"):
        node.setdefault("type", "string")
        # Python's `$` also matches before a final newline, and pydantic's does not.
        node["not"] = {"anyOf": [node["not"], _NEWLINE]} if "not" in node else _NEWLINE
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


def _allow_parameters(feature: JsonSchemaValue, definitions: dict[str, Any]) -> None:
    """Let `"$name"` stand for any value in a feature, and in all that it can hold."""
    models, seen = [feature], set[str]()
    for model in models:
        fresh = set(re.findall(r'"#/\$defs/([^"]+)"', json.dumps(model))) - seen
        seen |= fresh
        models += (definitions[name] for name in sorted(fresh))
    for keys in (model["properties"] for model in models if model.get("additionalProperties") is False):
        for key in keys.keys() - _NEVER_A_PARAMETER:
            for inner in keys[key].keys() & {"items", "additionalProperties"}:
                keys[key][inner] = _or_parameter(keys[key][inner])
            keys[key] = _or_parameter(keys[key])
    definitions["Parameter"] = {"type": "string", "pattern": PLACEHOLDER}


def _or_parameter(node: JsonSchemaValue) -> JsonSchemaValue:
    notes: JsonSchemaValue = {key: node.pop(key) for key in ("description", "default") if key in node}
    return {**notes, "if": {"$ref": "#/$defs/Parameter"}, "else": node}


def _add_examples(node: JsonSchemaValue, definitions: dict[str, Any]) -> None:
    """Editors complete from these, since they look inside no `if` for a value that is not there yet."""

    def words(part: JsonSchemaValue) -> list[Any]:
        part = definitions[part["$ref"].rpartition("/")[2]] if "$ref" in part else part
        own = (True, False) if part.get("type") == "boolean" else part.get("enum") or part.get("examples", ())
        return [*own, *(word for arm in ("then", "else") if arm in part for word in words(part[arm]))]

    if ("if" in node or "$ref" in node) and (found := words(node)):
        node["examples"] = list(dict.fromkeys(found))
    for holder in (node, node.get("then", {}), node.get("else", {})):
        if "items" in holder:
            _add_examples(holder["items"], definitions)


def _host_arm(word: str, arguments: dict[str, Any]) -> dict[str, Any]:
    """A host's model of a word's keys, as a schema resource of its own so that its `$ref`s still hold."""
    properties = {"type": True, "who": True, **arguments.get("properties", {})}
    return {"$id": f"urn:triggers:host:{word}", **arguments, "properties": properties}
