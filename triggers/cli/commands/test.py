"""`triggers test`."""

from pathlib import Path
from textwrap import indent
from typing import Annotated

import typer

from triggers.cli.options import Content, load_content
from triggers.cli.output import fail, require_paths, say
from triggers.content.errors import printable
from triggers.content.library import Library
from triggers.content.spell import Feature, Spell
from triggers.scenarios.coverage import Coverage
from triggers.scenarios.runner import Outcome
from triggers.scenarios.suite import Suite
from triggers.wording import counted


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
    library = load_content(content)
    suite = Suite(library)
    cases = list(suite.find(paths))
    if not cases:
        fail('There is no scenario there. A scenario is an encounter file with "steps".')
    outcomes = []
    for case in cases:
        outcomes.append(outcome := suite.run(case, reload=reload))
        title = printable(f"{case.path}{case.suffix}{f': {outcome.name}' if outcome.name else ''}")
        if not outcome.passed:
            say(f"FAILED {title}", "bold red")
            say(indent(outcome.report, "  ") + "\n")
        elif verbose:
            say(f"passed {title}", "green")
    gaps = _report_coverage(suite, library, outcomes) if coverage else 0
    failed = sum(not outcome.passed for outcome in outcomes)
    say(f"{len(outcomes) - failed} passed, {failed} failed", "bold red" if failed or gaps else "bold green")
    raise typer.Exit(1 if failed or gaps else 0)


def _report_coverage(suite: Suite, library: Library, outcomes: list[Outcome]) -> int:
    found = [one.model for one in suite.beside if isinstance(one.model, Spell | Feature)]
    coverage = Coverage([*found, *library.values()], outcomes)
    for entry, index in coverage.gaps:
        say(f"NOT FIRED {entry.id}: effects[{index}] ({entry.effects[index].trigger.type})", "red")
    unread = [one for one in suite.beside if one.kind in ("spell", "feature") and one.model is None]
    for one in unread:
        say(f"NOT COVERED {one.errors[0]}", "red")
    total = sum(len(entry.effects) for entry in coverage.entries)
    say(f"coverage: {total - len(coverage.gaps)} of {total} effects fired, in {counted(len(coverage.entries), 'file')}")
    return len(coverage.gaps) + len(unread)


def register(app: typer.Typer) -> None:
    app.command()(test)
