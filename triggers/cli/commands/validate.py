"""`triggers validate`."""

import gc
import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from triggers.cli.options import Content, load_content
from triggers.cli.output import fail, print_diagnostics, require_paths, say
from triggers.content.diagnostics import WARNINGS, Diagnostic
from triggers.content.errors import did_you_mean, printable
from triggers.content.validation import validate_schemas
from triggers.scenarios.validation import validate as validate_all
from triggers.wording import counted


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    GITHUB = "github"


def validate(
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Files, or folders to search. Each folder is one pack.")
    ] = None,
    output: Annotated[Format, typer.Option("--format", help="github writes workflow annotations.")] = Format.TEXT,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    ignore: Annotated[
        list[str] | None, typer.Option(metavar="CODE", help="The code of a warning to switch off. May be repeated.")
    ] = None,
    schema_only: Annotated[
        bool, typer.Option("--schema-only", help="Only run jsonschema, on the files as they are.")
    ] = False,
    content: Content = None,
    or_here: Annotated[
        bool, typer.Option("--or-here", help="With no PATHS, check this folder, as the hook does.")
    ] = False,
) -> None:
    """Check spells, features, encounters and settings."""
    if not (paths or or_here):
        fail("Name the files or folders to check.")
    require_paths(paths := paths or [Path()])
    codes = [code.strip() for given in ignore or () for code in given.split(",")]
    for code in (code for code in codes if code not in WARNINGS):
        fail(f'"{code}" is not the code of a warning, so it cannot be switched off.{did_you_mean(code, WARNINGS)}')
    # Every document is kept until the end, so looking for garbage among them would only take time.
    gc.disable()
    report = validate_schemas(paths) if schema_only else validate_all(*paths, content=load_content(content))
    if not (report.files or or_here):
        fail("There is no JSON file there to check.")
    found = [diagnostic for diagnostic in report.diagnostics if diagnostic.code not in codes]
    errors = sum(diagnostic.severity == "error" for diagnostic in found)
    if output is Format.JSON:
        print(json.dumps([_as_json(diagnostic) for diagnostic in found], indent=2))
    else:
        if output is Format.GITHUB:
            print(*map(_annotation, found), sep="\n", end="\n" if found else "")
        else:
            print_diagnostics(found)
        counts = f"{counted(errors, 'error')}, {counted(len(found) - errors, 'warning')}"
        say(f"Checked {counted(report.files, 'file')}: {counts}.", "bold")
    raise typer.Exit(1 if errors or (strict and found) else 0)


def _as_json(found: Diagnostic) -> dict[str, object]:
    keys = "path", "line", "column", "severity", "code", "message", "suggestion", "pointer"
    return {key: getattr(found, key) for key in keys}


def _annotation(found: Diagnostic) -> str:
    def escape(text: str, specials: str) -> str:
        return printable("".join(f"%{ord(char):02X}" if char in specials else char for char in text))

    path = escape(found.path, "%\r\n:,")
    place = f"file={path},line={found.line},col={found.column},endColumn={found.column + found.length}"
    return f"::{found.severity} {place},title={found.code}::" + escape(found.text, "%\r\n")


def register(app: typer.Typer) -> None:
    app.command()(validate)
