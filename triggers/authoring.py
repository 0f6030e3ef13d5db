"""What an editor of content needs besides `load` and `validate`. What this module exports is public."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from triggers.content import bundled, limits
from triggers.content.conditions.base import CONDITIONS
from triggers.content.diagnostics import Diagnostic
from triggers.content.document import Document
from triggers.content.files import compact_json, write_atomically
from triggers.content.folders import json_files
from triggers.content.kinds import kind_of
from triggers.content.steps.base import STEPS
from triggers.content.triggers.base import TRIGGERS

__all__ = [
    "bundled_files", "compact_json", "examples", "json_files", "kind_of", "parse", "read_text", "write_atomically",
]  # fmt: skip


def read_text(path: Path) -> str:
    """A file's text, in whichever encoding it was saved. Raises `ContentError`."""
    return Document.read_text(path, limits.FILE_BYTES, quiet=True).text


def parse(text: str) -> tuple[Any, list[Diagnostic]]:
    """The JSON in a text, read as a file is, and what is amiss in its spelling. Raises `ContentError`."""
    document = Document.parse(text)
    return document.data, document.unaccepted()


def bundled_files() -> list[Path]:
    """The files of the bundled spells, features, stat blocks and encounters."""
    encounters = json_files(Path(__file__).with_name("encounters"))
    return [*bundled.paths().values(), *bundled.creature_paths().values(), *encounters]


def examples() -> dict[str, dict[str, Any]]:
    """For `trigger`, `condition` and `step`, an example of each word."""
    families: dict[str, Iterable[Any]] = {"trigger": TRIGGERS, "condition": CONDITIONS, "step": STEPS}
    return {name: {word.word(): json.loads(word.example) for word in family} for name, family in families.items()}
