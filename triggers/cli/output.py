"""Writing to the terminal. Users' text always goes out as text: never as markup, never as control codes."""

import locale
import logging
import os
import re
import shlex
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn, TextIO

from triggers.content.diagnostics import Diagnostic
from triggers.content.errors import printable

if TYPE_CHECKING:
    from rich.console import Console

    from triggers.narration import Line

TONES = {
    "turn": "bold underline",
    "act": "bold",
    "roll": "cyan",
    "spell": "magenta",
    "good": "green",
    "bad": "red",
    "ask": "yellow",
    "detail": "dim",
    "silence": "dim italic",
}
_EXCERPT = 120


@cache
def console(errors: bool = False) -> "Console":
    """Rich's console for standard output, or standard error."""
    from rich.console import Console  # importing Rich takes longer than validating a hundred files

    return Console(stderr=errors, markup=False, highlight=False, emoji=False, soft_wrap=True)


def shows_unicode(stream: TextIO) -> bool:
    """Whether arrows can be shown. In the C locale Python writes UTF-8, though the terminal may not read it."""
    if "utf" not in (getattr(stream, "encoding", None) or "").lower():
        return False
    chosen = os.name == "nt" or "PYTHONIOENCODING" in os.environ
    return chosen or not stream.isatty() or "utf" in locale.getencoding().lower()


def say(text: str = "", style: str | None = None, *, errors: bool = False) -> None:
    """Print lines of text, in a style where there is a terminal to show it."""
    stream = sys.stderr if errors else sys.stdout
    text = "\n".join(map(printable, text.split("\n")))
    if not shows_unicode(stream):
        text = text.replace("→", "->")
    if style and (stream.isatty() or os.environ.get("FORCE_COLOR")):
        console(errors).print(text, style=style)
    else:
        print(text, file=stream)


def shell_line(*words: object) -> str:
    """A command to paste into a shell. Of quotes, `cmd` and PowerShell share only the double ones."""
    if sys.platform != "win32":
        return shlex.join(map(str, words))
    texts = (str(word).replace('"', '""') for word in words)
    return " ".join(text if re.fullmatch(r"[\w.:/\\-]+", text) else f'"{text}"' for text in texts)


def say_table(rows: Sequence[Sequence[str]]) -> None:
    """Print rows in columns, the first as their heading."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for index, row in enumerate(rows):
        say(printable("  ".join(map(str.ljust, row, widths)).rstrip()), None if index else "bold")


class _Notices(logging.Handler):
    """Prints what was skipped or guessed at while files were read, each thing once."""

    def __init__(self) -> None:
        super().__init__()
        self.said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (text := record.getMessage()) not in self.said:
            self.said.add(text)
            say(text, "yellow", errors=True)


def show_notices() -> None:
    """Have every command say what it skips or guesses at."""
    logging.getLogger("triggers.content").handlers = [_Notices()]


def narrate(lines: Iterable["Line"], indent: str = "") -> None:
    """Print narration, colored by tone."""
    for line in lines:
        say(f"{indent}{line}", TONES.get(line.tone))


def fail(message: str, status: int = 2) -> NoReturn:
    """Say what is wrong, and exit."""
    say(f"error: {message}", "red", errors=True)
    sys.exit(status)


def require_paths(paths: Iterable[Path]) -> None:
    """Exit, as for a wrong call, unless every path exists."""
    for path in paths:
        if not os.path.lexists(path):
            fail(f"There is no file or folder {printable(str(path))}.")


def require_file(path: Path) -> None:
    """Exit, as for a wrong call, unless a path exists and is no folder."""
    require_paths([path])
    if path.is_dir():
        fail(f"{printable(str(path))} is a folder. Name a file in it.")


def print_diagnostics(diagnostics: Iterable[Diagnostic], *, errors: bool = False) -> None:
    """Print each problem, and its line of the file with a marker under the value."""
    for found in diagnostics:
        style = "red" if found.severity == "error" else "yellow"
        say(str(found), f"bold {style}", errors=errors)
        if found.source:
            excerpt, marker = _excerpt(found)
            say(f"{found.line:>5} | {excerpt}", errors=errors)
            say(f"      | {marker}", style, errors=errors)


def _excerpt(found: Diagnostic) -> tuple[str, str]:
    source, at = found.source.replace("\t", " "), found.column - 1
    start = 0 if at < _EXCERPT - 30 else at - 40
    lead, tail = "..." if start else "", "..." if len(source) > start + _EXCERPT else ""
    before, value = printable(source[start:at]), printable(source[at : min(at + found.length, start + _EXCERPT)])
    if not before.isascii() or not value.isascii():
        from rich.cells import cell_len

        before, value = " " * cell_len(before), " " * cell_len(value)
    return f"{lead}{source[start : start + _EXCERPT]}{tail}", " " * len(lead + before) + "^" * max(len(value), 1)
