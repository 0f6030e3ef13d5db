"""Walking over a spell that is still plain JSON."""

from collections.abc import Iterator
from typing import Any

from triggers.importing.common import Json


def nodes(value: object) -> Iterator[Json]:
    """Every object in a value, however deep."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from nodes(item)


def renamed(value: Any, old: str, new: str) -> Any:
    """A copy in which one role stands for another."""
    if isinstance(value, dict):
        return {key: renamed(item, old, new) for key, item in value.items()}
    if isinstance(value, list):
        return [renamed(item, old, new) for item in value]
    return new if value == old else value
