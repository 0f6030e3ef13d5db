"""`triggers show` and `list`: what content does, and what there is."""

from pathlib import Path
from typing import Annotated

import typer

from triggers.cli.options import Content, load_content, named_entries
from triggers.cli.output import say, say_table
from triggers.content.english import describe
from triggers.content.loader import load
from triggers.content.spell import Entry, Spell


def show(
    spell: Annotated[str, typer.Argument(help="The id of a spell or feature, or its file.")],
    content: Content = None,
) -> None:
    """Say in plain English what a spell or feature will do, going by its effects."""
    entries, _ = named_entries(spell, load_content(content))
    say("\n\n".join(map(describe, entries)) or "There is no spell or feature there.")


def list_entries(
    paths: Annotated[list[Path] | None, typer.Argument(help="Files or folders of your own content.")] = None,
    content: Content = None,
) -> None:
    """List the bundled spells and features, and yours."""
    own = load_content([*(paths or ()), *(content or ())])
    entries = sorted((load() | own).values(), key=lambda entry: (entry.id in own, entry.kind != "spell", entry.id))
    rows = [("id", "kind", "from", "listens to")]
    rows += [(e.id, _kind(e), "yours" if e.id in own else "bundled", _listens(e)) for e in entries]
    say_table(rows)


def _kind(entry: Entry) -> str:
    return "feature" if not isinstance(entry, Spell) else f"level {entry.level}" if entry.level else "cantrip"


def _listens(entry: Entry) -> str:
    effects = (*getattr(entry, "offers", ()), *entry.effects)
    return ", ".join(dict.fromkeys(effect.trigger.type for effect in effects if not effect.on_cast)) or "-"


def register(app: typer.Typer) -> None:
    app.command()(show)
    app.command("list")(list_entries)
