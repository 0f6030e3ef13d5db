"""Conditions made of other conditions."""

from functools import cached_property
from typing import TYPE_CHECKING, Literal

from pydantic import Field

from triggers.content.conditions.base import BaseCondition, Condition
from triggers.content.words import Names


class Several(BaseCondition):
    """A condition made of a list of others."""

    if TYPE_CHECKING:
        of: list[Condition]

    @cached_property
    def plainly(self) -> list[tuple[BaseCondition, bool]]:
        """Each of them, with whether it stands under a `not`."""
        return [(part.of, True) if isinstance(part, Not) else (part, False) for part in self.of]


class All(Several):
    """Every one of the conditions holds."""

    example = '{"type": "all", "of": [{"type": "sees", "whom": "actor"}, {"type": "is_turn", "who": "actor"}]}'
    type: Literal["all"]
    of: list[Condition] = Field(min_length=1, description="The conditions.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return (" and " if true else " or ").join(_nested(part, names, true) for part in self.of)


class AnyOf(Several):
    """At least one of the conditions holds."""

    example = '{"type": "any", "of": [{"type": "in_zone"}, {"type": "has_condition", "condition": "prone"}]}'
    type: Literal["any"]
    of: list[Condition] = Field(min_length=1, description="The conditions.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return (" or " if true else " and ").join(_nested(part, names, true) for part in self.of)


class Not(BaseCondition):
    """The condition does not hold."""

    example = '{"type": "not", "of": {"type": "is", "who": "recipient", "as": "owner"}}'
    type: Literal["not"]
    of: Condition = Field(description="The condition.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return _nested(self.of, names, not true)


def _nested(part: BaseCondition, names: Names, true: bool) -> str:
    text = part.phrase(names, true)
    return f"({text})" if isinstance(part, All | AnyOf) else text
