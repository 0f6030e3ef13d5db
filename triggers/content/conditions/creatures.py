"""Conditions on who a creature is, and how it stands."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from triggers.content.conditions.base import AboutOne, Bounds, is_or_not
from triggers.content.words import (
    ActionType,
    Label,
    Names,
    Role,
    Status,
)
from triggers.wording import spoken, with_article


class Is(AboutOne):
    """Two roles are the same creature."""

    example = '{"type": "is", "who": "actor", "as": "owner"}'
    type: Literal["is"]
    other: Role = Field(alias="as", description="The role that it must also have.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{names[self.who]} {is_or_not(true)} {names[self.other]}"


class OnSide(AboutOne):
    """A creature is another's enemy, or its ally. No creature is its own ally."""

    example = '{"type": "side", "who": "recipient", "is": "enemy", "of": "target"}'
    type: Literal["side"]
    side: Literal["enemy", "ally"] = Field(alias="is", description="The side that it must be on.")
    of: Role = Field("owner", description="Whose enemy or ally.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{names[self.who]} {is_or_not(true)} {with_article(self.side)} of {names[self.of]}"


class IsTurn(AboutOne):
    """It is this creature's turn."""

    example = '{"type": "is_turn", "who": "actor"}'
    type: Literal["is_turn"]

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"it {is_or_not(true)} {names[self.who]}'s turn"


class HasCondition(AboutOne):
    """A creature has a status condition."""

    example = '{"type": "has_condition", "who": "actor", "condition": "restrained"}'
    needs = ("Conditions",)
    type: Literal["has_condition"]
    condition: Status = Field(description="The status condition.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{names[self.who]} {is_or_not(true)} {self.condition}"


class HasFlag(AboutOne):
    """A creature bears a flag: from a `flag` step, a feature's `flags`, or its own."""

    example = '{"type": "has_flag", "who": "actor", "flag": "disengaging"}'
    type: Literal["has_flag"]
    flag: Label = Field(description="The flag. The engine sets `disengaging` and `dodging`.")

    def phrase(self, names: Names, true: bool = True) -> str:
        state = self.flag if self.flag in ("disengaging", "dodging") else f'flagged "{self.flag}"'
        return f"{names[self.who]} {is_or_not(true)} {state}"


class CanPay(AboutOne):
    """A creature still has an action of some kind, and is able to use it."""

    example = '{"type": "can_pay", "cost": "reaction"}'
    needs = ("Economy",)
    type: Literal["can_pay"]
    cost: ActionType = Field(description="The kind of action.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{names[self.who]} {'can' if true else 'cannot'} use its {spoken(self.cost)}"


class IsDown(AboutOne):
    """A creature is at 0 hit points, or has left the fight."""

    example = '{"type": "is_down"}'
    type: Literal["is_down"]

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{names[self.who]} {is_or_not(true)} down"


class HitPoints(Bounds, AboutOne):
    """A creature's hit points are within bounds."""

    example = '{"type": "hit_points", "pool": "temporary", "atLeast": 1}'
    type: Literal["hit_points"]
    pool: Literal["current", "temporary", "missing", "percent"] = Field(
        "current", description="Which number: `missing` and `percent` are measured against its maximum."
    )

    def phrase(self, names: Names, true: bool = True) -> str:
        pool = {"current": "hit points", "percent": "percent of its hit points"}.get(
            self.pool, f"{self.pool} hit points"
        )
        if (self.at_least, self.at_most) in ((1, None), (None, 0)):
            return f"{names[self.who]} has {'some' if true == (self.at_least == 1) else 'no'} {pool}"
        return f"{names[self.who]} {'has' if true else 'does not have'} {self.bounds_phrase(names)} {pool}"

    def world_needs(self) -> Iterable[str]:
        return ("TemporaryHealth" if self.pool == "temporary" else "Health",)
