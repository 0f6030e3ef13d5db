"""Holding any part to what it declares about its own keys."""

from collections.abc import Iterator

from triggers.content.amounts import each
from triggers.content.diagnostics import Problem
from triggers.content.model import Part, Word
from triggers.content.scope import Scope, no_effect
from triggers.wording import listing


def check_declared(part: Part, scope: Scope) -> Iterator[Problem]:
    """The faults that follow from `one_of`, `only_with`, `voids`, `idle`, `distinct` and `of_one`."""
    held = part.__dict__
    if part.one_of and not any(_is_given(part, name) for name in part.one_of):
        assert isinstance(part, Word)
        yield Problem("incomplete", (), f'"{part.type}" needs {_keys(part, part.one_of)}.')
    for name, *needed in part.only_with:
        if _is_given(part, name) and not any(_is_given(part, other) for other in needed):
            yield no_effect(_key(part, name), f"it needs {_keys(part, needed)}")
    for name, *voided in part.voids:
        for other in (other for other in voided if _is_given(part, name) and _is_given(part, other)):
            yield no_effect(_key(part, other), f'"{_key(part, name)}" overrides it')
    for name, value in part.idle:
        if held[name] == value:
            yield no_effect(_key(part, name), f"{value} changes nothing")
    if part.distinct and getattr(part, "has_anchor", True):
        one, other = (role for name in part.distinct for role in each(held[name] or "target"))
        if scope.are_same(one, other) and "zone" not in (one, other):
            yield _of_one_creature(part, one, other)
    for name in part.of_one:
        if held[name] in scope.many and held[name] != "zone":
            message = f'Only the first "{held[name]}" of several counts here. Put this inside a step on each of them.'
            yield Problem("first-target-only", (_key(part, name),), message)
    for name in part.model_fields_set:
        if held.get(name) == [] and type(part).model_fields[name].default is None:
            yield Problem("no-effect", (_key(part, name),), "An empty list names nothing. List some, or leave it out.")


def _of_one_creature(part: Part, one: str, other: str) -> Problem:
    roles = f'"{one}" is named twice' if one == other else f'"{one}" and "{other}" are the same creature here'
    is_step = hasattr(part, "branches")
    result = "does nothing" if is_step else "always comes out the same way"
    return Problem("no-effect" if is_step else "constant-test", (), f"This {result}: {roles}. Name another role.")


def _is_given(part: Part, name: str) -> bool:
    value = part.__dict__[name]
    return value is not None and value is not False and value != type(part).model_fields[name].default


def _key(part: Part, name: str) -> str:
    return type(part).model_fields[name].alias or name


def _keys(part: Part, names: tuple[str, ...] | list[str]) -> str:
    return listing((f'"{_key(part, name)}"' for name in names), "or")
