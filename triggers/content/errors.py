"""The root of the library's exceptions, and the helpers that every message shares."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

_UNSAFE = re.compile("[\\x00-\\x1f\\x7f-\\x9f\\u2028-\\u202e\\u2066-\\u2069\\ud800-\\udfff]")
"""Control codes, line separators, what reorders text, and what cannot be encoded."""
_CI_COMMAND = re.compile(r"^(\s*):(?=:)|#(?=#(?:vso)?\[)")
"""The first character of what a CI runner would obey: `::` at the start of a line, or `##[` anywhere."""


class TriggersError(Exception):
    """Base of every error that this library raises on purpose."""


def closest(word: str, known: Iterable[str], likeness: float = 0.65) -> str | None:
    """The known word that `word` is most likely a slip for."""
    by_fold = {name.casefold(): name for name in known}
    matches = get_close_matches(word.casefold()[:80], by_fold, n=1, cutoff=likeness)
    parts = set(word.casefold().split("_"))
    matches = matches or [name for name in by_fold if len(parts) > 1 and parts < set(name.split("_"))]
    return by_fold[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing when no known word is close."""
    return suggesting(closest(word, known))


def suggesting(match: str | None) -> str:
    """The sentence that offers a word already found, or nothing if there is none."""
    return f' Did you mean "{match}"?' if match else ""


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text cannot drive a terminal or a CI runner, or start a line."""
    text = _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)
    return _CI_COMMAND.sub(lambda match: f"{match[1] or ''}\\x{ord(match[0][-1]):x}", text)
