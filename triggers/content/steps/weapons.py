"""Steps that change a weapon, or its dice."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from triggers.content.amounts import Number, number_phrase
from triggers.content.diagnostics import Problem
from triggers.content.model import Maybe
from triggers.content.scope import Scope, no_effect
from triggers.content.steps.base import BaseStep
from triggers.content.steps.lasting import Lasting
from triggers.content.words import DamageTypeOrSame, DiceText, Label, Names
from triggers.wording import listing


class Enchant(Lasting):
    """Changes one of a creature's weapons: that named with the cast, or else its first that fits."""

    example = '{"type": "enchant", "bonus": 1, "tags": ["magical"], "unless": "magical"}'
    needs = ("Weapons",)
    one_of = ("bonus", "dice", "ability", "damage_type", "tags")
    rolled, idle = ("dice",), (("bonus", 0),)
    type: Literal["enchant"]
    weapons: Maybe[list[Label]] = Field(None, description="Only a weapon with one of these ids or tags.")
    every: Maybe[bool] = Field(None, alias="all", description="True: every weapon that fits.")
    unless: Maybe[Label] = Field(None, description="Not a weapon with this tag.")
    bonus: Maybe[Number] = Field(None, description="Added to its attack and damage rolls.")
    dice: Maybe[Number] = Field(None, description="Dice in place of its own. Its flat bonus stays.")
    ability: Maybe[Literal["spellcasting", "better"]] = Field(
        None,
        description="The owner's spellcasting modifier replaces the Strength or Dexterity in its attack and damage "
        "rolls: always, or where it is the `better`.",
    )
    damage_type: Maybe[DamageTypeOrSame] = Field(None, description="A type in place of its own.")
    tags: Maybe[list[Label]] = Field(None, description="Tags that it gains, such as `magical`.")

    def phrase(self, names: Names) -> str:
        parts = [f"gains {number_phrase(self.bonus, names)} to attack and damage"] if self.bonus is not None else []
        parts += [f"rolls {number_phrase(self.dice, names)}"] if self.dice is not None else []
        parts += [f"uses the spellcasting modifier{' if better' * (self.ability == 'better')}"] if self.ability else []
        parts += [f"deals {self.damage_type.replace('same', 'that type of')} damage"] if self.damage_type else []
        parts += [f"is {listing(self.tags)}"] if self.tags else []
        kind = listing(self.weapons or ["weapon"], "or") + (f", if not {self.unless}," if self.unless else "")
        return f"{self.subject(names)}'s {'every ' * bool(self.every)}{kind} {listing(parts)}{self.until_phrase(names)}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.damage_type == "same":
            yield from scope.need_same_type("damageType")
        if "attack" in scope.answers and scope.stage == "before" and scope.are_same(self.who or "target", "actor"):
            yield Problem("wrong-timing", ("type",), 'This attack has its weapon already. Use "change_roll".')


class OnWeaponDice(BaseStep):
    """A step that changes the dice of the weapon of the hit being answered."""

    changes = "damage"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if "damage" in scope.allows and "hit" not in scope.answers:
            yield no_effect("type", 'the dice are rolled by then. Use on_attack_hit, with "timing": "before"')


class RerollDamage(OnWeaponDice):
    """Has each low die of the weapon of the hit being answered rolled once more. The new face counts."""

    example = '{"type": "reroll_damage", "atMost": 2}'
    type: Literal["reroll_damage"]
    at_most: Annotated[int, Field(ge=1, le=1000)] = Field(description="The highest face that is rolled again.")

    def phrase(self, names: Names) -> str:
        return f"each of the weapon's dice that shows {self.at_most} or less is rolled once more"


class ReplaceDamage(OnWeaponDice):
    """Has the weapon of the hit being answered deal other dice, for this hit alone."""

    example = '{"type": "replace_damage", "dice": "2d4"}'
    type: Literal["replace_damage"]
    dice: DiceText = Field(description="Its damage, with any flat bonus.")

    def phrase(self, names: Names) -> str:
        return f"the weapon deals {self.dice} in place of its own damage"
