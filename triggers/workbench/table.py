"""A fight that is played from its record. The page keeps the record, so a fight outlasts both page and server."""

from collections.abc import Hashable, Iterator

from pydantic import BaseModel, Field

from triggers import Combat, ContentError, Result, SeededDice, TriggersError, events
from triggers.workbench.board import board
from triggers.workbench.encounters import self_contained
from triggers.workbench.errors import Fault, Json
from triggers.workbench.sources import library_of, source
from triggers.workbench.timeline import Timeline

Rolls = dict[str, list[int]]


class Step(BaseModel):
    """A command, and the faces that it rolled. The first step of a record is the opening, with no command."""

    do: str = ""
    rolls: Rolls = {}
    refused: bool = False
    """Whether it is meant to be."""
    auto: bool = False
    """Whether the computer chose it."""


class Record(BaseModel):
    """All that it takes to play a fight again."""

    setup: Json
    content: dict[str, str] = {}
    """The texts of the pack's files, as they were when it began."""
    seed: str = "1"
    by_hand: bool = Field(default=False, alias="byHand")
    steps: list[Step] = []


class _Dice:
    """Shows a step's recorded faces. Past those it rolls by the seed and the step, or has the player asked."""

    def __init__(self, seed: str, number: int, rolls: Rolls, asks: bool) -> None:
        self.load(seed, number, rolls, asks)

    def load(self, seed: str, number: int, rolls: Rolls, asks: bool) -> None:
        self._script = {die: list(faces) for die, faces in rolls.items()}
        self._seeded = None if asks else SeededDice(f"{seed}/{number}")
        self.shown: Rolls = {}
        self.last = ""

    def roll(self, sides: int, roller: Hashable, /) -> int | None:
        die = self.last = f"d{sides}"
        if self._script.get(die):
            face = self._script[die].pop(0)
        elif self._seeded is None:
            return None
        else:
            face = self._seeded.roll(sides)
        self.shown.setdefault(die, []).append(face)
        return face


class Table:
    """A fight, with the steps that have been played. `steps` ends where the record could not be followed."""

    def __init__(self, record: Record) -> None:
        self.record = record
        opening, *self.ahead = record.steps or [Step()]
        files = [source(path, text) for path, text in record.content.items()]
        self._dice = _Dice(record.seed, 0, opening.rolls, record.by_hand and not self.ahead)
        try:
            setup = self_contained(record.setup)
            self.combat = Combat(setup, content=library_of(files), dice=self._dice, explain=True)
        except ContentError as error:
            broken = (f"{one.path} has an error: {one.error}" for one in files if one.error)
            raise Fault(" ".join([*(found.text for found in error.diagnostics[:3]), *broken])) from None
        self._timeline = Timeline({creature.id: creature.name for creature in self.combat.creatures})
        self.steps: list[Step] = []
        self.told: list[Json] = []
        self.notes = [f"{one.path} has an error, and is left out of this fight." for one in files if one.error]
        self._keep(opening, self.combat.opening)

    @classmethod
    def replayed(cls, record: Record) -> "Table":
        """The table after as much of a record as can be played."""
        table = cls(record)
        try:
            for _ in table.replay():
                pass
        except TriggersError as error:
            # The fight took back the whole command, earlier answers included, so those are played again.
            ahead, notes = table.ahead, [*table.notes, f"The replay stopped at step {len(table.steps)}. {error}"]
            table = cls.replayed(table.recorded())
            table.ahead, table.notes = ahead, notes
        return table

    def replay(self) -> Iterator[Result]:
        """Play the steps that lie ahead, up to one that is now refused."""
        while self.ahead:
            step = self.ahead[0]
            if step.do.startswith("answer") and not (self.combat.question or step.refused):
                self.notes.append(f'"{step.do}" was left out: that question is no longer asked.')
                del self.ahead[0]
                continue
            result = self.do(step, is_live=len(self.ahead) == 1)
            if result.refusal and not step.refused:
                self.notes.append(f'The replay stopped before "{step.do}". {result.refusal.message}')
                return
            del self.ahead[0]
            yield result

    def do(self, step: Step, *, is_live: bool = True) -> Result:
        """Play a step, and keep it unless it is refused by surprise."""
        self._dice.load(self.record.seed, len(self.steps), step.rolls, self.record.by_hand and is_live)
        result = self.combat.do(step.do)
        if step.refused or not result.refusal:
            self._keep(step, result)
        return result

    @property
    def is_rolling(self) -> bool:
        """Whether it waits for a die's face."""
        return self.combat.question is not None and self.combat.question.kind == "roll"

    def with_face(self, face: int) -> "Table":
        """The table once the die that is asked for shows a face. It is a roll of the last step, and no step itself."""
        record = self.recorded()
        record.steps[-1].rolls.setdefault(self._die, []).append(face)
        return Table.replayed(record)

    def recorded(self, count: int | None = None) -> Record:
        """The record of what has been played, or of its first steps."""
        return self.record.model_copy(update={"steps": [step.model_copy(deep=True) for step in self.steps[:count]]})

    def board_at(self, number: int, event: int | None) -> Json:
        """The board as an event of some step happened, or with none named, after that step."""
        other, boards = Table(self.recorded(number + 1)), list[Json]()

        def watch(_: object, **sent: events.Event) -> None:
            if sent["event"].id == event:
                boards.append(board(other.combat))

        other.combat.signals.on_event.connect(watch)
        for _ in other.replay():
            pass
        return boards[0] if boards else board(other.combat)

    def _keep(self, step: Step, result: Result) -> None:
        kept, self._die = step.model_copy(update={"rolls": self._dice.shown}), self._dice.last
        self.steps.append(kept)
        refusal = result.refusal and result.refusal.message
        self.told.append(kept.model_dump() | {"rows": self._timeline.rows(result), "refusal": refusal})
