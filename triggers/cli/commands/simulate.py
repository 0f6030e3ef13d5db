"""`triggers simulate`: many fights, and their statistics."""

import json
import pkgutil
import sys
import time
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from triggers.cli.encounters import encounter_file
from triggers.cli.options import Content, Explain, load_content
from triggers.cli.output import fail, narrate, require_paths, say
from triggers.combat.combat import Combat
from triggers.content.errors import printable
from triggers.content.loader import Setup
from triggers.engine import to_json
from triggers.narration import Narrator

if TYPE_CHECKING:
    from triggers.simulation.tactics import Tactics


class Format(StrEnum):
    TEXT = "text"
    ASCII = "ascii"
    JSON = "json"


def simulate(
    encounter: Annotated[
        Path, typer.Argument(help="An encounter file, whose steps are not played, or a bundled encounter's name.")
    ],
    fights: Annotated[int, typer.Option("--fights", "-n", min=2, max=10**9, help="How many fights.")] = 1_000,
    seed: Annotated[int, typer.Option(help="The first fight's seed. The others count up from it.")] = 0,
    compare: Annotated[
        Path | None,
        typer.Option(help="Another version to play on the same seeds: a spell, feature, folder or encounter."),
    ] = None,
    content: Content = None,
    max_rounds: Annotated[int, typer.Option(min=1, help="A fight that lasts longer is a draw.")] = 50,
    tactics: Annotated[
        str | None, typer.Option(metavar="MODULE:FUNCTION", help="Your own tactics. This runs that module's code.")
    ] = None,
    workers: Annotated[int | None, typer.Option(min=1, help="How many processes; by default, one a core.")] = None,
    dask: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on the Dask cluster there.")] = None,
    output: Annotated[Format, typer.Option("--format", help="`ascii` is text with no block characters.")] = Format.TEXT,
    replay: Annotated[int | None, typer.Option(metavar="SEED", help="Narrate that one fight instead.")] = None,
    explain: Explain = False,
) -> None:
    """Play an encounter many times, and report who wins and what each spell did."""
    from triggers import simulation
    from triggers.simulation.versions import load_versions

    encounter = encounter_file(encounter)
    require_paths([compare] if compare else [])
    if workers is not None and dask is not None:
        fail("Give --workers or --dask, not both.")
    if explain and replay is None:
        fail("--explain needs one fight to explain: add --replay SEED.")
    if replay is not None and output is Format.JSON:
        fail("--replay narrates a fight, and has no JSON format.")
    library, player = load_content(content), simulation.simple_tactics if tactics is None else _import(tactics)
    if replay is not None:
        for lead, setup in zip(("", "\nCompared: "), load_versions(encounter, library, compare), strict=False):
            say(f"{lead}{printable(setup.encounter.name)}, seed {replay}", "bold")
            _replay(setup, replay, player, max_rounds, explain)
        return
    try:
        with _Progress(fights) as progress:
            report = simulation.simulate(
                encounter, fights=fights, seed=seed, content=library, compare=compare, tactics=player,
                max_rounds=max_rounds, workers=workers, executor=dask, progress=progress.show,
            )  # fmt: skip
    except simulation.SimulationError as error:
        fail(str(error) if error.seed is None else f"{error}\nAdd --replay {error.seed} to watch that fight.", 1)
    except KeyboardInterrupt:
        say("Interrupted.", errors=True)
        raise typer.Exit(130) from None
    if output is Format.JSON:
        print(json.dumps(to_json(report), indent=2))
        return
    from triggers.simulation import tables

    plain = output is Format.ASCII or "utf" not in (sys.stdout.encoding or "").lower()
    say(tables.render(report, tables.ASCII if plain else tables.BLOCKS))


def _import(name: str) -> "Tactics":
    if not all(name.partition(":")):
        fail(f'--tactics needs a module and a function, as in my_tactics:choose, not "{name}".')
    sys.path.append(str(Path.cwd()))
    try:
        found: Tactics = pkgutil.resolve_name(name)
    except Exception as error:  # importing runs the user's code, which may raise anything
        fail(f'The tactics "{name}" cannot be loaded: {type(error).__name__}: {error}')
    if not callable(found):
        fail(f'The tactics "{name}" are not a function.')
    return found


def _replay(setup: Setup, seed: int, tactics: "Tactics", max_rounds: int, explain: bool) -> None:
    from triggers.simulation.fights import naming_the_fight, outcome, play_out

    narrator = Narrator()
    with naming_the_fight(seed):
        combat = Combat(setup, seed=seed, explain=explain)
    narrate(narrator.tell(combat.opening.events, combat.opening.silences, explain=explain), "  ")
    played = play_out(combat, tactics, max_rounds=max_rounds)
    while True:
        with naming_the_fight(seed):  # not around the printing: a closed pipe is no fault of the fight's
            step = next(played, None)
        if step is None:
            break
        say(f"> {printable(str(step[0]))}", "bold blue")
        narrate(narrator.tell(step[1].events, step[1].silences, explain=explain), "  ")
    winner, rounds = outcome(combat, max_rounds)
    say(f"{'Drawn' if winner is None else f'Won by {printable(winner)}'} in round {rounds}.", "bold")


class _Progress:
    """Tells standard error how far a long run is: one line that is redrawn on a terminal, or else a line at times."""

    def __init__(self, total: int) -> None:
        self._total, self._live, self._drawn = total, sys.stderr.isatty(), 0
        self._start = time.monotonic()
        self._due = self._start + (1 if self._live else 3)

    def show(self, done: int) -> None:
        now = time.monotonic()
        if now < self._due or done == self._total:
            return
        self._due = now + (0.1 if self._live else 10)
        left = (now - self._start) * (self._total - done) / done
        text = f"{done:,} of {self._total:,} fights ({done / self._total:.0%}), about {left:,.0f} s left"
        if self._live:
            self._draw(text)
        else:
            say(text, errors=True)

    def _draw(self, text: str) -> None:
        print(f"\r{text:{self._drawn}}\r", end="", file=sys.stderr, flush=True)
        self._drawn = len(text)

    def __enter__(self) -> "_Progress":
        return self

    def __exit__(self, *_: object) -> None:
        if self._drawn:
            self._draw("")


def register(app: typer.Typer) -> None:
    app.command()(simulate)
