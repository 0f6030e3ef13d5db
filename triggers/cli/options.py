"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from triggers.cli.output import require_paths
from triggers.content.library import Library
from triggers.content.loader import load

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
