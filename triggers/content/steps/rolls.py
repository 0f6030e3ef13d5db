"""Steps that roll, and run other steps by the result."""

from collections.abc import Iterable, Sequence
from typing import Literal

from pydantic import Field

from triggers.content.amounts import Number, number_phrase
from triggers.content.model import Maybe
from triggers.content.scope import Scope
from triggers.content.steps.base import BaseStep, Branch, OnCreature, Step
from triggers.content.words import (
    Ability,
    DiceText,
    Label,
    Names,
    Role,
)
from triggers.wording import with_article


class Attack(OnCreature):
    """Makes an attack against each creature in turn."""

    example = (
        '{"type": "attack", "using": "ranged_spell", '
        '"onHit": [{"type": "damage", "dice": "1d10", "damageType": "fire"}]}'
    )
    sets_off = "attack"
    is_exhaustive = True
    type: Literal["attack"]
    using: Literal["melee_weapon", "ranged_weapon", "weapon", "melee_spell", "ranged_spell"] = Field(
        "melee_weapon", description="What attacks. A weapon deals its own damage too."
    )
    by: Role = Field("owner", description="Who attacks.")
    tags: list[Label] = Field([], description="Tags for other effects to filter on, such as `opportunity`.")
    on_hit: list[Step] = Field([], description="Steps on a hit.")
    on_miss: list[Step] = Field([], description="Steps on a miss, or if the attack is lost or impossible.")
    half_on_miss: bool = Field(
        False, description="On a miss, the `damage` steps directly in `onHit` are dealt at half."
    )

    def phrase(self, names: Names) -> str:
        kind = with_article(" ".join([self.using, *self.tags, "attack"]))
        half = " (half damage on a miss)" if self.half_on_miss else ""
        return f"{names[self.by]} makes {kind} against {self.subject(names)}{half}"

    def branches(self) -> Sequence[Branch]:
        return Branch(("onHit",), "on a hit", self.on_hit), Branch(("onMiss",), "on a miss", self.on_miss)

    def does(self) -> tuple[str, ...]:
        return ("harm", "attack") if self.using.endswith("spell") else ("harm", "attack", "damage")

    def inside(self, scope: Scope) -> Scope:
        return super().inside(scope)._replace(in_hit=True, has_dealt=True)

    def world_needs(self) -> Iterable[str]:
        return ("attack", "Weapons") if "weapon" in self.using else ("attack",)


class Test(BaseStep):
    """A step that succeeds or fails."""

    is_exhaustive = True
    on_fail: list[Step] = Field([], description="Steps on a failure.")
    on_success: list[Step] = Field([], description="Steps on a success.")

    def branches(self) -> Sequence[Branch]:
        return (
            Branch(("onFail",), "on a failure", self.on_fail),
            Branch(("onSuccess",), "on a success", self.on_success),
        )


class Save(Test, OnCreature):
    """Forces a saving throw. Several creatures all save first; each branch then runs for its own."""

    example = (
        '{"type": "save", "ability": "dexterity", "halfOnSuccess": true, '
        '"onFail": [{"type": "damage", "dice": "8d6", "damageType": "fire"}]}'
    )
    needs = ("save",)
    sets_off = "save"
    type: Literal["save"]
    ability: Ability = Field(description="The ability saved with.")
    dc: Maybe[Number] = Field(None, description="The DC; the owner's spell DC if left out.")
    half_on_success: bool = Field(
        False, description="On a success, the `damage` steps directly in `onFail` are dealt at half."
    )

    def phrase(self, names: Names) -> str:
        dc = "" if self.dc is None else f", DC {number_phrase(self.dc, names)}"
        half = " (half damage on a success)" if self.half_on_success else ""
        return f"{self.subject(names)} makes {with_article(self.ability)} save{dc}{half}"

    def does(self) -> tuple[str, ...]:
        return ("harm",)


class Check(Test, OnCreature):
    """Has a creature make an ability check."""

    example = '{"type": "check", "ability": "strength", "onSuccess": [{"type": "release"}]}'
    sets_off = "check"
    type: Literal["check"]
    ability: Literal[Ability, "spellcasting"] = Field(description="The ability checked.")
    dc: Maybe[Number] = Field(None, description="The DC; the owner's spell DC if left out.")

    def phrase(self, names: Names) -> str:
        dc = "" if self.dc is None else f", DC {number_phrase(self.dc, names)}"
        return f"{self.subject(names)} makes {with_article(self.ability)} check{dc}"


class Chance(Test):
    """Rolls plain dice against a number."""

    example = '{"type": "chance", "dice": "1d20", "atLeast": 11, "onSuccess": [{"type": "end_spell"}]}'
    type: Literal["chance"]
    dice: DiceText = Field(description="What the owner rolls.")
    at_least: Number = Field(description="The lowest roll that succeeds.")

    def phrase(self, names: Names) -> str:
        return f"{names['owner']} rolls {self.dice}, needing {number_phrase(self.at_least, names)}"
