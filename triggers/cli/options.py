"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from triggers.cli.output import fail, require_paths
from triggers.content import bundled
from triggers.content.errors import did_you_mean
from triggers.content.library import Library
from triggers.content.loader import load
from triggers.content.spell import Entry

Content = Annotated[
    list[Path] | None,
    typer.Option(
        "--content", "-c", metavar="PATH", help="A file or folder of more spells and features. May be repeated."
    ),
]
Explain = Annotated[
    bool, typer.Option("--explain", help="Show the chain of causes, and why each trigger that stayed silent did.")
]

ENCOUNTERS = Path(__file__).resolve().parent.parent / "encounters"
"""The fights that ship with the library."""


def load_content(paths: list[Path] | None) -> Library:
    """What `--content` names."""
    require_paths(paths or ())
    return load(*paths) if paths else Library()


def named_entries(name: str, own: Library) -> tuple[list[Entry], Path | None]:
    """The entries that an id or a path stands for, and the path if it is one."""
    wanted = name.casefold().replace(" ", "-")
    if wanted in own or bundled.is_meant(wanted):
        return [own.get(wanted) or bundled.entry(wanted)], None
    if wanted.replace("-", "").isalnum() and not Path(name).exists():
        fail(f'There is no spell or feature "{name}".{did_you_mean(wanted, [*own, *bundled.paths()])}')
    require_paths([Path(name)])
    return list(load(Path(name)).values()), Path(name)
