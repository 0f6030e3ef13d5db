"""A feature's parameters: wherever its file has `"$name"`, the value of that parameter stands."""

from collections.abc import Iterator, Mapping
from typing import Any

from triggers.content.diagnostics import Pointer

NAME = r"^[A-Za-z][A-Za-z0-9_-]*$"
PLACEHOLDER = rf"^\${NAME[1:]}"


def filled(template: Any, values: Mapping[str, Any]) -> Any:
    """Some JSON, with each parameter's value in its places."""
    if isinstance(template, dict):
        return {key: filled(value, values) for key, value in template.items()}
    if isinstance(template, list):
        return [filled(value, values) for value in template]
    return values.get(template[1:], template) if isinstance(template, str) and template[:1] == "$" else template


def places(template: Any, at: Pointer = ()) -> Iterator[tuple[Pointer, str]]:
    """Each place where some JSON names a parameter, with the name."""
    if isinstance(template, dict | list):
        for key, value in template.items() if isinstance(template, dict) else enumerate(template):
            yield from places(value, (*at, key))
    elif isinstance(template, str) and template[:1] == "$":
        yield at, template[1:]
