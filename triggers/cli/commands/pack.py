"""`triggers schema` and `init`: what a content pack starts from."""

import os
from pathlib import Path
from typing import Annotated

import typer

from triggers.cli.output import fail, say, shell_line
from triggers.content import bundled
from triggers.content.files import write_atomically
from triggers.content.kinds import MODELS
from triggers.wording import listing

_TEMPLATE = Path(__file__).resolve().parent.parent / "template"
_STARTERS = {
    "spells/frost-tether.json": "spell.json",
    "scenarios/frost-tether.json": "scenario.json",
    ".github/workflows/content.yml": "workflow.yml",
}


def _schemas() -> dict[str, Path]:
    return {
        path.name.removesuffix(".schema.json"): path
        for path in sorted(bundled.data_folder("schemas").glob("*.schema.json"))
    }


def schema(
    kind: Annotated[str | None, typer.Argument(help="spell (the default), feature, encounter, combat, ...")] = None,
    out: Annotated[Path | None, typer.Option(help="Write it into this folder; with no KIND, write them all.")] = None,
) -> None:
    """Print a JSON Schema, or write the schemas to a folder."""
    schemas = _schemas()
    kind = {"settings": "combat", "scenario": "encounter"}.get(kind or "", kind)
    if kind is not None and kind not in schemas:
        fail(f'There is no schema "{kind}". There is {listing(schemas)}.')
    if out is None:
        print(schemas[kind or "spell"].read_text("utf-8"), end="")
    else:
        _write({out / schemas[name].name: schemas[name] for name in ([kind] if kind else schemas)})


def init(folder: Annotated[Path, typer.Argument(help="Where to make the pack.")]) -> None:
    """Start a content pack: a spell, its scenario, the schemas that they link to, and a CI workflow."""
    files = {folder / name: _TEMPLATE / starter for name, starter in _STARTERS.items()}
    files |= {folder / "schemas" / path.name: path for name, path in _schemas().items() if name in MODELS}
    if taken := [path for path in files if os.path.lexists(path)]:
        fail(f"{taken[0]} is already there. Nothing was written.")
    _write(files)
    there = shell_line(folder)
    say(f"\nNext:\n  triggers validate {there}\n  triggers test {there} --coverage")


def _write(files: dict[Path, Path]) -> None:
    for path, source in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, source.read_text("utf-8"))
        say(f"wrote {path}")


def register(app: typer.Typer) -> None:
    app.command()(schema)
    app.command()(init)
