"""How results are sent: as a `Reply` that is written out, or as one that is derived from a type of the library's."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache, reduce
from operator import or_
from types import UnionType
from typing import Annotated, Any, Literal, Self, TypeAlias, TypeVar, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, GetCoreSchemaHandler, JsonValue, create_model
from pydantic.alias_generators import to_camel
from pydantic_core import CoreSchema

from triggers.events import Roll

T = TypeVar("T")

_PYTHON_ONLY = {"value", "about", "on_hit"}
"""Fields that hold a host's own objects, or content."""


class Reply(BaseModel):
    """Part of a result. Every key is always there, if only as null."""

    model_config = ConfigDict(alias_generator=to_camel, defer_build=True, from_attributes=True, validate_by_name=True)

    @classmethod
    def of(cls, source: object) -> Self:
        """The reply that has an object's attributes, its properties included."""
        return cls.model_validate(source, by_alias=False, by_name=True)

    def to_json(self) -> dict[str, Any]:
        """The reply as it is sent."""
        return self.model_dump(mode="json", by_alias=True)


def tag() -> Any:
    """The field that tells the members of a union apart."""
    return Field(description="Which kind it is.")


class _Derived:
    def __get_pydantic_core_schema__(self, source: type, handler: GetCoreSchemaHandler) -> CoreSchema:
        return handler.generate_schema(reply_for(source))


Sent: TypeAlias = Annotated[T, _Derived()]
"""One of the library's own results, as a field of a reply."""

SOURCES: dict[type, type] = {}
"""The type from which each derived reply comes, and whose docstrings describe its keys."""


@cache
def reply_for(source: type) -> type[Reply]:
    """The reply with the public fields and properties of a dataclass or a named tuple."""
    hints = get_type_hints(source)
    names = [field.name for field in fields(source)] if is_dataclass(source) else hints
    hints = {name: hints[name] for name in names if not name.startswith("_") and name not in _PYTHON_ONLY}
    hints |= {name: get_type_hints(p.fget)["return"] for name, p in vars(source).items() if isinstance(p, property)}
    keys: dict[str, Any] = {name: JsonValue if name == "data" else _as_json(hint) for name, hint in hints.items()}
    reply: type[Reply] = create_model(source.__name__, __base__=Reply, __doc__=source.__doc__, **keys)
    SOURCES[reply] = source
    return reply


def _as_json(hint: Any) -> Any:
    """A type as it is sent. `Any` stands for a creature or a place, and the server's are strings."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return reduce(or_, map(_as_json, parts))
    if origin is Mapping:
        return dict[_as_json(parts[0]), _as_json(parts[1])]  # type: ignore[misc]
    if origin in (tuple, Sequence):
        return list[_as_json(parts[0])]  # type: ignore[misc]
    if origin is frozenset:
        return Annotated[list[_as_json(parts[0])], BeforeValidator(sorted)]  # type: ignore[misc]
    if origin is Literal or hint is Roll or issubclass(hint, Enum):
        return hint
    if hint is Any or issubclass(hint, str):
        return str
    return reply_for(hint) if hasattr(hint, "__dataclass_fields__") else hint
