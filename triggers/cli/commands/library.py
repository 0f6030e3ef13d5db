"""`triggers show` and `list`: what content does, and what there is."""

from pathlib import Path
from typing import Annotated

import typer

from triggers.cli.options import Content, load_content, named_content
from triggers.cli.output import say, say_table
from triggers.content import bundled
from triggers.content.creatures import StatBlock
from triggers.content.loader import load
from triggers.content.portrait import describe
from triggers.content.spell import Entry, Spell
from triggers.content.versions import completed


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
) -> None:
    """List the bundled spells, features and stat blocks, and yours."""
    own = load_content([*(paths or ()), *(content or ())])
    entries = sorted((load() | own).values(), key=lambda entry: (entry.id in own, entry.kind != "spell", entry.id))
    rows = [("id", "kind", "from", "listens to")]
    rows += [(e.id, _kind(e), "yours" if e.id in own else "bundled", _listens(e)) for e in entries]
    say_table(rows)
    names = sorted({*bundled.creature_paths(), *own.creatures}, key=lambda name: (name in own.creatures, name))
    blocks = [completed(own.creatures.get(name) or bundled.creature(name), own)[0] for name in names]
    say("")
    rows = [("id", "kind", "from", "challenge")]
    say_table(
        rows + [(b.id, _body(b), "yours" if b.id in own.creatures else "bundled", b.challenge or "-") for b in blocks]
    )


def _body(block: StatBlock) -> str:
    return f"{block.size or 'medium'} {block.type or 'creature'}"


def _kind(entry: Entry) -> str:
    return "feature" if not isinstance(entry, Spell) else f"level {entry.level}" if entry.level else "cantrip"


def _listens(entry: Entry) -> str:
    effects = (*getattr(entry, "offers", ()), *entry.effects)
    return ", ".join(dict.fromkeys(effect.trigger.type for effect in effects if not effect.on_cast)) or "-"


def register(app: typer.Typer) -> None:
    app.command()(show)
    app.command("list")(list_entries)
