"""The command line. Exit status: 0 for success, 1 for findings or failed tests, 2 for a wrong call."""

import errno
import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from triggers.cli.output import fail, print_diagnostics, show_notices
from triggers.content.diagnostics import ContentError
from triggers.content.errors import TriggersError

_MODULES = {
    "play": "play", "run": "run", "demo": "run", "replay": "run", "test": "test", "validate": "validate",
    "show": "library", "list": "library", "schema": "pack", "init": "pack", "import": "importing",
    "try": "trial", "simulate": "simulate", "serve": "serve", "workbench": "workbench",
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
    for name in "stdin", "stdout", "stderr":
        if getattr(sys, name) is None:  # it was closed before we started
            setattr(sys, name, open(os.devnull, "r" if name == "stdin" else "w"))  # noqa: PTH123, SIM115
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    show_notices()
    try:
        try:
            build_app("".join(sys.argv[1:2]))(prog_name="triggers")
        finally:
            sys.stdout.flush()
    except ContentError as error:
        print_diagnostics(error.diagnostics, errors=True)
        sys.exit(1)
    except TriggersError as error:
        fail(str(error), 1)
    except OSError as error:
        _stop_writing()
        # Windows reports a pipe whose reader has gone as an invalid argument.
        if isinstance(error, BrokenPipeError) or (error.errno == errno.EINVAL and not error.filename):
            sys.exit(1)
        fail(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")


def _stop_writing() -> None:
    """Drop what standard output could not take, or Python would try again as it exits, and complain."""
    try:
        sys.stdout.flush()
    except OSError:
        sys.stdout = io.StringIO()
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
