"""Looking inside any part of an effect, by its fields alone, so that a new word needs no code for it."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from triggers.content.amounts import Amount, BasePlus, Number, SomeDice, Stat, each, is_dice
from triggers.content.diagnostics import Pointer
from triggers.content.model import Choice, Part, find_in
from triggers.memo import once_each

_ROLE_FIELDS = ("who", "whom", "other", "of", "by", "around", "anchor", "to", "between")
"""By convention, a word in a field of one of these names is a role."""
_READ_BY = {"damage": "dealt", "half_damage": "dealt", "hit_points": "health", "max_hit_points": "health"}


class Value(NamedTuple):
    """Something in one of a part's fields: a `role`, a `number` in short form, or an inner `part`."""

    kind: str
    field: str
    path: Pointer
    held: str | Part


@cache
def _fields(model: type[Part]) -> list[tuple[str, str, str | None]]:
    """The name and key of each field that may hold a `Value`, and what text in it stands for."""
    found = []
    for name, field in model.model_fields.items():
        annotation = field.annotation
        text = (
            "number" if find_in(annotation, lambda part: part is Number) else "role" if name in _ROLE_FIELDS else None
        )
        holds_parts = find_in(annotation, lambda part: isinstance(part, type) and issubclass(part, Part))
        holds_steps = find_in(annotation, lambda part: isinstance(part, Choice) and part.name == "step")
        if (text or holds_parts) and not holds_steps:
            found.append((name, field.alias or name, text))
    return found


def values(part: Part) -> Iterator[Value]:
    """The roles, short numbers and parts that a part holds. Nested steps are its `branches`, and not among them."""
    for name, key, text in _fields(type(part)):
        value = part.__dict__[name]
        for index, held in enumerate(each(value)):
            if kind := "part" if isinstance(held, Part) else text if isinstance(held, str) else None:
                yield Value(kind, name, (key, index) if isinstance(value, list) else (key,), held)


def all_parts(part: Part, at: Pointer = ()) -> Iterator[tuple[Pointer, Part]]:
    """A part and those inside it, however deep, each with its path."""
    yield at, part
    for value in values(part):
        if isinstance(value.held, Part):
            yield from all_parts(value.held, (*at, *value.path))


def mentions(part: Part, role: str) -> bool:
    """Whether a part, or any inside it, is about a role."""
    return any(value.kind == "role" and value.held == role for _, inner in all_parts(part) for value in values(inner))


@once_each
def reads(part: Part) -> frozenset[str]:
    """What a part looks at that steps can change, with `dealt` for the damage that has been dealt."""
    return frozenset(_reads(part))


def _reads(part: Part) -> Iterator[str]:
    for _, inner in all_parts(part):
        names = [value.held for value in values(inner) if value.kind == "number"]
        names += (
            (*each(inner.plus),) if isinstance(inner, BasePlus) else (inner.stat,) if isinstance(inner, Stat) else ()
        )
        yield from inner.reads
        yield from (_READ_BY[name] for name in names if isinstance(name, str) and name in _READ_BY)


def has_dice(part: Part) -> bool:
    """Whether any number in a part is rolled."""
    inner = [found for _, found in all_parts(part)]
    texts = (value.held for found in inner for value in values(found) if value.kind == "number")
    return any(isinstance(found, Amount | SomeDice) for found in inner) or any(is_dice(str(text)) for text in texts)
