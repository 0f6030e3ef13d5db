"""`triggers run`, `demo` and `replay`: a fight told in plain words."""

from pathlib import Path
from typing import Annotated

import typer

from triggers.cli.options import ENCOUNTERS, Content, Explain, load_content
from triggers.cli.output import fail, narrate, require_file, say
from triggers.content.diagnostics import ContentError
from triggers.content.errors import printable
from triggers.content.loader import Loader, Setup
from triggers.narration import Narrator, read_log, write_log
from triggers.scenarios.runner import play


def run(
    file: Annotated[Path, typer.Argument(help="A scenario file.")],
    explain: Explain = False,
    seed: Annotated[int, typer.Option(help="Seeds the dice that the steps do not list.")] = 0,
    log: Annotated[Path | None, typer.Option(help="Also write the events to this file, as JSON lines.")] = None,
    content: Content = None,
) -> None:
    """Play a scenario, and narrate it."""
    require_file(file)
    if log and not _may_replace(log):
        fail(f"{printable(str(log))} is there already, and is no event log. Name another file.")
    library = load_content(content)
    loader = Loader(library.vocabulary)
    setups = [loader.open(loaded, library) for loaded in loader.expect(file, "encounter")]
    if log and len(setups) > 1:
        fail("A log holds one fight, and this file is a list of several.")
    passed = [_tell(setup, explain, seed, log) for setup in setups]
    raise typer.Exit(0 if all(passed) else 1)


def _tell(setup: Setup, explain: bool, seed: int, log: Path | None) -> bool:
    outcome, narrator = play(setup, seed=seed), Narrator()
    say(printable(outcome.name), "bold")
    for step in outcome.steps:
        remark = setup.encounter.steps[step.number - 1].note if step.number else None
        if step.number:
            say(f"\n# {printable(remark)}" if remark else "", "dim")
            say(f"> {printable(step.command)}", "bold blue")
        narrate(narrator.tell(step.result.events, step.result.silences, explain=explain), "  ")
        if step.result.refusal and not step.faults:
            say(f"  Refused: {printable(step.result.refusal.message)}", "yellow")
        for fault in step.faults:
            say(f"  Step {step.number} failed: {printable(fault)}", "bold red")
    if log:
        write_log(outcome.events, log)
    if outcome.error:
        fail(outcome.error, 1)
    if not setup.encounter.steps:
        say('\nThis encounter has no "steps". Play it yourself with `triggers play`.')
    return outcome.passed


def _may_replace(log: Path) -> bool:
    try:
        if log.is_file():
            read_log(log)
    except ContentError:
        return False
    return True


def demo(explain: Explain = False) -> None:
    """Play a short bundled fight that shows four reactive spells and an opportunity attack."""
    run(ENCOUNTERS / "demo.json", explain)


def replay(
    file: Annotated[Path, typer.Argument(help="An event log, as `run --log` writes it.")],
    explain: Annotated[bool, typer.Option("--explain", help="Show every event under its cause.")] = False,
) -> None:
    """Narrate an event log again."""
    require_file(file)
    events = read_log(file)
    if not events:
        fail(f"{printable(str(file))} holds no events.", 1)
    narrate(Narrator().tell(events, explain=explain))


def register(app: typer.Typer) -> None:
    for command in run, demo, replay:
        app.command()(command)
