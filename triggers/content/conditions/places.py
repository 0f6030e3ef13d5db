"""Conditions on where creatures are."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from triggers.content.conditions.base import AboutOne, BaseCondition, is_or_not
from triggers.content.diagnostics import Problem
from triggers.content.model import Maybe
from triggers.content.scope import Scope
from triggers.content.words import (
    Feet,
    Names,
    Role,
    Side,
)


class Distance(BaseCondition):
    """Two creatures are over, or within, some distance of each other."""

    example = '{"type": "distance", "between": ["owner", "target"], "over": 30}'
    one_of = ("over", "within")
    type: Literal["distance"]
    between: list[Literal[Role, "destination"]] = Field(
        min_length=2, max_length=2, description="The two. On a move, `destination` is where the step ends."
    )
    over: Maybe[Feet] = Field(None, description="They must be further apart than this.")
    within: Maybe[Feet] = Field(None, description="They must be at most this far apart.")

    def phrase(self, names: Names, true: bool = True) -> str:
        one, other = (names[role] for role in self.between)
        ends = ("over", self.over), ("at most", self.within)
        span = " and ".join(f"{word} {feet}" for word, feet in ends if feet is not None)
        return f"{one} {is_or_not(true)} {span} feet from {other}"


class Sees(BaseCondition):
    """One creature can see another."""

    example = '{"type": "sees", "who": "owner", "whom": "actor"}'
    type: Literal["sees"]
    who: Role = Field("owner", description="The creature that looks.")
    whom: Role = Field(description="The creature that it must see.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{names[self.who]} {'can' if true else 'cannot'} see {names[self.whom]}"


class TotalCover(BaseCondition):
    """Total cover stands between two creatures."""

    example = '{"type": "total_cover", "between": ["owner", "target"]}'
    type: Literal["total_cover"]
    between: list[Role] = Field(min_length=2, max_length=2, description="The two creatures.")

    def phrase(self, names: Names, true: bool = True) -> str:
        one, other = (names[role] for role in self.between)
        return f"{'' if true else 'no '}total cover parts {one} and {other}"


class Nearby(AboutOne):
    """Some creature that can act, other than the owner, stands near this one."""

    example = '{"type": "nearby", "who": "recipient", "side": "enemy", "within": 5}'
    type: Literal["nearby"]
    side: Side = Field("other", description="Its side, as seen from `who`.")
    within: Feet = Field(description="How near.")

    def phrase(self, names: Names, true: bool = True) -> str:
        kind = self.side if self.side in ("enemy", "ally") else "creature"
        return f"{names[self.who]} has {'another' if true else 'no other'} able {kind} within {self.within} feet"


class InZone(AboutOne):
    """A creature stands in this casting's zone."""

    example = '{"type": "in_zone", "who": "recipient"}'
    type: Literal["in_zone"]

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{names[self.who]} {is_or_not(true)} in the zone"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        return scope.need_role("zone", "type")
