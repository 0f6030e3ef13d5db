"""`triggers show` and `list`: what content does, and what there is."""

from pathlib import Path
from typing import Annotated

import typer

from triggers.cli.options import Content, load_content
from triggers.cli.output import fail, require_paths, say
from triggers.content import bundled
from triggers.content.english import describe
from triggers.content.errors import did_you_mean, printable
from triggers.content.loader import load
from triggers.content.spell import Entry, Spell


def show(
    spell: Annotated[str, typer.Argument(help="The id of a spell or feature, or its file.")],
    content: Content = None,
) -> None:
    """Say in plain English what a spell or feature will do, going by its effects."""
    own, name = load_content(content), spell.casefold().replace(" ", "-")
    if name in own or bundled.is_meant(name):
        entries = [own.get(name) or bundled.entry(name)]
    elif name.replace("-", "").isalnum() and not Path(spell).exists():
        fail(f'There is no spell or feature "{spell}".{did_you_mean(name, [*own, *bundled.paths()])}')
    else:
        require_paths([Path(spell)])
        entries = list(load(Path(spell)).values())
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
    widths = [max(len(row[column]) for row in rows) for column in range(4)]
    for index, row in enumerate(rows):
        say(printable("  ".join(map(str.ljust, row, widths)).rstrip()), None if index else "bold")


def _kind(entry: Entry) -> str:
    return "feature" if not isinstance(entry, Spell) else f"level {entry.level}" if entry.level else "cantrip"


def _listens(entry: Entry) -> str:
    effects = (*getattr(entry, "offers", ()), *entry.effects)
    return ", ".join(dict.fromkeys(effect.trigger.type for effect in effects if not effect.on_cast)) or "-"


def register(app: typer.Typer) -> None:
    app.command()(show)
    app.command("list")(list_entries)
