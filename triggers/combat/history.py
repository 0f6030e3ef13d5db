"""What is kept of a command: enough to take it back, and to play it again up to its open question."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from triggers.commands import Command
from triggers.engine import Checkpoint, DiceError, DiceSource, SeededDice
from triggers.events import Event
from triggers.world import Creature

UNDO_DEPTH = 1_000

Face = tuple[int, int | None]
"""A die's size, and what it showed. `None` means that a player was asked to roll it."""

GivenAnswer = tuple[str, int | None]
"""An answer, and its slot."""


@dataclass(slots=True)
class Record:
    """How to take one command back. With no command, it is the opening of the fight."""

    command: Command | None
    before: Checkpoint
    logged: int
    """How long the event log was."""
    dice_state: int | None
    answers: tuple[GivenAnswer, ...] = ()
    faces: Sequence[Face] = ()
    earlier: Sequence[Event] = ()
    """The events of its own act, if another had to follow that."""


class Replay(NamedTuple):
    """How to bring a command to its open question. A generator cannot be copied or saved, but this can."""

    command: Command | None
    answers: Sequence[GivenAnswer]
    faces: Sequence[Face]
    dice_state: int | None
    question: str
    digest: str | None = None
    """Of the fight at that question. The first release's saves have none."""


class TableDice:
    """The fight's dice, which keep the faces of the command in progress and can show them again."""

    __slots__ = ("faces", "replaying", "source")

    def __init__(self, source: DiceSource) -> None:
        self.source = source
        self.faces: list[Face] = []
        self.replaying: list[Face] | None = None

    @property
    def state(self) -> int | None:
        """The state of seeded dice. A host's own dice have none that we could keep or rewind."""
        return self.source.state if isinstance(self.source, SeededDice) else None

    @state.setter
    def state(self, state: int | None) -> None:
        if state is not None and isinstance(self.source, SeededDice):
            self.source.state = state

    @classmethod
    def seeded(cls, state: int) -> "TableDice":
        """Seeded dice in a given state."""
        source = SeededDice.__new__(SeededDice)
        source.state = state
        return cls(source)

    def roll(self, sides: int, roller: Creature, /) -> int | None:
        if self.replaying is None:
            face = self.source.roll(sides, roller)
        elif self.replaying and self.replaying[0][0] == sides:
            face = self.replaying.pop(0)[1]
        else:
            raise DiceError("The saved dice do not fit.")
        self.faces.append((sides, face))
        return face
