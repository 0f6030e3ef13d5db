"""`triggers import`."""

import json
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from triggers.cli.options import Format
from triggers.cli.output import fail, require_paths, say
from triggers.content.errors import printable

if TYPE_CHECKING:
    from triggers.importing.files import Outcome

_STYLES = {"full": "green", "partly": "yellow", "manual": "cyan", "skipped": "dim", "failed": "bold red"}
_MONSTER_STYLES = {"whole": "green", "partial": "yellow", "skipped": "dim", "failed": "bold red"}
_NOTE_WIDTH = 160
_REASONS = 10


_Force = Annotated[bool, typer.Option("--force", help="Overwrite existing files, but never an input.")]
_Report = Annotated[Format, typer.Option("--format", help="The form of the report.")]
_Folder = Annotated[Path, typer.Option("--out", help="The folder to write to. Each monster becomes ID.json there.")]


def aralia(
    paths: Annotated[list[Path], typer.Argument(help="Aralia spell files, or folders to search.")],
    out: Annotated[Path, typer.Option("--out", help="The folder to write to. Each file keeps its path below it.")],
    force: _Force = False,
    output: _Report = Format.TEXT,
) -> None:
    """Convert Aralia spell files, and report how much of each is automated."""
    from triggers.importing.aralia.batch import import_aralia

    _check(paths, out)
    _report(import_aralia(paths, out, force=force), "Aralia spell file", output, _print_spells)


def open5e(
    paths: Annotated[list[Path], typer.Argument(help="Folders of Open5e's data files, or saved replies of its API.")],
    out: _Folder,
    force: _Force = False,
    output: _Report = Format.TEXT,
) -> None:
    """Convert Open5e's monsters into stat blocks, and report what each lacks."""
    from triggers.importing.monsters.batch import import_open5e

    _check(paths, out)
    _report(import_open5e(paths, out, force=force), "Open5e monster", output, _print_monsters)


def database(
    paths: Annotated[list[Path], typer.Argument(help="Files of 5e-database monsters, or folders to search.")],
    out: _Folder,
    force: _Force = False,
    output: _Report = Format.TEXT,
) -> None:
    """Convert 5e-database's monsters into stat blocks, and report what each lacks."""
    from triggers.importing.monsters.batch import import_database

    _check(paths, out)
    _report(import_database(paths, out, force=force), "5e-database monster", output, _print_monsters)


def _check(paths: list[Path], out: Path) -> None:
    require_paths(paths)
    if out.exists() and not out.is_dir():
        fail(f"--out needs a folder, and {printable(str(out))} is a file.")


def _report(outcomes: list["Outcome"], sought: str, output: Format, show: Callable[[list["Outcome"]], None]) -> None:
    if all(outcome.status == "skipped" for outcome in outcomes):
        fail(f"There is no {sought} there to convert.")
    if output is Format.JSON:
        print(json.dumps([_as_json(outcome) for outcome in outcomes], indent=2))
    else:
        show(outcomes)
    raise typer.Exit(1 if any(outcome.status == "failed" for outcome in outcomes) else 0)


def _as_json(outcome: "Outcome") -> dict[str, object]:
    notes = {
        kind: [{"field": note.field, "text": note.text} for note in outcome.notes if note.kind == kind]
        for kind in ("assumed", "left")
    }
    written = outcome.output and str(outcome.output)
    names = {"source": str(outcome.source), "output": written, "id": outcome.id}
    return {**names, "status": outcome.status, **notes, "error": outcome.error}


def _print_one(outcome: "Outcome", title: object, styles: dict[str, str]) -> None:
    say(printable(f"{outcome.status:<8}{title}"), styles[outcome.status])
    for line in (f"{note.kind} {note.field}: {note.text}" for note in outcome.notes if note.kind != "outside"):
        say(printable(f"        {line if len(line) <= _NOTE_WIDTH else line[: _NOTE_WIDTH - 3] + '...'}"))
    if outcome.error:
        say(printable(f"        {outcome.error}"))


def _print_counts(outcomes: list["Outcome"], styles: dict[str, str]) -> None:
    counts = Counter(outcome.status for outcome in outcomes)
    flagged = sum(any(note.kind == "assumed" for note in outcome.notes) for outcome in outcomes)
    shown = [f"{counts[status]} {status}" for status in styles if counts[status] or status != "skipped"]
    say(f"{', '.join(shown)}; {flagged} with assumptions.", "bold")


def _print_spells(outcomes: list["Outcome"]) -> None:
    for outcome in outcomes:
        _print_one(outcome, outcome.source, _STYLES)
    _print_counts(outcomes, _STYLES)


def _print_monsters(outcomes: list["Outcome"]) -> None:
    # Failures come last, where they are seen.
    for outcome in sorted(outcomes, key=lambda outcome: outcome.status == "failed"):
        if outcome.status != "skipped":
            _print_one(outcome, outcome.id if outcome.output else outcome.source, _MONSTER_STYLES)
    left = (dict.fromkeys(note.text for note in outcome.notes if note.kind == "left") for outcome in outcomes)
    if reasons := Counter(text for texts in left for text in texts).most_common(_REASONS):
        say("The commonest reasons for being partial:", "bold")
        for text, count in reasons:
            say(printable(f"{count:>6}  {text}"))
    _print_counts(outcomes, _MONSTER_STYLES)


def register(app: typer.Typer) -> None:
    group = typer.Typer(no_args_is_help=True, help="Convert spells or monsters from another format.")
    group.command()(aralia)
    group.command()(open5e)
    group.command("5e-database")(database)
    app.add_typer(group, name="import")
