"""A feature's parameters: wherever its file has `"$name"`, the value of that parameter stands."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from triggers.content.diagnostics import Pointer, Problem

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


def without_echoes(problems: Sequence[Problem], data: Any) -> list[Problem]:
    """A misspelt `parameters` is one mistake, and not one more at each place that it leaves unfilled."""
    features = [one.pointer[:-1] for one in problems if one.code == "unknown-key" and one.suggestion == "parameters"]
    unfilled = {at for feature in features for at, _ in places(data) if at[: len(feature)] == feature}
    return [problem for problem in problems if problem.pointer not in unfilled]
