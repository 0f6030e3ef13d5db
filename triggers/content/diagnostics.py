"""What is wrong with a file: the codes, and a problem with its place."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from triggers.content.errors import TriggersError, printable, suggesting

Pointer = tuple[str | int, ...]
Severity = Literal["error", "warning"]

ERRORS = {
    "unreadable": "The file cannot be opened or decoded.",
    "invalid-json": "The text is not JSON, even allowing for comments and trailing commas.",
    "over-limit": "The file, or a value in it, is past one of the stated limits.",
    "unknown-kind": "The JSON is not a spell, feature, stat block, encounter or settings file.",
    "aralia-format": "The file is an Aralia spell, which must be converted first.",
    "newer-format": "The file was written for a newer release.",
    "duplicate-key": "An object has the same key twice.",
    "unknown-key": "A key means nothing where it stands.",
    "missing-key": "A required key is missing.",
    "wrong-type": "A value is of the wrong JSON type.",
    "invalid-value": "A value is not one of those allowed.",
    "schema": "The raw file does not match the JSON Schema. Only `--schema-only` reports it.",
    "duplicate-id": "Two things that must differ have the same id.",
    "unknown-reference": "Something is named but does not exist, such as a spell, stat block, weapon, counter or file.",
    "never-fires": "A trigger can never fire, such as a reactive one on an instantaneous spell.",
    "misplaced": "A step, condition or key makes no sense where it stands, such as `cancel` after the fact.",
    "no-such-role": "A role is used where there is no such creature.",
    "missing-who": "A step must say whom it acts on.",
    "incomplete": "A step or condition lacks all of the keys that would give it a meaning.",
    "sustain-conflict": "Two effects name different sustain costs.",
    "bad-square": "A square, or part of a body, is off the map, blocked, or taken by another creature.",
    "damaged-save": "A saved game is not whole, or contradicts itself. Only loading reports it.",
    "bad-step": "A scenario step has a command or an `expect` key that means nothing.",
}
WARNINGS = {
    "not-canonical": "The file loads, but is not written as the schema describes.",
    "not-content": "A file or folder looks meant to be read, and was skipped.",
    "unused-settings": "No encounter beside a settings file names it in `rules`.",
    "other-edition": "Under the 2024 rules, a creature knows a spell that has a 2024 version.",
    "no-effect": "A key or a step does nothing where it stands.",
    "cannot-fire": "A trigger's keys, or the rest of the file, keep it from ever firing.",
    "constant-test": "A condition always comes out the same way.",
    "wrong-timing": "A step or condition comes too early or too late for the act that it seems meant for.",
    "damage-apart": "Damage on a hit is an instance of its own, and does not double on a critical.",
    "ends-for-all": "What befalls one of several targets ends the spell for all.",
    "shared-counter": "A counter that all the targets share decides what befalls one of them.",
    "first-target-only": "Only the first of several creatures counts here.",
    "still-targeted": "A step goes on to act on a target that was just released.",
    "tests-owner": "A condition about the `target` tests the owner, who is the one attacking.",
    "unclear-default": "A key is left out, and its default may not be what is meant. Writing it out settles it.",
    "bonus-overlap": "Two bonuses of one file can meet, and only the larger counts.",
    "no-reach": "Nothing limits how far off the creature that is acted on may be.",
    "unreachable-step": "A step stands after the spell has ended.",
    "self-trigger": "An effect can set itself off.",
    "only-prose": "An effect does nothing but tell the referee something, or nothing at all.",
    "never-offered": "A reaction spell has no `castOn`, so no one is ever offered it.",
    "ends-at-once": "Something lasting is given by a spell or feature that is over at once.",
    "unclear-who": "A step or condition does not say `who`, so it is about the target, and not the one in focus.",
    "harms-owner": "A step that answers an attack harms the owner, who is the `target` there.",
    "never-scales": "Dice grow with a slot, and none is spent.",
    "unread-counter": "A counter is never tested, so it limits nothing.",
    "unknown-flag": "A flag is read that no file in sight sets.",
    "unread-flag": "A flag is set that neither the engine nor any file in sight reads.",
    "unknown-tag": "A tag is tested for that nothing in sight has.",
    "not-fired": "An effect fires in no scenario. Only `test --coverage` reports it.",
}


if TYPE_CHECKING:
    WarningCode = str
else:
    WarningCode = Literal[tuple(WARNINGS)]


def notify(found: "Diagnostic") -> None:
    """Say that something was skipped or guessed at, where no report will: in the log `triggers.content`."""
    logging.getLogger("triggers.content").warning("%s", found)


class Problem(NamedTuple):
    """A fault in a document, placed by the path to its value."""

    code: str
    pointer: Pointer
    message: str
    suggestion: str | None = None
    on_key: bool = False

    def under(self, *prefix: str | int) -> "Problem":
        """The same problem, as seen from a document that holds this one at `prefix`."""
        return self._replace(pointer=(*prefix, *self.pointer))


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One problem, with its place in a file. Lines and columns count from 1."""

    path: str
    line: int
    column: int
    code: str
    message: str
    suggestion: str | None = None
    pointer: str = ""
    """The JSON Pointer of the offending value."""
    source: str = ""
    """The line of the file that it stands on."""
    length: int = 1
    """How many characters of that line it covers."""

    @property
    def severity(self) -> Severity:
        """Whether it stops the file from loading."""
        return "warning" if self.code in WARNINGS else "error"

    @property
    def text(self) -> str:
        """The message with its suggestion."""
        return self.message + suggesting(self.suggestion)

    def __str__(self) -> str:
        # Content given as a dict has no lines, so its place is the pointer.
        where = f"{self.path}:{self.line}:{self.column}" if self.line else f"{self.path}#{self.pointer}"
        return printable(f"{where}: {self.severity}[{self.code}] {self.text}")


class ContentError(TriggersError):
    """Content could not be loaded. `diagnostics` holds every error that was found."""

    def __init__(self, diagnostics: Sequence[Diagnostic]) -> None:
        super().__init__(diagnostics)
        self.diagnostics = tuple(diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))
