"""The command line. Exit status: 0 for success, 1 for findings or failed tests, 2 for a wrong call."""

import io
import sys
from importlib import import_module
from typing import Annotated

import typer

from triggers.cli.output import fail, print_diagnostics
from triggers.content.diagnostics import ContentError
from triggers.content.errors import TriggersError

_MODULES = {
    "play": "play", "run": "run", "demo": "run", "replay": "run", "test": "test", "validate": "validate",
    "show": "library", "list": "library", "schema": "pack", "init": "pack", "import": "importing",
    "simulate": "simulate", "serve": "serve",
}  # fmt: skip
"""The module in `cli.commands` of each command."""


def build_app(command: str) -> typer.Typer:
    """The application, with only the module of the command that was called, or else with all of them."""
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(_root)
    for module in [_MODULES[command]] if command in _MODULES else dict.fromkeys(_MODULES.values()):
        import_module(f"triggers.cli.commands.{module}").register(app)
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"triggers {version('spell-triggers')}")
        raise typer.Exit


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
        build_app("".join(sys.argv[1:2]))(prog_name="triggers")
    except ContentError as error:
        print_diagnostics(error.diagnostics, errors=True)
        sys.exit(1)
    except TriggersError as error:
        fail(str(error), 1)
    except OSError as error:
        fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
