"""Steps that change the act being answered, before it happens."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from pydantic import Field

from triggers.content.amounts import Number, number_phrase
from triggers.content.diagnostics import Problem
from triggers.content.model import Maybe
from triggers.content.scope import Scope, no_effect
from triggers.content.steps.base import BaseStep, Branch, Step
from triggers.content.words import Names
from triggers.wording import listing


class Cancel(BaseStep):
    """Stops the act. What it cost stays spent. On a hit, it makes the attack miss."""

    example = '{"type": "cancel"}'
    changes = "cancel"
    type: Literal["cancel"]
    refund: Maybe[bool] = Field(None, description="True: a spell that is stopped gives its slot back.")

    def phrase(self, names: Names) -> str:
        return names["cancelled"] + (", and its slot is not spent" if self.refund else "")

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.refund and "cast" not in scope.answers:
            yield no_effect("refund", "only a spell has a slot to give back")

    def world_needs(self) -> Iterable[str]:
        return ("Refunds",) if self.refund else ()

    def does(self) -> tuple[str, ...]:
        return ("harm",)


class Redirect(BaseStep):
    """Turns an attack or spell aside. Its maker picks another enemy that it could target, or loses it."""

    example = '{"type": "redirect"}'
    changes = "redirect"
    of_one = ("to",)
    type: Literal["redirect"]
    to: Maybe[Literal["owner", "target", "selected"]] = Field(
        None, description="Sends it to this creature instead, with no question."
    )

    def phrase(self, names: Names) -> str:
        if self.to:
            return f"it goes to {names[self.to]} instead"
        return f"{names['actor']} picks another target, or loses it"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.to and scope.are_same(self.to, "recipient"):
            yield no_effect("to", "that is the very creature that it is aimed at")

    def does(self) -> tuple[str, ...]:
        return ("harm",)


class ChangeRoll(BaseStep):
    """Changes the attack roll, save or check being answered.

    Of one file's bonuses to one roll, only the largest effect's counts, whoever owns it. So it is with penalties.
    """

    example = '{"type": "change_roll", "add": "1d4"}'
    changes = "roll"
    one_of = ("roll", "add", "subtract", "ac", "outcome")
    voids = (("outcome", "roll", "add", "subtract"),)
    rolled = ("add", "subtract")
    idle = (("add", 0), ("subtract", 0), ("ac", 0))
    only_with = (("stacks", "add", "subtract", "ac"),)
    type: Literal["change_roll"]
    roll: Maybe[Literal["advantage", "disadvantage", "reroll", "reroll_lowest"]] = Field(
        None,
        description="Gives this. Once the die is rolled, one more is rolled at once, and the better, the worse or, "
        "for `reroll`, the new one counts. With `reroll_lowest` it replaces only the lower of two.",
    )
    add: Maybe[Number] = Field(None, description="Added to the roll.")
    subtract: Maybe[Number] = Field(None, description="Taken from the roll.")
    ac: Maybe[Number] = Field(None, description="Added to the armor class, against this attack only.")
    outcome: Maybe[Literal["success", "failure"]] = Field(
        None, description="A save or check has this, whatever is rolled."
    )
    stacks: Maybe[bool] = Field(None, description="True: it counts on top of this file's other bonuses.")

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if "roll" not in scope.allows:
            return
        if self.ac is not None and "attack" not in scope.answers:
            yield no_effect("ac", 'only an attack meets an armor class. Use "subtract"')
        if self.outcome and "attack" in scope.answers:
            yield no_effect("outcome", 'it is for saves and checks. To make a hit miss, use "cancel"')
        is_rolled = scope.stage == "after" or ("attack" in scope.answers and "decoy" not in scope.allows)
        if self.roll in ("reroll", "reroll_lowest") and not is_rolled:
            cure = 'Add "timing": "after"'
            if "attack" in scope.answers:
                cure = 'Use on_attack_hit or on_attack_miss, with "timing": "before"'
            yield Problem("wrong-timing", ("roll",), f"No die has been rolled yet. {cure}.")

    def phrase(self, names: Names) -> str:
        again = {"reroll": "is made again", "reroll_lowest": "has its lowest die rolled again"}
        parts = [again.get(self.roll, f"has {self.roll}")] if self.roll else []
        for verb, amount in ("gains", self.add), ("loses", self.subtract):
            if amount is not None:
                parts.append(f"{verb} {number_phrase(amount, names)}")
        parts += [f"is a {self.outcome}"] if self.outcome else []
        if self.ac is not None:
            parts.append(f"meets an AC raised by {number_phrase(self.ac, names)}")
        return f"the roll {listing(parts)}{', on top of its other changes' if self.stacks else ''}"

    def does(self) -> tuple[str, ...]:
        return (
            ("harm",) if self.roll == "disadvantage" or self.outcome == "failure" or self.subtract is not None else ()
        )


class ReduceDamage(BaseStep):
    """Lessens the damage being answered, or that of the hit being answered, before resistance."""

    example = '{"type": "reduce_damage", "half": true}'
    changes, writes = "damage", ("damage",)
    one_of = ("by", "half", "resist")
    rolled = ("by",)
    idle = (("by", 0),)
    type: Literal["reduce_damage"]
    by: Maybe[Number] = Field(None, description="Taken off first.")
    half: bool = Field(False, description="Halves what is left, rounding down.")
    resist: bool = Field(False, description="Gives resistance to this damage, which never counts twice.")

    def phrase(self, names: Names) -> str:
        parts = [f"reduced by {number_phrase(self.by, names)}"] if self.by is not None else []
        parts += [word for word, given in (("halved", self.half), ("resisted", self.resist)) if given]
        return f"{names.get('damage', 'the damage')} is {listing(parts)}"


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

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if not self.on_hit and "decoy" in scope.allows:
            yield no_effect("ac", 'nothing comes of hitting the decoy. Give it "onHit"')
