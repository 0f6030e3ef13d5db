"""What steps have in common."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from pydantic import Field

from triggers.content.model import Maybe, Word
from triggers.content.vocabulary import Extension, HostWord, Vocabulary
from triggers.content.words import Names, Who

if TYPE_CHECKING:
    from triggers.content.steps.branching import AnyStep


class Branch(NamedTuple):
    """Steps nested in a step: where they stand in the file, and when they run."""

    path: tuple[str | int, ...]
    label: str
    steps: Sequence["AnyStep"]


class BaseStep(Word):
    """What every step can tell about itself."""

    moments: ClassVar[tuple[str, ...]] = ()
    """For a step that changes the act being answered, the moments at which it can."""

    def phrase(self, names: Names) -> str:
        """What the step does, in plain words."""
        raise NotImplementedError

    def branches(self) -> Sequence[Branch]:
        """The steps nested in this one."""
        return ()

    def does(self) -> tuple[str, ...]:
        """What it does to the creature that it acts on: any of `harm`, `attack`, `damage` and `heal`."""
        return ()


class OnCreature(BaseStep):
    """A step that acts on a creature."""

    who: Maybe[Who] = Field(
        None,
        description="Whom it acts on: `target` if left out. `zone` is everyone in this casting's zone, "
        "who are then the `target` of any nested steps.",
    )

    def subject(self, names: Names) -> str:
        """Whom it acts on, in plain words."""
        return names[self.who or "target"]


class HostStep(HostWord, OnCreature):
    """A step that a host registered."""

    model_config = HostWord.model_config

    def does(self) -> tuple[str, ...]:
        return self._does

    @classmethod
    def table(cls, vocabulary: Vocabulary) -> dict[str, Extension]:
        return vocabulary.steps

    def phrase(self, names: Names) -> str:
        return f"the host carries out {self.type} on {self.subject(names)}"
