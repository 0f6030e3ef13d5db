"""`triggers show` and `list`: what content does, and what there is."""

from pathlib import Path
from typing import Annotated

import typer

from triggers.cli.filters import Filters, effects_of
from triggers.cli.options import Content, load_content, named_content
from triggers.cli.output import say, say_table
from triggers.content import bundled
from triggers.content.creatures import StatBlock
from triggers.content.loader import load
from triggers.content.portrait import describe
from triggers.content.spell import Entry, Spell
from triggers.content.versions import completed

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
    entries = sorted((load() | own).values(), key=lambda entry: (entry.id in own, entry.kind != "spell", entry.id))
    names = sorted({*bundled.creature_paths(), *own.creatures}, key=lambda name: (name in own.creatures, name))
    blocks = [completed(own.creatures.get(name) or bundled.creature(name), own)[0] for name in names]
    wanted = Filters(level, edition, class_name, trigger, text).checked([*entries, *blocks]).match
    entry_rows = [(e.id, _kind(e), *_origin(e, e.id in own), _listens(e)) for e in filter(wanted, entries)]
    block_rows = [
        (b.id, _body(b), *_origin(b, b.id in own.creatures), b.challenge or "-") for b in filter(wanted, blocks)
    ]
    if entry_rows:
        say_table([(*_HEADS, "listens to"), *entry_rows])
    if entry_rows and block_rows:
        say("")
    if block_rows:
        say_table([(*_HEADS, "challenge"), *block_rows])
    if not (entry_rows or block_rows):
        say("No spell, feature or stat block matches.")


def _origin(file: Entry | StatBlock, is_own: bool) -> tuple[str, str, str]:
    is_whole = not file.omitted if isinstance(file, StatBlock) else file.is_whole
    return "yours" if is_own else "bundled", file.edition or "-", "whole" if is_whole else "partial"


def _body(block: StatBlock) -> str:
    return f"{block.size or 'medium'} {block.type or 'creature'}"


def _kind(entry: Entry) -> str:
    return "feature" if not isinstance(entry, Spell) else f"level {entry.level}" if entry.level else "cantrip"


def _listens(entry: Entry) -> str:
    return ", ".join(dict.fromkeys(effect.trigger.type for effect in effects_of(entry) if not effect.on_cast)) or "-"


def register(app: typer.Typer) -> None:
    app.command()(show)
    app.command("list")(list_entries)
