"""Fitting a JSON value to a model: normalise it, and put what is still wrong in an author's words."""

import copy
import json
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from triggers.content import limits
from triggers.content.diagnostics import Pointer, Problem
from triggers.content.errors import closest
from triggers.content.model import Choice, Word, find_in
from triggers.content.normalise import REMOVE, UNCHANGED, allowed_words, mend
from triggers.content.triggers.base import TRIGGERS, BaseTrigger
from triggers.content.vocabulary import Vocabulary
from triggers.content.words import PATTERNS
from triggers.wording import listing

M = TypeVar("M", bound=BaseModel)

_JSON_TYPES = {
    "bool_type": "true or false",
    "dict_type": "an object",
    "int_type": "a whole number",
    "list_type": "a list",
    "model_type": "an object",
    "string_type": "text in quotes",
    "tuple_type": "a list",
}
_BY_TYPE = ("unknown_arm", "unregistered")


def conform(model: type[M], data: Any, vocabulary: Vocabulary | None = None) -> tuple[M | None, list[Problem]]:
    """The value as a model, unless it has errors, and every problem with its shape."""
    notes: dict[Pointer, Problem] = {}
    mended: set[tuple[Pointer, str]] = set()
    original = data
    while True:
        try:
            return model.model_validate(data, context=vocabulary), list(notes.values())
        except ValidationError as failure:
            errors = failure.errors(include_url=False)
        if data is original:
            data = copy.deepcopy(data)
        # A mended `type` opens up what it guarded, so go round until nothing more can be mended.
        if not sum(_mend(data, error, notes, mended) for error in errors):
            return None, [*notes.values(), *_explain(model, errors)]


def _pointer(error: ErrorDetails) -> Pointer:
    loc = error["loc"]
    last = len(loc) - 1 if error["type"] == "extra_forbidden" else None
    pointer = tuple(part for i, part in enumerate(loc) if i == last or not _is_marker(part))
    return (*pointer, "type") if error["type"] in _BY_TYPE and isinstance(error["input"], dict) else pointer


def _is_marker(part: str | int) -> bool:
    return isinstance(part, str) and (part == "[key]" or (part.startswith("<") and part.endswith(">")))


def _mend(data: Any, error: ErrorDetails, notes: dict[Pointer, Problem], done: set[tuple[Pointer, str]]) -> bool:
    pointer = _pointer(error)
    if not pointer or (pointer, error["type"]) in done:
        return False
    *parents, name = pointer
    try:
        for part in parents:
            data = data[part]
        value = data[name]
    except (LookupError, TypeError):
        return False
    on_key = error["loc"][-1] == "[key]"
    old = name if on_key else value
    new = mend(error, old)
    if (
        new is UNCHANGED
        or (isinstance(new, str) and new == old)
        or (on_key and new in data)
        or (new is REMOVE and isinstance(data, list))
    ):
        return False
    done.add((pointer, error["type"]))
    if new is REMOVE:
        del data[name]
        message = f'Leave "{name}" out rather than setting it to null.'
    else:
        if on_key:
            data[new] = data.pop(name)
        else:
            data[name] = new
        message = f"{shown(old)} is read as {shown(new)}. Write it that way."
    notes.setdefault(pointer, Problem("not-canonical", pointer, message, on_key=on_key))
    return True


def shown(value: Any) -> str:
    """A value, briefly, for a message."""
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    if isinstance(value, int) and abs(value) > 10**40:
        return "a huge number"
    text = json.dumps(value, ensure_ascii=False, default=repr)
    return text if len(text) <= 60 else f"{text[:57]}..."


def _explain(model: type[BaseModel], errors: list[ErrorDetails]) -> list[Problem]:
    problems = [_problem(model, error) for error in errors[: limits.PROBLEMS]]
    if len(errors) > limits.PROBLEMS:
        problems.append(Problem("over-limit", (), f"There are {len(errors) - limits.PROBLEMS:,} more problems."))
    # A misspelt key is also a missing one: say it once.
    meant = {(*p.pointer[:-1], p.suggestion) for p in problems if p.code == "unknown-key"}
    return [p for p in problems if not (p.code == "missing-key" and p.pointer in meant)]


