"""What conditions have in common."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import Field
from typing_extensions import TypeAliasType

from triggers.content.amounts import Number, number_phrase
from triggers.content.diagnostics import Problem
from triggers.content.model import Family, Maybe, Part, Word
from triggers.content.scope import Scope
from triggers.content.vocabulary import Extension, HostWord, Vocabulary
from triggers.content.words import Names, Role

CONDITIONS: Family["BaseCondition"] = Family("condition")


class BaseCondition(Word):
    """What every condition declares about itself."""

    family = CONDITIONS

    def phrase(self, names: Names, true: bool = True) -> str:
        """A clause that says that the condition holds, or that it does not."""
        raise NotImplementedError


Condition = TypeAliasType("Condition", Annotated[BaseCondition, CONDITIONS.choice])


class AboutOne(BaseCondition):
    """A condition about one creature."""

    sizes_up: ClassVar[bool] = True
    """Whether it is as likely to be asked of a victim as of the creature that acts."""
    who: Role = Field("target", description="The creature tested.")

    def is_of_the_owner(self, scope: Scope) -> bool:
        """Whether the rest of the file shows that it is meant to be about the owner."""
        return False

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.who != "target" or not scope.has_target or self.is_of_the_owner(scope):
            return
        if scope.focus and not self.says("who"):
            message = f'This tests the target, not the "{scope.focus}". Say "who".'
            yield Problem("unclear-who", (), message)
        elif self.sizes_up and scope.owner_acts:
            message = 'This tests the owner, who is the "target" here. Say "who": "recipient", or else "owner".'
            yield Problem("tests-owner", (), message)


class Bounds(Part):
    """Limits on a number. Give one or both."""

    one_of = ("at_least", "at_most")
    at_least: Maybe[Number] = Field(None, description="The lowest value that passes.")
    at_most: Maybe[Number] = Field(None, description="The highest value that passes.")

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if isinstance(self.at_least, int) and isinstance(self.at_most, int) and self.at_least > self.at_most:
            yield never_true("atMost", f"no number is at least {self.at_least} and at most {self.at_most}")

    def bounds_phrase(self, names: Names) -> str:
        """As in "at least 3"."""
        if self.at_least is not None and self.at_least == self.at_most:
            return f"exactly {number_phrase(self.at_least, names)}"
        ends = ("at least", self.at_least), ("at most", self.at_most)
        return " and ".join(f"{word} {number_phrase(end, names)}" for word, end in ends if end is not None)


class HostCondition(HostWord, BaseCondition):
    """A condition that a host registered."""

    model_config = HostWord.model_config

    @classmethod
    def table(cls, vocabulary: Vocabulary) -> dict[str, Extension]:
        return vocabulary.conditions

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{self.type} {'holds' if true else 'does not hold'}"


def never_true(key: str, why: str) -> Problem:
    """The warning for a condition that cannot hold."""
    return Problem("constant-test", (key,), f"This never holds: {why}.")


def is_or_not(true: bool) -> str:
    """The verb of a clause that holds, or that does not."""
    return "is" if true else "is not"
