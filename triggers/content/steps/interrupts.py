"""Steps that change the act being answered, before it happens."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from triggers.content.amounts import Number, number_phrase
from triggers.content.model import Maybe
from triggers.content.steps.base import BaseStep, Branch, Step
from triggers.content.words import Names
from triggers.wording import listing


class Cancel(BaseStep):
    """Stops the act. What it cost stays spent. On a hit, it makes the attack miss."""

    example = '{"type": "cancel"}'
    changes = "cancel"
    type: Literal["cancel"]

    def phrase(self, names: Names) -> str:
        return names["cancelled"]

    def does(self) -> tuple[str, ...]:
        return ("harm",)


class Redirect(BaseStep):
    """Turns an attack or spell aside. Its maker picks another enemy that it could target, or loses it."""

    example = '{"type": "redirect"}'
    changes = "redirect"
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
    """Changes the attack roll, save or check being answered. The same spell's bonus never counts twice."""

    example = '{"type": "change_roll", "add": "1d4"}'
    changes = "roll"
    one_of = ("roll", "add", "subtract", "ac")
    rolled = ("add", "subtract")
    type: Literal["change_roll"]
    roll: Maybe[Literal["advantage", "disadvantage", "reroll"]] = Field(
        None,
        description="Gives this. Once the die is rolled, one more is rolled at once, and the better, the worse or, "
        "for `reroll`, the new one counts.",
    )
    add: Maybe[Number] = Field(None, description="Added to the roll.")
    subtract: Maybe[Number] = Field(None, description="Taken from the roll.")
    ac: Maybe[Number] = Field(None, description="Added to the armor class, against this attack only.")

    def phrase(self, names: Names) -> str:
        parts = ["is made again" if self.roll == "reroll" else f"has {self.roll}"] if self.roll else []
        for verb, amount in ("gains", self.add), ("loses", self.subtract):
            if amount is not None:
                parts.append(f"{verb} {number_phrase(amount, names)}")
        if self.ac is not None:
            parts.append(f"meets an AC raised by {number_phrase(self.ac, names)}")
        return f"the roll {listing(parts)}"

    def does(self) -> tuple[str, ...]:
        return ("harm",) if self.roll == "disadvantage" or self.subtract is not None else ()


class ReduceDamage(BaseStep):
    """Lessens the damage being answered, or that of the hit being answered, before resistance."""

    example = '{"type": "reduce_damage", "half": true}'
    changes = "damage"
    one_of = ("by", "half", "resist")
    rolled = ("by",)
    type: Literal["reduce_damage"]
    by: Maybe[Number] = Field(None, description="Taken off first.")
    half: bool = Field(False, description="Halves what is left, rounding down.")
    resist: bool = Field(False, description="Gives resistance to this damage, which never counts twice.")

    def phrase(self, names: Names) -> str:
        parts = [f"reduced by {number_phrase(self.by, names)}"] if self.by is not None else []
        parts += [word for word, given in (("halved", self.half), ("resisted", self.resist)) if given]
        return f"the damage is {listing(parts)}"


class Decoy(BaseStep):
    """Makes the attack being answered go at a stand-in. It is rolled, but cannot hit the creature."""

    example = '{"type": "decoy", "ac": {"base": 10, "plus": "dexterity"}, "onHit": [{"type": "end_spell"}]}'
    changes = "decoy"
    type: Literal["decoy"]
    ac: Number = Field(description="The stand-in's armor class.")
    on_hit: list[Step] = Field([], description="Steps if the stand-in is hit.")

    def phrase(self, names: Names) -> str:
        return f"the attack goes at a decoy with AC {number_phrase(self.ac, names)}"

    def branches(self) -> Sequence[Branch]:
        return (Branch(("onHit",), "if the decoy is hit", self.on_hit),)
