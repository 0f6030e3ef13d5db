"""`triggers show` and `list`: what content does, and what there is."""

from pathlib import Path
from typing import Annotated

import typer

from triggers.cli.filters import Filters
from triggers.cli.options import Content, load_content, named_content
from triggers.cli.output import say, say_table
from triggers.content import catalog
from triggers.content.creatures import StatBlock
from triggers.content.portrait import describe
from triggers.content.spell import Entry, Spell

_HEADS = "id", "kind", "from", "edition", "rule"


def show(
    spell: Annotated[str, typer.Argument(help="The id of a spell, a feature or a stat block, or its file.")],
    content: Content = None,
) -> None:
    """Say in plain English what a spell, a feature or a stat block will do, going by its data."""
    own = load_content(content)
    found, library = named_content(spell, own)
    say("\n\n".join(describe(one, own | library) for one in found) or "There is no spell, feature or stat block there.")


def list_entries(
    paths: Annotated[list[Path] | None, typer.Argument(help="Files or folders of your own content.")] = None,
    content: Content = None,
    level: Annotated[int | None, typer.Option(min=0, max=9, help="Only spells of this level; 0 for cantrips.")] = None,
    edition: Annotated[str | None, typer.Option(help="Only files that follow this edition, or name none.")] = None,
    class_name: Annotated[str | None, typer.Option("--class", help="Only what this class has.")] = None,
    trigger: Annotated[str | None, typer.Option(help="Only what listens to this trigger.")] = None,
    text: Annotated[
        str | None, typer.Option(help="Only files with all these words in their id, name, description or tags.")
    ] = None,
) -> None:
    """List the bundled spells, features and stat blocks, and yours. A partial one omits some of its rule."""
    own = load_content([*(paths or ()), *(content or ())])
    files = sorted(catalog.everything(own), key=lambda one: (not one.is_bundled, one.file.kind != "spell"))
    wanted = list(filter(Filters(level, edition, class_name, trigger, text).checked(files).match, files))
    entry_rows = [(*_cells(one), ", ".join(one.listens_to) or "-") for one in wanted if one.file.kind != "creature"]
    block_rows = [(*_cells(one), one.file.challenge or "-") for one in wanted if isinstance(one.file, StatBlock)]
    if entry_rows:
        say_table([(*_HEADS, "listens to"), *entry_rows])
    if entry_rows and block_rows:
        say("")
    if block_rows:
        say_table([(*_HEADS, "challenge"), *block_rows])
    if not (entry_rows or block_rows):
        say("No spell, feature or stat block matches.")


def _cells(one: catalog.Listed) -> tuple[str, ...]:
    origin, rule = "bundled" if one.is_bundled else "yours", "whole" if one.is_whole else "partial"
    return one.file.id, _kind(one.file), origin, one.file.edition or "-", rule


def _kind(file: Entry | StatBlock) -> str:
    if isinstance(file, StatBlock):
        return f"{file.size or 'medium'} {file.type or 'creature'}"
    return "feature" if not isinstance(file, Spell) else f"level {file.level}" if file.level else "cantrip"


def register(app: typer.Typer) -> None:
    app.command()(show)
    app.command("list")(list_entries)
