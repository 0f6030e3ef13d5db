"""`triggers play`: a fight in the terminal, against the computer."""

import random
from pathlib import Path
from typing import Annotated

import typer

from triggers.cli.encounters import encounter_file, list_encounters
from triggers.cli.options import ENCOUNTERS, Content, load_content
from triggers.cli.output import fail
from triggers.content.errors import printable
from triggers.engine import Refusal


def play(
    file: Annotated[
        Path | None,
        typer.Argument(
            help="An encounter, a scenario, a saved fight, or a bundled encounter's name. Without one, `skirmish`."
        ),
    ] = None,
    sides: Annotated[
        list[str] | None,
        typer.Option(
            "--as",
            metavar="NAME",
            help="A creature or team that you play, or `all`. May be repeated. Without it, the first creature's team.",
        ),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Seeds the dice. Without it, a save keeps its own.")] = None,
    content: Content = None,
    listing: Annotated[bool, typer.Option("--list", help="Name the bundled encounters instead.")] = False,
) -> None:
    """Play a fight against the computer."""
    from triggers.cli.play.game import Game
    from triggers.cli.play.loop import Loop

    if listing:
        list_encounters()
        return
    file = encounter_file(file) if file else ENCOUNTERS / "skirmish.json"
    library, dice = load_content(content), random.randrange(100_000) if seed is None else seed
    game = Game.open(file, library, dice, reseed=seed is not None)
    if content and game.resumed:
        fail("A saved fight holds its own content. Leave out --content.")
    try:
        game.take_sides(sides or game.sides)
    except Refusal as refusal:
        fail(printable(refusal.message))
    Loop(game, library, dice).run()


def register(app: typer.Typer) -> None:
    app.command()(play)
