"""What steps have in common."""

from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar, NamedTuple

from pydantic import Field
from typing_extensions import TypeAliasType

from triggers.content.diagnostics import Problem
from triggers.content.model import Family, Maybe, Word
from triggers.content.scope import Scope
from triggers.content.triggers.base import TRIGGERS
from triggers.content.vocabulary import Extension, HostWord, Vocabulary
from triggers.content.words import Names, Who
from triggers.wording import listing

STEPS: Family["BaseStep"] = Family("step")


class Branch(NamedTuple):
    """Steps nested in a step: where they stand in the file, and when they run."""

    path: tuple[str | int, ...]
    label: str
    steps: Sequence["BaseStep"]


class BaseStep(Word):
    """What every step declares about itself. The checks, `show` and previews follow from this."""

    family = STEPS

    changes: ClassVar[str | None] = None
    """For a step that changes the act being answered, the kind of change, which its trigger must allow."""
    sets_off: ClassVar[str | None] = None
    """The act that it makes, as `BaseTrigger.answers` names them."""
    keeps_books: ClassVar[bool] = False
    """Whether it changes only castings and flags, with no roll or question."""
    is_exhaustive: ClassVar[bool] = False
    """Whether one of its branches always runs."""
    needs_casting: ClassVar[bool] = False
    """Whether it acts on the casting itself, which must not be over."""

    def phrase(self, names: Names) -> str:
        """What the step does, in plain words."""
        raise NotImplementedError

    def branches(self) -> Sequence[Branch]:
        """The steps nested in this one."""
        return ()

    def inside(self, scope: Scope) -> Scope:
        """What the steps nested in this one can count on."""
        return scope

    def does(self) -> tuple[str, ...]:
        """What it does to the creature that it acts on: any of `harm`, `attack`, `damage` and `heal`."""
        return ()

    def is_certain(self) -> bool:
        """Whether a preview can run it."""
        return self.keeps_books

    def always_ends(self) -> bool:
        """Whether it ends the spell however it turns out."""
        return self.is_exhaustive and all(any(s.always_ends() for s in branch.steps) for branch in self.branches())

    def problems(self, scope: Scope) -> Iterator[Problem]:
        if self.needs_casting and scope.has_ended:
            yield Problem(
                "misplaced", ("type",), f'"{self.word()}" cannot work on {scope.label}: that is over by then.'
            )
        if self.changes and self.changes not in scope.allows:
            fits = (t.word() for t in TRIGGERS if self.changes in t.allows)
            late = self.changes in scope.allowed_earlier
            cause = 'the act is over by then. Add "timing": "before"' if late else f"it needs {listing(fits, 'or')}"
            yield Problem("misplaced", ("type",), f'"{self.word()}" cannot work on {scope.label}: {cause}.')


Step = TypeAliasType("Step", Annotated[BaseStep, STEPS.choice])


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

    def inside(self, scope: Scope) -> Scope:
        return scope._replace(has_target=True) if self.who == "zone" else scope

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.who is not None:
            return
        this = f"this {self.type}"
        if scope.must_say_who:
            message = f'Say "who" {this} acts on, such as "actor": on this trigger it is not obvious.'
            yield Problem("missing-who", (), message)
        elif not scope.has_target:
            yield Problem("missing-who", (), 'A spell with only a zone has no target. Say "who", such as "zone".')
        elif scope.under_filter:
            message = f'{this.capitalize()} acts on the target, not on the creature that the filter matched. Say "who".'
            yield Problem("unclear-who", (), message)
        elif "harm" in self.does() and "attack" in scope.answers and scope.targets_owner:
            message = f'{this.capitalize()} acts on the owner, who is the target here. Say "who", such as "recipient".'
            yield Problem("harms-owner", (), message)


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


def walk(nested: Sequence[BaseStep]) -> Iterator[BaseStep]:
    """Every step, however deep."""
    for step in nested:
        yield step
        for branch in step.branches():
            yield from walk(branch.steps)
