"""What steps have in common."""

from collections.abc import Collection, Iterator, Sequence
from typing import Annotated, ClassVar, NamedTuple

from pydantic import Field
from typing_extensions import TypeAliasType

from triggers.content.diagnostics import Problem
from triggers.content.model import Family, Maybe, Word
from triggers.content.parts import reads
from triggers.content.scope import Scope, no_effect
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
    is_shared: bool = False
    """Whether they are a routine, whose path starts at the top of the file."""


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
    writes: ClassVar[tuple[str, ...]] = ()
    """What it can change: `health`, `conditions`, `flags`, `counters`, `choices`, `places`, `economy`, `casting`, or
    the `damage` being answered."""
    is_transparent: ClassVar[bool] = False
    """Whether its steps stand as if in its place: their damage joins a hit, and is halved by a save."""
    only_branches: ClassVar[bool] = False
    """Whether it is good for nothing but running its branches."""

    def phrase(self, names: Names) -> str:
        """What the step does, in plain words."""
        raise NotImplementedError

    def branches(self) -> Sequence[Branch]:
        """The steps nested in this one."""
        return ()

    def inside(self, scope: Scope, branch: Branch) -> Scope:
        """What the steps of one of its branches can count on."""
        return scope

    def remark(self, scope: Scope) -> str:
        """What `show` adds to its phrase, because of where it stands."""
        return ""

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
        if self.only_branches and not any(branch.steps for branch in self.branches()):
            yield Problem("no-effect", ("type",), f'Nothing comes of this "{self.word()}": it has no steps to run.')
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

    needs_it_up: ClassVar[bool] = False
    """Whether it passes over a creature that is down."""
    who: Maybe[Who] = Field(
        None,
        description="Whom it acts on: `target` if left out. `zone` is everyone in this casting's zone, "
        "who are then the `target` of any nested steps.",
    )

    def subject(self, names: Names) -> str:
        """Whom it acts on, in plain words."""
        return names[self.who or "target"]

    def inside(self, scope: Scope, branch: Branch) -> Scope:
        role = self.who or "target"
        if role == "zone":
            return scope.with_target("zone")
        if scope.are_same(role, "target"):
            return scope._replace(is_for_some=scope.file.has_many_targets)
        return scope if role == "owner" else scope._replace(focus=role)

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        this, role = f"this {self.type}", self.who or "target"
        if (
            self.needs_it_up
            and scope.answers & {"drop", "death"}
            and scope.stage == "after"
            and scope.are_same(role, "actor")
        ):
            yield no_effect("type", 'that creature is down by now. Name another with "who", or add "timing": "before"')
        if self.who == "target" and scope.owner_acts and "harm" in self.does():
            message = 'The "target" here is the owner. Say "recipient" for its victim, or else "owner".'
            yield Problem("harms-owner", ("who",), message)
        if self.who is not None:
            return
        if scope.must_say_who:
            likely = "owner" if scope.answers & {"drop", "death"} else "actor"
            message = f'Say "who" {this} acts on, such as "{likely}": on this trigger it is not obvious.'
            yield Problem("missing-who", (), message)
        elif not scope.has_target:
            yield Problem("missing-who", (), 'A spell with only a zone has no target. Say "who", such as "zone".')
        elif scope.focus:
            message = f'{this.capitalize()} acts on the target, not on the "{scope.focus}". Say "who".'
            yield Problem("unclear-who", (), message)
        elif (
            "harm" in self.does()
            and scope.are_same("target", "owner")
            and (scope.owner_acts or "attack" in scope.answers)
        ):
            message = f'{this.capitalize()} acts on the owner, who is the target here. Say "who", such as "recipient".'
            yield Problem("harms-owner", (), message)


class HostStep(HostWord, OnCreature):
    """A step that a host registered."""

    model_config = HostWord.model_config
    writes = ("health", "conditions", "flags", "places", "economy")

    def does(self) -> tuple[str, ...]:
        return self._does

    @classmethod
    def table(cls, vocabulary: Vocabulary) -> dict[str, Extension]:
        return vocabulary.steps

    def phrase(self, names: Names) -> str:
        return f"the host carries out {self.type} on {self.subject(names)}"


def at_top(nested: Sequence[BaseStep]) -> Iterator[BaseStep]:
    """The steps of a list, and those that stand as if they were in it."""
    for step in nested:
        yield step
        for branch in step.branches() if step.is_transparent else ():
            yield from at_top(branch.steps)


def before_the_end(nested: Sequence[BaseStep], ends: bool = False) -> Iterator[BaseStep]:
    """The steps, however deep, after which a list is sure to end the spell."""
    for step in reversed(nested):
        if ends:
            yield step
        for branch in step.branches():
            yield from before_the_end(branch.steps, ends)
        ends = ends or step.always_ends()


def walk(nested: Sequence[BaseStep]) -> Iterator[BaseStep]:
    """Every step, however deep."""
    for step in nested:
        yield step
        for branch in step.branches():
            yield from walk(branch.steps)


def waits_for_the_hit(step: BaseStep, written: Collection[str]) -> bool:
    """Whether a step of a hit must wait for its damage to land, given what the steps before it can change."""
    looked_at = reads(step)
    return "casting" in written or "dealt" in looked_at or not looked_at.isdisjoint(written)


def writes(step: BaseStep) -> frozenset[str]:
    """What a step, or any inside it, can change."""
    return frozenset(what for inner in walk([step]) for what in inner.writes)
