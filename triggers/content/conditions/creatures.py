"""Conditions on who a creature is, and how it stands."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from pydantic import Field

from triggers.content.conditions.base import AboutOne, BaseCondition, Bounds, is_or_not, never_true
from triggers.content.diagnostics import Problem
from triggers.content.model import Maybe
from triggers.content.scope import Scope, no_effect
from triggers.content.words import (
    DAMAGE_TYPES,
    STATUSES,
    ActionType,
    CreatureType,
    Label,
    Names,
    OpenSet,
    Role,
    Size,
    State,
    Status,
)
from triggers.wording import listing, spoken, with_article
from triggers.world import SIZES


class Is(AboutOne):
    """Two roles are the same creature."""

    example = '{"type": "is", "who": "actor", "as": "owner"}'
    distinct = ("who", "other")
    type: Literal["is"]
    other: Role = Field(alias="as", description="The role that it must also have.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{names[self.who]} {is_or_not(true)} {names[self.other]}"


class OnSide(AboutOne):
    """A creature is another's enemy, or its ally. No creature is its own ally."""

    example = '{"type": "side", "who": "recipient", "is": "enemy", "of": "target"}'
    distinct = ("who", "of")
    type: Literal["side"]
    side: Literal["enemy", "ally"] = Field(alias="is", description="The side that it must be on.")
    of: Role = Field("owner", description="Whose enemy or ally.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{names[self.who]} {is_or_not(true)} {with_article(self.side)} of {names[self.of]}"


class IsTurn(AboutOne):
    """It is this creature's turn."""

    example = '{"type": "is_turn", "who": "actor"}'
    sizes_up = False
    type: Literal["is_turn"]

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"it {is_or_not(true)} {names[self.who]}'s turn"


class HasCondition(AboutOne):
    """A creature has a status condition. One that cannot act is `incapacitated`, and the unconscious are `prone`."""

    example = '{"type": "has_condition", "who": "actor", "condition": "restrained"}'
    reads = ("conditions",)
    type: Literal["has_condition"]
    condition: Status = Field(description="The status condition.")
    own: Maybe[bool] = Field(None, description="True: only if this file gave it for this owner.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{names[self.who]} {is_or_not(true)} {self.condition}{' by it' if self.own else ''}"

    def world_needs(self) -> Iterable[str]:
        # Asking whether a creature hears loses nothing in a world with no conditions: there, all do.
        return () if self.condition == "deafened" else ("Conditions",)

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.own and "condition" not in scope.file.words:
            yield never_true("own", "this file gives no condition")


class Imposes(BaseCondition):
    """A creature's running spells and features, such as its grapples, keep creatures under a status condition."""

    example = '{"type": "imposes", "condition": "grappled", "on": "recipient"}'
    reads, needs = ("conditions",), ("Conditions",)
    voids, of_one = (("on", "at_least"),), ("by", "on")
    type: Literal["imposes"]
    condition: Status = Field(description="The status condition.")
    by: Role = Field("owner", description="Whose they are.")
    on: Maybe[Role] = Field(None, description="This creature must be one of them.")
    at_least: int = Field(1, ge=1, le=100, description="How many there must be.")

    def phrase(self, names: Names, true: bool = True) -> str:
        whom = names[self.on] if self.on else "anyone" if self.at_least == 1 else f"{self.at_least} or more"
        return f"{names[self.by]} {'keeps' if true else 'does not keep'} {whom} {self.condition}"


class HasFlag(AboutOne):
    """A creature bears a flag: from a `flag` step, a feature's `flags`, or its own. Its `type` counts as one."""

    example = '{"type": "has_flag", "who": "actor", "flag": "disengaging"}'
    reads = ("flags",)
    type: Literal["has_flag"]
    flag: Label = Field(description="The flag. The engine sets `disengaging` and `dodging`.")
    own: Maybe[bool] = Field(
        None, description="True: only if this file set it for this owner. Otherwise, whoever set it."
    )

    def is_of_the_owner(self, scope: Scope) -> bool:
        return any(scope.are_same(role, "owner") for role in scope.file.flagged.get(self.flag, ()))

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        is_set, is_private = self.flag in scope.file.flagged, scope.are_same(scope.listened or "", "owner")
        if self.own and not is_set:
            yield never_true("own", f'this file never sets "{self.flag}"')
        elif self.own is None and is_set and is_private and not scope.are_same(self.who, "owner"):
            message = 'A flag that another creature set with this same file counts too. Say "own": true, or else false.'
            yield Problem("unclear-default", ("flag",), message)

    def phrase(self, names: Names, true: bool = True) -> str:
        state = self.flag if self.flag in ("disengaging", "dodging") else f'flagged "{self.flag}"'
        return f"{names[self.who]} {is_or_not(true)} {state}{' by ' + names['owner'] if self.own else ''}"


class IsType(AboutOne):
    """A creature is of one of some types."""

    example = '{"type": "is_type", "who": "recipient", "types": ["undead", "fiend"]}'
    type: Literal["is_type"]
    types: list[CreatureType] = Field(min_length=1, description="The types.")
    by_flag: Maybe[bool] = Field(None, description="False: a flag such as `undead` does not stand in for a `type`.")

    def phrase(self, names: Names, true: bool = True) -> str:
        kinds = listing(self.types, "or")
        return f"{names[self.who]} {is_or_not(true)} {kinds}{', flags aside' if self.by_flag is False else ''}"


class IsSize(AboutOne):
    """A creature's size is within bounds."""

    example = '{"type": "is_size", "who": "recipient", "atMost": "large"}'
    one_of = ("at_least", "at_most")
    type: Literal["is_size"]
    at_least: Maybe[Size] = Field(None, description="The smallest size that passes.")
    at_most: Maybe[Size] = Field(None, description="The largest size that passes.")

    def phrase(self, names: Names, true: bool = True) -> str:
        ends = (f"{word} {size}" for word, size in (("at least", self.at_least), ("at most", self.at_most)) if size)
        return f"{names[self.who]} {is_or_not(true)} {' and '.join(ends)}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.at_least and self.at_most and SIZES.index(self.at_least) > SIZES.index(self.at_most):
            yield never_true("atMost", f"no size is at least {self.at_least} and at most {self.at_most}")


class IsImmune(AboutOne):
    """A creature is immune to a status condition, to exhaustion, or to a damage type."""

    example = '{"type": "is_immune", "what": "charmed"}'
    reads = ("conditions",)
    type: Literal["is_immune"]
    what: Annotated[str, OpenSet("statuses", (*STATUSES, "exhaustion", *DAMAGE_TYPES))] = Field(
        description="The condition or the type."
    )

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{names[self.who]} {is_or_not(true)} immune to {'being ' * (self.what in STATUSES)}{self.what}"


class IsConcentrating(AboutOne):
    """A creature is concentrating on a spell."""

    example = '{"type": "is_concentrating"}'
    reads = ("conditions",)
    type: Literal["is_concentrating"]

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{names[self.who]} {is_or_not(true)} concentrating"


class CanPay(AboutOne):
    """A creature still has an action of some kind, and is able to use it."""

    example = '{"type": "can_pay", "cost": "reaction"}'
    needs = ("Economy",)
    reads, sizes_up = ("economy", "conditions", "flags"), False
    type: Literal["can_pay"]
    cost: ActionType = Field(description="The kind of action.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{names[self.who]} {'can' if true else 'cannot'} use its {spoken(self.cost)}"


class IsDown(AboutOne):
    """A creature is at 0 hit points, or has left the fight."""

    example = '{"type": "is_down"}'
    reads = ("health",)
    type: Literal["is_down"]
    states: Maybe[list[State]] = Field(None, description="Only in one of these states.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{names[self.who]} {is_or_not(true)} {listing(self.states or ['down'], 'or')}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if "drop" in scope.answers and scope.are_same(self.who, "actor") and not (scope.written or self.states):
            state = "is always down" if scope.stage == "after" else "is never down yet"
            yield Problem("constant-test", (), f"This always comes out the same way: that creature {state}.")


class HitPoints(Bounds, AboutOne):
    """A creature's hit points are within bounds."""

    example = '{"type": "hit_points", "pool": "temporary", "atLeast": 1}'
    reads = ("health",)
    type: Literal["hit_points"]
    pool: Literal["current", "temporary", "missing", "percent"] = Field(
        "current", description="Which number: `missing` and `percent` are measured against its maximum."
    )
    own: Maybe[bool] = Field(None, description="With `temporary`. True: only those that this file gave count.")

    def is_of_the_owner(self, scope: Scope) -> bool:
        return self.pool == "temporary" and "temp_hp" in scope.file.words

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        gives = self.is_of_the_owner(scope) and scope.file.has_duration
        if self.own and not gives:
            yield no_effect("own", 'it needs the pool "temporary", and a "temp_hp" step in a file with a duration')
        elif self.own is None and gives and scope.stage:
            message = 'Temporary hit points from another source count too. Say "own": true, or else false.'
            yield Problem("unclear-default", ("pool",), message)

    def phrase(self, names: Names, true: bool = True) -> str:
        pool = {"current": "hit points", "percent": "percent of its hit points"}.get(
            self.pool, f"{self.pool} hit points"
        )
        pool += " from it" if self.own else ""
        if (self.at_least, self.at_most) in ((1, None), (None, 0)):
            return f"{names[self.who]} has {'some' if true == (self.at_least == 1) else 'no'} {pool}"
        return f"{names[self.who]} {'has' if true else 'does not have'} {self.bounds_phrase(names)} {pool}"

    def world_needs(self) -> Iterable[str]:
        return ("TemporaryHealth" if self.pool == "temporary" else "Health",)
