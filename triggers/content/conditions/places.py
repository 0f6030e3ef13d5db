"""Conditions on where creatures are."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from pydantic import Field

from triggers.content import limits
from triggers.content.conditions.base import AboutOne, BaseCondition, is_or_not, never_true
from triggers.content.diagnostics import Problem
from triggers.content.model import Maybe
from triggers.content.scope import Scope, no_effect
from triggers.content.words import Feet, Names, Role, Side
from triggers.wording import listing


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
    senses: Maybe[list[Literal["blindsight", "truesight"]]] = Field(None, description="Only by one of these senses.")

    def phrase(self, names: Names, true: bool = True) -> str:
        how = f" by {listing(self.senses, 'or')}" if self.senses else ""
        return f"{names[self.who]} {'can' if true else 'cannot'} see {names[self.whom]}{how}"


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
    only_with, voids = (("behind", "within"), ("center", "within")), (("center", "behind"),)
    type: Literal["in_zone"]
    within: Maybe[Feet] = Field(None, description="Or at most this far from it.")
    center: Maybe[bool] = Field(None, description="True: all that counts is to be `within` some feet of its center.")
    behind: Maybe[bool] = Field(
        None,
        description="For a wall or a ring. True: only on the side away from where it was cast, or on that of a "
        "creature named with its place.",
    )

    def phrase(self, names: Names, true: bool = True) -> str:
        if self.center:
            return f"{names[self.who]} {is_or_not(true)} within {self.within} feet of the zone's center"
        near = f", or within {self.within} feet {'behind' if self.behind else 'of'} it" if self.within else ""
        return f"{names[self.who]} {is_or_not(true)} in the zone{near}"

    def world_needs(self) -> Iterable[str]:
        return ("Shapes",) * bool(self.within) + ("Compass",) * bool(self.behind)

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        yield from scope.need_role("zone", "type")
        if self.behind and "zone" in scope.roles and not (scope.file.has_wall or scope.file.has_ring):
            yield no_effect("behind", "only a wall or a ring has sides")
        if "zone" in scope.roles and not scope.file.has_placed_zone and scope.are_same(self.who, "owner"):
            cure = 'To hear others, give the trigger "of": {"in": "zone"}'
            yield Problem("constant-test", (), f"This is about the owner, whom the zone follows. {cure}.")


class ZoneBetween(BaseCondition):
    """The straight line from one creature to another starts in this casting's zone, ends in it, or crosses it."""

    example = '{"type": "zone_between", "between": ["actor", "recipient"]}'
    needs = ("Shapes",)
    reads, distinct = ("places",), ("between",)
    type: Literal["zone_between"]
    between: list[Role] = Field(min_length=2, max_length=2, description="The two creatures.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"the zone {is_or_not(true)} between {listing(names[role] for role in self.between)}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        return scope.need_role("zone", "type")


class IsObscured(AboutOne):
    """All of a creature is inside fog or darkness that it cannot see through."""

    example = '{"type": "is_obscured"}'
    needs = ("Positions",)
    reads = ("places",)
    type: Literal["is_obscured"]

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{names[self.who]} {is_or_not(true)} lost in fog or darkness"


class InAntimagic(AboutOne):
    """A creature is in a zone that is `antimagic`."""

    example = '{"type": "in_antimagic"}'
    needs = ("Positions",)
    reads = ("places",)
    type: Literal["in_antimagic"]

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{names[self.who]} {is_or_not(true)} where no magic works"


class Charged(BaseCondition):
    """On this turn, the owner's last steps were a walk of some length, each of which took it nearer to a creature."""

    example = '{"type": "charged", "whom": "recipient", "feet": 20}'
    needs = ("Positions",)
    reads = ("places",)
    type: Literal["charged"]
    whom: Role = Field(description="The creature.")
    feet: Annotated[int, Field(ge=5, le=limits.REACH)] = Field(description="How far at least.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{names['owner']} has {'just' if true else 'not just'} come {self.feet} feet at {names[self.whom]}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        if scope.are_same(self.whom, "owner"):
            yield never_true("whom", "that creature is the owner")
        elif scope.label in ("immediate", "a weapon's hit"):
            yield never_true("type", "steps count only for a file that is running. Test it on a feature's trigger")
