"""The event log as JSON lines."""

import json
import os
from collections.abc import Iterable
from pathlib import Path

from pydantic import ValidationError

from triggers.content import limits
from triggers.content.diagnostics import ContentError, Diagnostic
from triggers.content.document import Document
from triggers.content.files import write_atomically
from triggers.engine.serialise import event_from_json, to_json
from triggers.events import Event


def write_log(events: Iterable[Event], path: str | os.PathLike[str]) -> None:
    """Write events to a file, one JSON object a line, atomically."""
    write_atomically(Path(path), "".join(json.dumps(to_json(event)) + "\n" for event in events))


def read_log(path: str | os.PathLike[str]) -> list[Event]:
    """The events that `write_log` wrote. Raises `ContentError`, naming the first line that is no event."""
    events = []
    for number, line in enumerate(Document.read_text(Path(path), limits.SAVE_BYTES).text.split("\n"), 1):
        if not line.strip() or line.lstrip().startswith("//"):
            continue
        try:
            events.append(event_from_json(Document.parse(line.strip().removesuffix(",")).data))
        except (ContentError, ValueError) as error:
            message = f"Each line must be one event, as `triggers run --log` writes them. {_cause(error)}"
            raise ContentError([Diagnostic(os.fspath(path), number, 1, "invalid-json", message)]) from None
    return events


def _cause(error: Exception) -> str:
    if isinstance(error, ValidationError):
        fault = error.errors()[0]
        return f'"{".".join(map(str, fault["loc"]))}": {fault["msg"]}.'
    return error.diagnostics[0].message if isinstance(error, ContentError) else f"{error}."
