"""Walking over a spell that is still plain JSON."""

from collections.abc import Iterator

from triggers.importing.fields import Json


def nodes(value: object) -> Iterator[Json]:
    """Every object in a value, however deep."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from nodes(item)
