"""Steps that give a creature more to do in its turn."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from pydantic import Field

from triggers.content.diagnostics import Problem
from triggers.content.model import Maybe
from triggers.content.scope import Scope, no_effect
from triggers.content.steps.base import OnCreature
from triggers.content.steps.lasting import Lasting
from triggers.content.words import Names
from triggers.wording import counted, listing, spoken


class ExtraAction(Lasting):
    """Gives one more action in each turn, which the ordinary commands spend. One file gives a creature only one."""

    example = '{"type": "extra_action", "only": ["attack", "dash"], "attacks": 1}'
    needs = ("Economy",)
    writes, only_with = ("economy",), (("instead", "only"),)
    type: Literal["extra_action"]
    cost: Literal["action", "bonus_action"] = Field("action", description="The kind of action.")
    only: Maybe[list[Literal["attack", "off_hand", "dash", "disengage", "dodge"]]] = Field(
        None, description="What it can be spent on; anything, if left out."
    )
    attacks: Maybe[Annotated[int, Field(ge=1, le=100)]] = Field(None, description="The most attacks that it pays for.")
    instead: Maybe[bool] = Field(
        None, description="True: once it is spent, the creature's own action cannot go on the same things that turn."
    )

    def phrase(self, names: Names) -> str:
        text = f"{self.subject(names)} has one more {spoken(self.cost)} a turn{self.until_phrase(names)}"
        text += f", only for: {spoken(listing(self.only, 'or'))}" if self.only else ""
        text += f" ({counted(self.attacks, 'attack')} at most)" if self.attacks else ""
        return f"{text}, in place of its own" if self.instead else text

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        is_bonus = self.cost == "bonus_action"
        if any((purpose == "off_hand") != is_bonus for purpose in self.only or ()):
            yield no_effect("only", "an off-hand attack takes a bonus action, and the others an action")
        if self.attacks and (is_bonus or "attack" not in (self.only or ["attack"])):
            yield no_effect("attacks", "this action cannot go on attacking")


class TakeAction(OnCreature):
    """Has a creature dash, disengage or dodge, at no cost."""

    example = '{"type": "take_action", "action": "dash"}'
    writes, needs_it_up = ("flags", "economy"), True
    type: Literal["take_action"]
    action: Literal["dash", "disengage", "dodge"] = Field(description="The action.")

    def phrase(self, names: Names) -> str:
        return f"{self.subject(names)} takes the {self.action.capitalize()} action"

    def world_needs(self) -> Iterable[str]:
        return ("Dashing",) if self.action == "dash" else ()
