"""Steps that change the act being answered, before it happens."""

from typing import Literal

from pydantic import Field

from triggers.content.amounts import Amount, Number, number_phrase
from triggers.content.errors import listing
from triggers.content.model import Maybe
from triggers.content.steps.base import BaseStep
from triggers.content.words import Names

_AIMED = ("on_target_attack:before", "on_target_cast:before")
_DAMAGE = ("on_damage_taken:before", "on_damage_dealt:before")
_ROLLED = ("on_attack_hit:before", "on_attack_miss:before")


class Cancel(BaseStep):
    """Stops the act. What it cost stays spent. On a hit, it makes the attack miss."""

    example = '{"type": "cancel"}'
    moments = (*_AIMED, *_DAMAGE, "on_target_move:before", "on_attack_hit:before", "on_drop:before")
    type: Literal["cancel"]

    def phrase(self, names: Names) -> str:
        return names["cancelled"]

    def does(self) -> tuple[str, ...]:
        return ("harm",)


class Redirect(BaseStep):
    """Turns an attack or spell aside. Its maker picks another enemy that it could target, or loses it."""

    example = '{"type": "redirect"}'
    moments = _AIMED
    type: Literal["redirect"]
    to: Maybe[Literal["owner", "target", "selected"]] = Field(
        None, description="Sends it to this creature instead, with no question."
    )

    def phrase(self, names: Names) -> str:
        if self.to:
            return f"it goes to {names[self.to]} instead"
        return f"{names['actor']} picks another target, or loses it"

    def does(self) -> tuple[str, ...]:
        return ("harm",)


class ChangeRoll(BaseStep):
    """Changes the attack roll or save being answered. The same spell's bonus never counts twice."""

    example = '{"type": "change_roll", "add": {"dice": "1d4"}}'
    moments = ("on_target_attack:before", *_ROLLED, "on_save:before", "on_save:after")
    type: Literal["change_roll"]
    roll: Maybe[Literal["advantage", "disadvantage", "reroll"]] = Field(
        None,
        description="Gives this. Once the die is rolled, one more is rolled at once, and the better, the worse or, "
        "for `reroll`, the new one counts.",
    )
    add: Maybe[Amount] = Field(None, description="Added to the roll.")
    subtract: Maybe[Amount] = Field(None, description="Taken from the roll.")
    ac: Maybe[Number] = Field(None, description="Added to the armor class, against this attack only.")

    def phrase(self, names: Names) -> str:
        parts = ["is made again" if self.roll == "reroll" else f"has {self.roll}"] if self.roll else []
        for verb, amount in ("gains", self.add), ("loses", self.subtract):
            if amount:
                parts.append(f"{verb} {amount.amount_phrase(names, 'points').replace(' points', '')}")
        if self.ac is not None:
            parts.append(f"meets an AC raised by {number_phrase(self.ac, names)}")
        return f"the roll {listing(parts)}"

    def does(self) -> tuple[str, ...]:
        return ("harm",) if self.roll == "disadvantage" or self.subtract else ()


class ReduceDamage(BaseStep):
    """Lessens the damage being answered, or that of the hit being answered, before resistance."""

    example = '{"type": "reduce_damage", "half": true}'
    moments = (*_DAMAGE, "on_attack_hit:before")
    type: Literal["reduce_damage"]
    by: Maybe[Amount] = Field(None, description="Taken off first.")
    half: bool = Field(False, description="Halves what is left, rounding down.")
    resist: bool = Field(False, description="Gives resistance to this damage, which never counts twice.")

    def phrase(self, names: Names) -> str:
        parts = [f"reduced by {self.by.amount_phrase(names, 'points')}"] if self.by else []
        parts += [word for word, given in (("halved", self.half), ("resisted", self.resist)) if given]
        return f"the damage is {listing(parts)}"
