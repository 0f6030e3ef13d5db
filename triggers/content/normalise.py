"""Mending values that people write in another form than the canonical one.

The strict model says what it wanted and where, so no second description of the formats is needed.
"""

import re
from typing import Any

from pydantic_core import ErrorDetails

from triggers.content import dice, words

UNCHANGED: Any = object()
REMOVE: Any = object()


def allowed_words(error: ErrorDetails) -> list[str]:
    """The words that would have been accepted, if the error is about a closed set."""
    context = error.get("ctx", {})
    if error["type"] == "literal_error":
        return re.findall(r"'([^']*)'", context["expected"])
    return str(context.get("words", "")).split()


def mend(error: ErrorDetails, value: Any) -> Any:
    """The canonical form of a rejected value, or `UNCHANGED` if it has none that is certain."""
    kind = error["type"]
    if value is None:
        return REMOVE if kind != "extra_forbidden" else UNCHANGED
    if isinstance(value, float) and value.is_integer() and kind in ("int_type", "string_type"):
        return int(value)
    if kind == "string_type" and type(value) is int:
        return str(value)
    if not isinstance(value, str):
        return UNCHANGED
    text = value.strip()
    if kind == "int_type" and re.fullmatch(r"[-+]?[0-9]{1,12}(\.0)?", text):
        return int(text.removesuffix(".0"))
    if text.lower() in ("true", "false") and (kind == "bool_type" or "False" in error["msg"]):
        return text.lower() == "true"
    if kind == "string_pattern_mismatch":
        return _fit_pattern(text, error["ctx"]["pattern"])
    squeezed = _squeeze(text)
    return next((word for word in allowed_words(error) if _squeeze(word) == squeezed != ""), UNCHANGED)


def _squeeze(word: str) -> str:
    return re.sub(r"[\s_-]", "", word.lower())


def _fit_pattern(text: str, pattern: str) -> Any:
    if pattern in (dice.PATTERN, dice.ROLLED_PATTERN):
        text = dice.tidy(text)
    elif pattern != words.HOSTS_ID_PATTERN:
        text = text.upper() if pattern == words.SQUARE_PATTERN else text.lower()
    return text if re.fullmatch(pattern, text) else UNCHANGED
