"""Conditions on where creatures are."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from triggers.content.conditions.base import AboutOne, BaseCondition, is_or_not, never_true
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
    reads, distinct = ("places",), ("between",)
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

    def problems(self, scope: Scope) -> Iterator[Problem]:
        if self.over is not None and self.within is not None and self.over >= self.within:
            yield never_true("within", f"no distance is over {self.over} and at most {self.within} feet")


class Sees(BaseCondition):
    """One creature can see another."""

    example = '{"type": "sees", "who": "owner", "whom": "actor"}'
    reads, distinct = ("places", "conditions"), ("who", "whom")
    type: Literal["sees"]
    who: Role = Field("owner", description="The creature that looks.")
    whom: Role = Field(description="The creature that it must see.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{names[self.who]} {'can' if true else 'cannot'} see {names[self.whom]}"


class TotalCover(BaseCondition):
    """Total cover stands between two creatures."""

    example = '{"type": "total_cover", "between": ["owner", "target"]}'
    reads, distinct = ("places",), ("between",)
    type: Literal["total_cover"]
    between: list[Role] = Field(min_length=2, max_length=2, description="The two creatures.")

    def phrase(self, names: Names, true: bool = True) -> str:
        one, other = (names[role] for role in self.between)
        return f"{'' if true else 'no '}total cover parts {one} and {other}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        sides = (any(scope.are_same(role, side) for role in self.between) for side in ("actor", "recipient"))
        if "attack" in scope.answers and not scope.written and all(sides):
            yield never_true("between", "no attack is made through total cover")


class Nearby(AboutOne):
    """Some creature that can act, other than the owner, stands near this one."""

    example = '{"type": "nearby", "who": "recipient", "side": "enemy", "within": 5}'
    reads = ("places",)
    only_with = (("of", "side"),)
    type: Literal["nearby"]
    side: Side = Field("other", description="Its side.")
    of: Maybe[Role] = Field(None, description="Whose enemy or ally it is: that of `who`, if left out.")
    within: Feet = Field(description="How near.")

    def phrase(self, names: Names, true: bool = True) -> str:
        kind: str = self.side if self.side in ("enemy", "ally") else "creature"
        kind += f" of {names[self.of]}" if self.of and kind != "creature" else ""
        return f"{names[self.who]} has {'another' if true else 'no other'} able {kind} within {self.within} feet"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.side == "ally" and self.of is None and self.who in scope.foes:
            message = f'This looks for an ally of the {self.who}, not of the owner. Say whose with "of".'
            yield Problem("unclear-default", ("side",), message)


class InZone(AboutOne):
    """A creature stands in this casting's zone."""

    example = '{"type": "in_zone", "who": "recipient"}'
    reads = ("places",)
    type: Literal["in_zone"]

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{names[self.who]} {is_or_not(true)} in the zone"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        yield from scope.need_role("zone", "type")
        if "zone" in scope.roles and not scope.file.has_placed_zone and scope.are_same(self.who, "owner"):
            cure = 'To hear others, give the trigger "of": {"in": "zone"}'
            yield Problem("constant-test", (), f"This is about the owner, whom the zone follows. {cure}.")
