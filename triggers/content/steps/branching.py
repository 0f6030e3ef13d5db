"""Steps that hold other steps, and the union of them all."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypeAliasType

from triggers.content.amounts import Number, number_phrase
from triggers.content.conditions import Condition
from triggers.content.errors import listing
from triggers.content.model import Maybe, Model, by_type
from triggers.content.steps.base import BaseStep, Branch, HostStep, OnCreature
from triggers.content.steps.casting import Cast, EndSpell, Manual, Release, Retarget, Spend
from triggers.content.steps.health import Damage, Heal, TempHp
from triggers.content.steps.interrupts import Cancel, ChangeRoll, Redirect, ReduceDamage
from triggers.content.steps.lasting import AddCondition, Flag, Modify, RemoveCondition, RemoveFlag, Resist
from triggers.content.steps.movement import Compel, Pull, Push, Teleport
from triggers.content.words import (
    Ability,
    ActionType,
    DiceText,
    Feet,
    Id,
    Label,
    Names,
    Role,
    Side,
    Text,
    Who,
    spoken,
    with_article,
)


class Attack(OnCreature):
    """Makes an attack against each creature in turn."""

    example = (
        '{"type": "attack", "using": "ranged_spell", '
        '"onHit": [{"type": "damage", "dice": "1d10", "damageType": "fire"}]}'
    )
    type: Literal["attack"]
    using: Literal["melee_weapon", "ranged_weapon", "weapon", "melee_spell", "ranged_spell"] = Field(
        "melee_weapon", description="What attacks. A weapon deals its own damage too."
    )
    by: Role = Field("owner", description="Who attacks.")
    tags: list[Label] = Field([], description="Tags for other effects to filter on, such as `opportunity`.")
    on_hit: list["Step"] = Field([], description="Steps on a hit.")
    on_miss: list["Step"] = Field([], description="Steps on a miss, or if the attack is lost or impossible.")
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


class Test(BaseStep):
    """A step that succeeds or fails."""

    on_fail: list["Step"] = Field([], description="Steps on a failure.")
    on_success: list["Step"] = Field([], description="Steps on a success.")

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


class If(BaseStep):
    """Runs steps only where a condition holds. With several targets, it is tested for each."""

    example = '{"type": "if", "when": {"type": "is_down"}, "then": [{"type": "end_spell"}]}'
    type: Literal["if"]
    when: Condition = Field(description="The test.")
    then: list["Step"] = Field([], description="Steps where it holds.")
    otherwise: list["Step"] = Field([], alias="else", description="Steps where it does not.")

    def phrase(self, names: Names) -> str:
        return f"if {self.when.phrase(names)}"

    def branches(self) -> Sequence[Branch]:
        return Branch(("then",), "then", self.then), Branch(("else",), "otherwise", self.otherwise)


class ChoiceOption(Model):
    """One answer to a `choose` step."""

    id: Id = Field(description="What the player answers, and what `chose` tests for later.")
    text: Maybe[Text] = Field(None, description="What the option means, for the player.")
    do: list["Step"] = Field([], description="Steps if it is picked.")


class Choose(BaseStep):
    """Asks a creature to pick an option. The casting remembers the answer."""

    example = '{"type": "choose", "text": "Which ward?", "options": [{"id": "warm"}, {"id": "chill"}]}'
    type: Literal["choose"]
    by: Role = Field("owner", description="Who picks.")
    text: Text = Field(description="The question.")
    options: list[ChoiceOption] = Field(min_length=1, description="The answers. The first is the default.")

    def phrase(self, names: Names) -> str:
        return f"{names[self.by]} chooses {listing((option.id for option in self.options), 'or')}"

    def branches(self) -> Sequence[Branch]:
        return [Branch(("options", i, "do"), f"for {o.id}", o.do) for i, o in enumerate(self.options)]


class Select(BaseStep):
    """Finds the creatures around another, and runs steps in which they are `selected`."""

    example = (
        '{"type": "select", "around": "target", "within": 5, '
        '"do": [{"type": "damage", "who": "selected", "dice": "1d6", "damageType": "cold"}]}'
    )
    type: Literal["select"]
    around: Who = Field(
        "target", description="The creature at the center. `zone` takes those in the zone, with sides as the owner's."
    )
    within: Feet = Field(5, description="How far from it.")
    side: Side = Field("other", description="Their side, as seen from the center. `anyone` includes it.")
    pick: bool = Field(False, description="The owner picks one of them, or none, rather than taking all.")
    do: list["Step"] = Field(description="Steps to run if anyone is selected.")

    def phrase(self, names: Names) -> str:
        kind = {"anyone": "creature", "other": "other creature"}.get(self.side, self.side)
        lead = f"{names['owner']} may select one" if self.pick else "select every"
        where = "in the zone" if self.around == "zone" else f"within {self.within} feet of {names[self.around]}"
        return f"{lead} {kind} {where}"

    def branches(self) -> Sequence[Branch]:
        return (Branch(("do",), "then", self.do),)


class Pay(OnCreature):
    """Makes a creature spend an action of some kind, if it has it, and runs steps if it did."""

    example = '{"type": "pay", "cost": "reaction", "then": [{"type": "compel"}]}'
    type: Literal["pay"]
    cost: ActionType = Field(description="The kind of action.")
    then: list["Step"] = Field([], description="Steps if it paid.")

    def phrase(self, names: Names) -> str:
        return f"{self.subject(names)} spends its {spoken(self.cost)}, if it can"

    def branches(self) -> Sequence[Branch]:
        return (Branch(("then",), "then", self.then),)

    def does(self) -> tuple[str, ...]:
        return ("harm",)


class Decoy(BaseStep):
    """Makes the attack being answered go at a stand-in. It is rolled, but cannot hit the creature."""

    example = '{"type": "decoy", "ac": {"base": 10, "plus": "dexterity"}, "onHit": [{"type": "end_spell"}]}'
    moments = ("on_target_attack:before",)
    type: Literal["decoy"]
    ac: Number = Field(description="The stand-in's armor class.")
    on_hit: list["Step"] = Field([], description="Steps if the stand-in is hit.")

    def phrase(self, names: Names) -> str:
        return f"the attack goes at a decoy with AC {number_phrase(self.ac, names)}"

    def branches(self) -> Sequence[Branch]:
        return (Branch(("onHit",), "if the decoy is hit", self.on_hit),)


class MoveZone(BaseStep):
    """Moves this casting's zone to the place named with the sustain or use. With none named, it stays."""

    example = '{"type": "move_zone", "feet": 60}'
    type: Literal["move_zone"]
    feet: Maybe[Feet] = Field(None, description="How far at most; anywhere in the spell's range if left out.")
    on_bump: list["Step"] = Field(
        [], description="If given, the zone stops short of the first creature in its way, which is "
        "`selected` in these steps.",
    )  # fmt: skip

    def phrase(self, names: Names) -> str:
        return f"the zone moves {'anywhere in range' if self.feet is None else f'up to {self.feet} feet'}"

    def branches(self) -> Sequence[Branch]:
        return (Branch(("onBump",), "if it runs into a creature", self.on_bump),)


AnyStep = (
    Damage | Heal | TempHp | Attack | Save | Check | Chance | AddCondition | RemoveCondition | Modify | Resist
    | Flag | RemoveFlag | Push | Pull | Compel | Teleport | Cancel | Redirect | ChangeRoll | ReduceDamage | Decoy | If
    | Choose | Select | Pay | Cast | MoveZone | Spend | Retarget | Release | EndSpell | Manual | HostStep
)  # fmt: skip
Step = TypeAliasType("Step", Annotated[AnyStep, by_type("step", AnyStep)])
