"""Steps that decide, with no roll, which other steps run and for whom."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import Field

from triggers.content.conditions.base import Condition
from triggers.content.diagnostics import Problem
from triggers.content.model import Maybe, Model
from triggers.content.scope import Scope
from triggers.content.steps.base import BaseStep, Branch, OnCreature, Step
from triggers.content.words import (
    ActionType,
    Feet,
    Id,
    Names,
    Role,
    Side,
    Text,
    Who,
)
from triggers.wording import listing, spoken


class If(BaseStep):
    """Runs steps only where a condition holds. With several targets, it is tested for each."""

    example = '{"type": "if", "when": {"type": "is_down"}, "then": [{"type": "end_spell"}]}'
    keeps_books = is_exhaustive = True
    type: Literal["if"]
    when: Condition = Field(description="The test.")
    then: list[Step] = Field([], description="Steps where it holds.")
    otherwise: list[Step] = Field([], alias="else", description="Steps where it does not.")

    def phrase(self, names: Names) -> str:
        return f"if {self.when.phrase(names)}"

    def branches(self) -> Sequence[Branch]:
        return Branch(("then",), "then", self.then), Branch(("else",), "otherwise", self.otherwise)


class ChoiceOption(Model):
    """One answer to a `choose` step."""

    id: Id = Field(description="What the player answers, and what `chose` tests for later.")
    text: Maybe[Text] = Field(None, description="What the option means, for the player.")
    do: list[Step] = Field([], description="Steps if it is picked.")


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

    def problems(self, scope: Scope) -> Iterator[Problem]:
        ids = [option.id for option in self.options]
        for index in (i for i, name in enumerate(ids) if name in ids[:i]):
            yield Problem("duplicate-id", ("options", index, "id"), f'"{ids[index]}" is already an option.')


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
    do: list[Step] = Field(description="Steps to run if anyone is selected.")

    def phrase(self, names: Names) -> str:
        kind = {"anyone": "creature", "other": "other creature"}.get(self.side, self.side)
        lead = f"{names['owner']} may select one" if self.pick else "select every"
        where = "in the zone" if self.around == "zone" else f"within {self.within} feet of {names[self.around]}"
        return f"{lead} {kind} {where}"

    def branches(self) -> Sequence[Branch]:
        return (Branch(("do",), "then", self.do),)

    def is_certain(self) -> bool:
        return not self.pick

    def inside(self, scope: Scope) -> Scope:
        return scope._replace(roles=scope.roles | {"selected"})


class Pay(OnCreature):
    """Makes a creature spend an action of some kind, if it has it, and runs steps if it did."""

    example = '{"type": "pay", "cost": "reaction", "then": [{"type": "compel"}]}'
    needs = ("Economy",)
    type: Literal["pay"]
    cost: ActionType = Field(description="The kind of action.")
    then: list[Step] = Field([], description="Steps if it paid.")

    def phrase(self, names: Names) -> str:
        return f"{self.subject(names)} spends its {spoken(self.cost)}, if it can"

    def branches(self) -> Sequence[Branch]:
        return (Branch(("then",), "then", self.then),)

    def does(self) -> tuple[str, ...]:
        return ("harm",)
