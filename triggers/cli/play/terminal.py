"""Reading lines from a keyboard or a pipe, and writing lines of several colors."""

import sys
import textwrap
from collections.abc import Callable, Iterable, Sequence

from rich.text import Text

from triggers.cli.output import console, say
from triggers.content.errors import printable

Completer = Callable[[str], Iterable[str]]
"""Given the line up to the word being typed, the words that could come next."""


def styled(text: str, style: str = "") -> Text:
    """A piece of a line. Whatever the text holds, it stays text."""
    return Text.assemble((printable(text), style))


def write(text: str, style: str | None = None, depth: int = 0) -> None:
    """Print one line of text. A terminal would break a long one inside a word, so it is wrapped for it."""
    indent = "  " * depth
    text = indent + printable(text)
    if sys.stdout.isatty():
        width = max(console().width - 1, len(indent) + 20)
        text = textwrap.fill(text, width, subsequent_indent=f"{indent}    ", break_on_hyphens=False)
    say(text, style)


def paint(lines: Iterable[Text]) -> None:
    """Print lines, in color where there is a terminal to show it."""
    for line in lines:
        line.rstrip()
        console().print(line)


class Keyboard:
    """The player's lines, with history and completion where Python has `readline`."""

    def __init__(self) -> None:
        self._held: str | None = None
        self._completer: Completer = lambda _: ()
        self._is_terminal = sys.stdin.isatty()
        if self._is_terminal:
            self._use_readline()

    def read(self, prompt: str, completer: Completer) -> str:
        """The next line. Raises `EOFError` when there are no more."""
        if self._held is not None:
            line, self._held = self._held, None
            return line
        self._completer = completer
        line = input(printable(prompt)).lstrip("\ufeff").strip()
        if not self._is_terminal:
            say(line, "bold")  # so that a transcript reads as the screen would
        return line

    def choose(self, question: str, answers: Sequence[str]) -> str:
        """One of `answers`, which may be cut short. Anything else means no, and is the next command."""
        line = self.read(f"{question} [{'/'.join(answers)}] ", lambda _: answers)
        chosen = next((answer for answer in answers if line and answer.startswith(line.casefold())), None)
        if chosen is None and line:
            self._held = line
        return chosen or "no"

    def _use_readline(self) -> None:
        try:
            import readline
        except ImportError:
            return
        matches: list[str] = []

        def complete(word: str, index: int) -> str | None:
            if index == 0:
                words = self._completer(readline.get_line_buffer()[: readline.get_begidx()])
                fitting = (w for w in dict.fromkeys(words) if w.casefold().startswith(word.casefold()))
                matches[:] = [w if w.endswith("/") else f"{w} " for w in fitting if w.isprintable()]
            return matches[index] if index < len(matches) else None

        readline.set_completer(complete)
        readline.set_completer_delims(" /")
        if "libedit" in (readline.__doc__ or ""):
            readline.parse_and_bind("bind ^I rl_complete")
        else:
            readline.parse_and_bind("tab: complete")
            readline.parse_and_bind("set show-all-if-ambiguous on")
