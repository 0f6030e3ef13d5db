"""Options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from triggers.cli.output import fail, require_paths
from triggers.content import bundled, catalog
from triggers.content.creatures import StatBlock
from triggers.content.errors import did_you_mean
from triggers.content.library import Library
from triggers.content.loader import load
from triggers.content.spell import Entry

Content = Annotated[
    list[Path] | None,
    typer.Option(
        "--content",
        "-c",
        metavar="PATH",
        help="A file or folder of more spells, features and stat blocks. May be repeated.",
    ),
]
Explain = Annotated[
    bool, typer.Option("--explain", help="Show the chain of causes, and why each trigger that stayed silent did.")
]

ENCOUNTERS = Path(__file__).resolve().parent.parent / "encounters"
"""The fights that ship with the library."""


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


def load_content(paths: list[Path] | None) -> Library:
    """What `--content` names."""
    require_paths(paths or ())
    return load(*paths) if paths else Library()


def named_content(name: str, own: Library) -> tuple[list[Entry | StatBlock], Library]:
    """What an id or a path stands for, and for a path, all that as a library."""
    wanted = name.casefold().replace(" ", "-")
    found: list[Entry | StatBlock] = []
    if wanted in own or bundled.is_meant(wanted):
        found.append(own.get(wanted) or bundled.entry(wanted))
    if (wanted in own.creatures or not Path(name).exists()) and (block := own._stat_block(wanted)):
        found.append(block)
    if found:
        return found, Library()
    if wanted.replace("-", "").isalnum() and not Path(name).exists():
        fail(f'There is no spell, feature or stat block "{name}".{did_you_mean(wanted, catalog.ids(own))}')
    require_paths([Path(name)])
    library = load(Path(name))
    return [*library.values(), *library.creatures.values()], library