def _problem(model: type[BaseModel], error: ErrorDetails) -> Problem:
    kind, value, context = error["type"], error["input"], error.get("ctx", {})
    pointer = _pointer(error)
    keys = [part for part in pointer if isinstance(part, str)]
    on_key = error["loc"][-1:] == ("[key]",)
    name = "The file" if not keys else f'"{keys[-1]}"' if isinstance(pointer[-1], str) else f'Each of "{keys[-1]}"'
    name = f'A key of "{keys[-2]}"' if on_key and len(keys) > 1 else name

    def invalid(message: str, suggestion: str | None = None, code: str = "invalid-value") -> Problem:
        return Problem(code, pointer, message, suggestion, on_key)

    if kind in ("extra_forbidden", "missing"):
        return _key_problem(_model_at(model, error["loc"][:-1]), pointer, missing=kind == "missing")
    if kind in _BY_TYPE:
        return _type_problem(error, pointer)
    if kind in _JSON_TYPES:
        return invalid(f"{name} must be {_JSON_TYPES[kind]}, not {shown(value)}.", code="wrong-type")
    if kind == "literal_error":
        words = allowed_words(error)
        choices = listing(map(shown, words), "or") or context["expected"].lower()
        if keys[-1] == "of" and error["loc"][-1] == "<other>":
            choices += ', or a filter such as {"side": "enemy", "within": 30}'
        return invalid(f"{name} cannot be {shown(value)}: it takes {choices}.", closest(str(value), words))
    if kind == "string_pattern_mismatch":
        return invalid(f"{shown(value)} is not {PATTERNS.get(context['pattern'], 'in the right form')}.")
    if kind == "reserved_id":
        return invalid(f"{shown(value)} cannot be an id, because it is an answer to questions.")
    if kind == "less_than_equal" and keys[-1] == "formatVersion":
        message = f'"formatVersion" is {shown(value)}, and this release reads up to {limits.FORMAT_VERSION}.'
        return invalid(f"{message} Upgrade spell-triggers.", code="newer-format")
    if kind == "less_than_equal":
        code = "over-limit" if context["le"] >= limits.TARGETS else "invalid-value"
        return invalid(f"{name} can be at most {context['le']:,}, not {shown(value)}.", code=code)
    if kind == "greater_than_equal":
        return invalid(f"{name} must be at least {context['ge']:,}, not {shown(value)}.")
    if kind in ("too_long", "string_too_long"):
        return invalid(f"{name} is longer than the limit of {context['max_length']:,}.", code="over-limit")
    if kind in ("too_short", "string_too_short"):
        least = context["min_length"]
        return invalid(f"{name} cannot be empty." if least == 1 else f"{name} needs {least} entries.")
    return invalid(f"{error['ctx']['error']}." if kind == "value_error" else f"{name}: {error['msg']}.")


def _type_problem(error: ErrorDetails, pointer: Pointer) -> Problem:
    value, words = error["input"], allowed_words(error)
    family = error["ctx"].get("family")
    if not isinstance(value, dict):
        example = value if value in words else words[0]
        message = f'A {family} is an object such as {{"type": "{example}"}}, not {shown(value)}.'
        return Problem("wrong-type", pointer, message)
    if "type" not in value:
        if slip := closest("type", (str(key) for key, word in value.items() if isinstance(word, str))):
            return Problem("unknown-key", (*pointer[:-1], slip), f"Unknown key {shown(slip)}.", "type", True)
        return Problem("missing-key", pointer, f'This {family} needs a "type".')
    suggestion = closest(str(value["type"]), words)
    if family is None:
        message = f"{shown(value['type'])} is a host's own word, and this host has not registered it."
    else:
        message = f"There is no {family} of type {shown(value['type'])}."
        message += "" if suggestion else f" The types are {listing(words)}."
    return Problem("invalid-value", pointer, message, suggestion)


def _key_problem(model: type[BaseModel] | None, pointer: Pointer, *, missing: bool) -> Problem:
    key = str(pointer[-1])
    fields = {field.alias or name: field for name, field in model.model_fields.items()} if model else {}
    holder = f' in "{model.word()}"' if model and issubclass(model, Word) else ""
    if missing:
        meaning = f" {fields[key].description}" if key in fields and fields[key].description else ""
        return Problem("missing-key", pointer, f'"{key}" is missing{holder}.{meaning}')
    if model and issubclass(model, BaseTrigger):
        homes = [t.word() for t in TRIGGERS if key in (f.alias for f in t.model_fields.values())]
        if homes:
            where = f", only on {listing(homes)}" if len(homes) <= 5 else ""
            return Problem("unknown-key", pointer, f'"{key}" does not belong on {model.word()}{where}.', None, True)
    suggestion = closest(key, fields)
    known = f" The keys here are {listing(fields)}." if fields and not suggestion else ""
    return Problem("unknown-key", pointer, f"Unknown key {shown(key)}{holder}.{known}", suggestion, True)


def _model_at(root: type[BaseModel], loc: Pointer) -> type[BaseModel] | None:
    """The model that validated the object at `loc`."""
    annotation: Any = root
    for part in loc:
        if _is_marker(part):
            choice = find_in(annotation, lambda found: isinstance(found, Choice))
            annotation = choice.arms.get(part) if choice else None
        elif isinstance(part, str) and (model := find_in(annotation, _is_model)):
            model.model_rebuild()  # resolves the forward references of a model built only as a part
            field = next((f for name, f in model.model_fields.items() if (f.alias or name) == part), None)
            annotation = (*field.metadata, field.annotation) if field else annotation
    found: type[BaseModel] | None = find_in(annotation, _is_model)
    return found


def _is_model(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, BaseModel)
