"""`triggers test`."""

import json
from pathlib import Path
from textwrap import indent
from typing import Annotated

import typer

from triggers.cli.options import Content, load_content
from triggers.cli.output import fail, require_paths, say
from triggers.content import bundled
from triggers.content.errors import printable
from triggers.content.library import Library
from triggers.content.loader import Loader
from triggers.content.spell import Entry
from triggers.scenarios.coverage import unfired_effects
from triggers.scenarios.runner import Outcome, find_scenarios, run_scenario


def test(
    paths: Annotated[list[Path], typer.Argument(help="Scenario files, or folders to search.")],
    coverage: Annotated[
        bool, typer.Option("--coverage", help="Also fail if an effect of your content fires in no scenario.")
    ] = False,
    reload: Annotated[bool, typer.Option("--reload", help="Save and load the fight after each step.")] = False,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Name the scenarios that pass, too.")] = False,
    content: Content = None,
) -> None:
    """Run scenarios as tests.

    Coverage is of the spells and features in PATHS, in --content, or named by a scenario's "content".
    Where there are none, it is of the bundled ones that the scenarios' creatures have.
    """
    require_paths(paths)
    library, files = load_content(content), list(dict.fromkeys(find_scenarios(paths)))
    if not files:
        fail('There is no scenario there. A scenario is an encounter file with "steps".')
    outcomes = []
    for path in files:
        outcomes.append(outcome := run_scenario(path, content=library, reload=reload))
        title = printable(f"{path}: {outcome.name}" if outcome.name else str(path))
        if not outcome.passed:
            say(f"FAILED {title}", "bold red")
            say(indent(outcome.report, "  ") + "\n")
        elif verbose:
            say(f"passed {title}", "green")
    gaps = _report_coverage(paths, library, outcomes) if coverage else 0
    failed = sum(not outcome.passed for outcome in outcomes)
    say(f"{len(outcomes) - failed} passed, {failed} failed", "bold red" if failed or gaps else "bold green")
    raise typer.Exit(1 if failed or gaps else 0)


def _report_coverage(paths: list[Path], library: Library, outcomes: list[Outcome]) -> int:
    loader = Loader()
    found: list[Entry] = [entry for path in paths if path.is_dir() for entry, _, _ in loader.entries(path)]
    found += [*library.values(), *(entry for outcome in outcomes for entry in outcome.library.values())]
    found = found or [bundled.entry(name) for outcome in outcomes for name in outcome._known]
    entries = list({json.dumps(entry.to_json()): entry for entry in found}.values())
    gaps = unfired_effects(entries, outcomes)
    for entry, index in gaps:
        say(f"NOT FIRED {entry.id}: effects[{index}] ({entry.effects[index].trigger.type})", "red")
    total = sum(len(entry.effects) for entry in entries)
    say(f"coverage: {total - len(gaps)} of {total} effects fired, in {len(entries)} file{'s' * (len(entries) != 1)}")
    return len(gaps)


def register(app: typer.Typer) -> None:
    app.command()(test)
