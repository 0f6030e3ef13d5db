"""The published JSON Schemas of messages and events."""

from pydantic import BaseModel
from pydantic.json_schema import JsonSchemaValue, models_json_schema
from pydantic_core import core_schema

from triggers.content.model import has_key
from triggers.content.schema import DIALECT
from triggers.protocol import limits
from triggers.protocol.errors import NUMBERS, REFUSED
from triggers.protocol.event_schema import Generator, Schema, case, event_definitions, ref
from triggers.protocol.key_docs import key_docs
from triggers.protocol.methods import METHODS, find

_VERSION = {"description": "The version of JSON-RPC.", "const": "2.0"}
_ID = {"anyOf": [{"type": kind} for kind in ("string", "number", "null")]}


class _Describing(Generator):
    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        found, docs = super().model_schema(schema), key_docs(schema["cls"])
        for key, shape in found.get("properties", {}).items():
            if key in docs:
                shape["description"] = docs[key].replace("`None`", "`null`")
        return found


def schemas() -> dict[str, Schema]:
    """The schemas `protocol` and `event`, each whole in itself."""
    events = event_definitions()
    parts = {name: definition for name, definition in events.items() if name != "Event"}
    protocol = {
        "$schema": DIALECT,
        "title": "Message",
        "description": "One line to or from `triggers serve`. Each method has `METHOD.params` and `METHOD.result`.",
        "anyOf": [
            ref("Request"),
            ref("Response"),
            *({"type": "array", "items": ref(name), "minItems": 1, "maxItems": limits.BATCH} for name in _ENVELOPES),
        ],
        "$defs": _ENVELOPES | {"Error": _ERROR} | _method_definitions() | events,
    }
    return {"protocol": protocol, "event": {"$schema": DIALECT, "title": "Event", **events["Event"], "$defs": parts}}


def _method_definitions() -> dict[str, Schema]:
    models: list[type[BaseModel]] = [model for _, _, takes, gives in map(find, METHODS) for model in (takes, gives)]
    _, made = models_json_schema([(model, "validation") for model in models], schema_generator=_Describing)
    shapes: dict[str, Schema] = made["$defs"]
    for shape in (shape for shape in shapes.values() if "properties" in shape):
        shape.setdefault("additionalProperties", False)
        if "events" in shape["properties"]:
            shape["properties"]["events"]["items"] = ref("Event")
    shapes["JsonValue"]["description"] = "Any JSON."
    named = {}
    for name in METHODS:
        _, description, takes, gives = find(name)
        named[f"{name}.params"] = {"description": description, **ref(takes.__name__)}
        named[f"{name}.result"] = {"description": f"What `{name}` gives.", **ref(gives.__name__)}
    return named | shapes


_REQUEST = {
    "description": "A call of a method. With no `id` it is a notification, and gets no response.",
    "type": "object",
    "required": ["jsonrpc", "method"],
    "properties": {
        "jsonrpc": _VERSION,
        "id": {"description": "Comes back in the response.", **_ID},
        "method": {"description": "What to do.", "enum": list(METHODS)},
        "params": {"description": "The method's params, by name.", "type": "object"},
    },
    "allOf": [case("method", name, {"properties": {"params": ref(f"{name}.params")}}) for name in METHODS],
}
_RESPONSE = {
    "description": "The result of a request, or its error.",
    "type": "object",
    "required": ["jsonrpc", "id"],
    "properties": {
        "jsonrpc": _VERSION,
        "id": {"description": "The request's id, or null if it could not be read.", **_ID},
        "result": {
            "description": "What the method gives.",
            "anyOf": [ref(name) for name in dict.fromkeys(method.gives.__name__ for method in map(find, METHODS))],
        },
        "error": ref("Error"),
    },
    "oneOf": [has_key("result"), has_key("error")],
    "additionalProperties": False,
}
_ENVELOPES: dict[str, Schema] = {"Request": _REQUEST, "Response": _RESPONSE}
_ERROR = {
    "description": "Why a request failed.",
    "type": "object",
    "required": ["code", "message", "data"],
    "properties": {
        "code": {
            "description": f"JSON-RPC's number. {REFUSED} is a refusal.",
            "enum": sorted({REFUSED, *NUMBERS.values()}),
        },
        "message": {"description": "What is wrong, in plain words, which may change.", "type": "string"},
        "data": {
            "description": "What a program can act on.",
            "type": "object",
            "required": ["code"],
            "properties": {
                "code": {
                    "description": "A stable word: a refusal's code, or one of the examples.",
                    "examples": list(NUMBERS),
                    "type": "string",
                },
                "column": {"description": "Where a fault in a command's text starts, from 1.", "type": "integer"},
                "diagnostics": {
                    "description": "Every error in the content.",
                    "type": "array",
                    "items": ref("Diagnostic"),
                },
            },
            "additionalProperties": False,
        },
    },
    "additionalProperties": False,
}
