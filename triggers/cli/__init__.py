"""The command line. Exit status: 0 for success, 1 for findings or failed tests, 2 for a wrong call."""

import io
import pkgutil
import sys
from importlib import import_module
from typing import Annotated

import typer

from triggers.cli import commands
from triggers.cli.output import fail, print_diagnostics
from triggers.content.diagnostics import ContentError
from triggers.content.errors import TriggersError

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for _module in pkgutil.iter_modules(commands.__path__):
    import_module(f"{commands.__name__}.{_module.name}").register(app)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"triggers {version('spell-triggers')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Reactive spells as data that is checked, runs, and explains itself."""


def main() -> None:
    """Run the command line. No fault of a user's ends in a traceback."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="triggers")
    except ContentError as error:
        print_diagnostics(error.diagnostics, errors=True)
        sys.exit(1)
    except TriggersError as error:
        fail(str(error), 1)
    except OSError as error:
        fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
