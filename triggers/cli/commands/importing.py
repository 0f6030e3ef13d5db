"""`triggers import`."""

import json
from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from triggers.cli.output import fail, require_paths, say
from triggers.content.errors import printable

if TYPE_CHECKING:
    from triggers.importing.batch import Outcome

_STYLES = {"full": "green", "partly": "yellow", "manual": "cyan", "skipped": "dim", "failed": "bold red"}
_NOTE_WIDTH = 160


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


def aralia(
    paths: Annotated[list[Path], typer.Argument(help="Aralia spell files, or folders to search.")],
    out: Annotated[Path, typer.Option("--out", help="The folder to write to. Each file keeps its path below it.")],
    force: Annotated[bool, typer.Option("--force", help="Overwrite existing files, but never an input.")] = False,
    output: Annotated[Format, typer.Option("--format", help="The form of the report.")] = Format.TEXT,
) -> None:
    """Convert Aralia spell files, and report how much of each is automated."""
    from triggers.importing.batch import import_aralia

    require_paths(paths)
    if out.exists() and not out.is_dir():
        fail(f"--out needs a folder, and {printable(str(out))} is a file.")
    outcomes = import_aralia(paths, out, force=force)
    if all(outcome.status == "skipped" for outcome in outcomes):
        fail("There is no Aralia spell file there to convert.")
    if output is Format.JSON:
        print(json.dumps([_as_json(outcome) for outcome in outcomes], indent=2))
    else:
        _print(outcomes)
    raise typer.Exit(1 if any(outcome.status == "failed" for outcome in outcomes) else 0)


def _as_json(outcome: "Outcome") -> dict[str, object]:
    notes = {
        kind: [{"field": note.field, "text": note.text} for note in outcome.notes if note.kind == kind]
        for kind in ("assumed", "left")
    }
    written = outcome.output and str(outcome.output)
    names = {"source": str(outcome.source), "output": written, "id": outcome.id}
    return {**names, "status": outcome.status, **notes, "error": outcome.error}


def _print(outcomes: list["Outcome"]) -> None:
    for outcome in outcomes:
        say(printable(f"{outcome.status:<8}{outcome.source}"), _STYLES[outcome.status])
        lines = [f"{note.kind} {note.field}: {note.text}" for note in outcome.notes]
        for line in lines:
            say(printable(f"        {line if len(line) <= _NOTE_WIDTH else line[: _NOTE_WIDTH - 3] + '...'}"))
        if outcome.error:
            say(printable(f"        {outcome.error}"))
    counts = Counter(outcome.status for outcome in outcomes)
    flagged = sum(any(note.kind == "assumed" for note in outcome.notes) for outcome in outcomes)
    shown = [f"{counts[status]} {status}" for status in _STYLES if counts[status] or status != "skipped"]
    say(f"{', '.join(shown)}; {flagged} with assumptions.", "bold")


def register(app: typer.Typer) -> None:
    group = typer.Typer(no_args_is_help=True, help="Convert spells from another format.")
    group.command()(aralia)
    app.add_typer(group, name="import")
