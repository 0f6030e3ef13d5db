"""Events as JSON, and back."""

import dataclasses
from collections.abc import Mapping, Set
from functools import cache, lru_cache
from typing import Any

from pydantic import TypeAdapter
from pydantic.alias_generators import to_camel, to_snake

from triggers import events
from triggers.content.model import Model
from triggers.engine.errors import Refusal
from triggers.events import Event

_camel, _snake = cache(to_camel), lru_cache(maxsize=1024)(to_snake)
_WIRE_NAMES = {cls: name for name, cls in events.TYPES.items()}


def to_json(value: Any) -> Any:
    """An event, question, result or any list of them as plain JSON, with camelCase keys."""
    if value is None or isinstance(value, bool | int | float):
        return value
    if isinstance(value, Refusal):
        return {"code": value.code, "message": value.message, "column": value.column}
    if isinstance(value, Mapping):
        return {str(key): to_json(item) for key, item in value.items()}
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return {_camel(name): to_json(item) for name, item in value._asdict().items()}
    if isinstance(value, list | tuple):
        return [to_json(item) for item in value]
    if isinstance(value, Set):
        return sorted(map(to_json, value), key=str)
    if isinstance(value, Model):
        return value.to_json()
    if not dataclasses.is_dataclass(value):
        return str(value)
    head = {}
    if isinstance(value, Event):
        # Only an event of a host's own has no name written down.
        head["type"] = _WIRE_NAMES.get(type(value)) or to_snake(type(value).__name__)
    names = [field.name for field in dataclasses.fields(value) if not field.name.startswith("_")]
    names += _properties(type(value))  # type: ignore[arg-type]
    return head | {_camel(name): to_json(getattr(value, name)) for name in names}


@cache
def _properties(cls: type) -> list[str]:
    return [name for name, member in vars(cls).items() if isinstance(member, property)]


def event_from_json(data: Any) -> Event:
    """The event that `to_json` wrote, or `ValueError`."""
    kind = data.get("type") if isinstance(data, dict) else None
    if not isinstance(kind, str) or kind not in events.TYPES:
        raise ValueError(f"{kind!r:.60} is not a type of event")
    return _adapter(kind).validate_python(_snake_keys(data))


@cache
def _adapter(kind: str) -> TypeAdapter[Event]:
    return TypeAdapter(events.TYPES[kind])


def _snake_keys(value: Any) -> Any:
    if isinstance(value, dict):
        return {_snake(key): _snake_keys(item) for key, item in value.items()}
    return [_snake_keys(item) for item in value] if isinstance(value, list) else value
