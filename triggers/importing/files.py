"""What every importer does with files: find them, read them, write without harm, and say what became of each."""

import os
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from triggers.content.diagnostics import ContentError, Diagnostic, notify
from triggers.content.document import Document
from triggers.content.errors import TriggersError
from triggers.content.files import write_atomically
from triggers.content.folders import scan
from triggers.importing.common import Note

_FILE_BYTES = 64_000_000


class NotConvertible(TriggersError):
    """A source cannot be read, or lacks what every spell or monster needs."""


@dataclass
class Outcome:
    """What became of one spell or monster. Any importer's status may be `skipped` or `failed`."""

    source: Path
    status: str
    output: Path | None = None
    id: str | None = None
    notes: list[Note] = field(default_factory=list)
    error: str | None = None


def inputs(path: Path) -> Iterator[Path]:
    """A file, or the JSON files below a folder."""
    for found, skipped in scan(path):
        if skipped:
            notify(Diagnostic(str(found), 1, 1, "not-content", f"Skipped. {skipped}"))
        else:
            yield found


def read(source: Path) -> Any:
    """The JSON in a file, or `NotConvertible` with the place of its first fault."""
    try:
        document = Document.read(source, _FILE_BYTES)
        if document.errors:
            raise ContentError(document.errors)
    except ContentError as error:
        first = error.diagnostics[0]
        place = f"Line {first.line}, column {first.column}: " if first.line else ""
        raise NotConvertible(place + first.message) from None
    return _whole(document.data)


def _whole(data: Any) -> Any:
    """The same data with `5` for each `5.0`, which is how some tools write every number."""
    if isinstance(data, dict):
        return {key: _whole(value) for key, value in data.items()}
    if isinstance(data, list):
        return [*map(_whole, data)]
    return int(data) if isinstance(data, float) and data.is_integer() and abs(data) < 1e15 else data


def free_id(wanted: str, taken: Container[str]) -> str:
    """An id, with a number after it if it is taken."""
    found, number = wanted, 1
    while found in taken:
        number += 1
        found = f"{wanted}-{number}"
    return found


def write(target: Path, text: str, out: Path, sources: Container[str], force: bool) -> str | None:
    """Write a file below `out`, or say why not. `sources` are the real paths of the inputs."""
    real = os.path.realpath(target)
    if real in sources:
        return f"{target} is one of the inputs, and is never overwritten."
    if os.path.lexists(target) and not force:
        return f"{target} exists. Use --force to overwrite it."
    if not Path(real).is_relative_to(os.path.realpath(out)):
        return f"{target} leads by a link out of {out}, and is not written."
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(target, text)
    except OSError as error:
        return f"Cannot write {target}: {error.strerror}."
    return None
