"""Steps that change hit points."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from triggers.content.amounts import Amount
from triggers.content.diagnostics import Problem
from triggers.content.scope import Scope
from triggers.content.steps.base import OnCreature
from triggers.content.words import (
    DamageTypeOrSame,
    Names,
)


class Damage(Amount, OnCreature):
    """Deals damage, as the owner. Several creatures share one roll.

    Directly in `onHit`, or in an `on_attack_hit` effect, damage to the creature hit joins the hit's own:
    it is one instance, and its dice double on a critical hit.
    """

    example = '{"type": "damage", "dice": "1d12", "perSlot": "1d12", "damageType": "lightning"}'
    needs = ("damage",)
    sets_off = "damage"
    type: Literal["damage"]
    damage_type: DamageTypeOrSame = Field(
        description="Its type. `same` is the type of the damage that the spell was cast in answer to, or "
        "else of the hit or damage being answered."
    )

    def phrase(self, names: Names) -> str:
        noun = "damage of the same type" if self.damage_type == "same" else f"{self.damage_type} damage"
        return f"{self.subject(names)} takes {self.amount_phrase(names, noun)}"

    def does(self) -> tuple[str, ...]:
        return "harm", "damage"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.damage_type == "same":
            yield from scope.need_same_type("damageType")


class Heal(Amount, OnCreature):
    """Restores hit points, up to the maximum. A creature that is down gets up."""

    example = '{"type": "heal", "dice": "1d8", "perSlot": "1d8", "plus": "spell_modifier"}'
    needs = ("Health",)
    type: Literal["heal"]

    def phrase(self, names: Names) -> str:
        return f"{self.subject(names)} regains {self.amount_phrase(names, 'hit points')}"

    def does(self) -> tuple[str, ...]:
        return ("heal",)


class TempHp(Amount, OnCreature):
    """Gives temporary hit points, unless the creature has more. A lasting spell takes them with it."""

    example = '{"type": "temp_hp", "dice": "5", "perSlot": "5"}'
    needs = ("TemporaryHealth",)
    type: Literal["temp_hp"]

    def phrase(self, names: Names) -> str:
        return f"{self.subject(names)} gains {self.amount_phrase(names, 'temporary hit points')}"
