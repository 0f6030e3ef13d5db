"""Conditions on the casting, the act being answered, and the table's rules."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from triggers.content.amounts import Number, number_phrase
from triggers.content.conditions.base import BaseCondition, Bounds, is_or_not
from triggers.content.diagnostics import Problem
from triggers.content.model import Maybe
from triggers.content.scope import Scope, need_known
from triggers.content.triggers.attacks import AttackKind
from triggers.content.words import (
    Id,
    Label,
    Names,
)
from triggers.wording import spoken


class Counter(Bounds, BaseCondition):
    """One of this casting's counters is within bounds."""

    example = '{"type": "counter", "counter": "charges", "atLeast": 1}'
    reads = ("counters",)
    type: Literal["counter"]
    counter: Label = Field(description="A key of the file's `counters` or `pools`.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return f'the count of "{self.counter}" {is_or_not(true)} {self.bounds_phrase(names)}'

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        yield from scope.need_counter(self.counter)


class Compare(Bounds, BaseCondition):
    """A worked-out number is within bounds."""

    example = '{"type": "compare", "value": "slot", "atLeast": "spell_level"}'
    type: Literal["compare"]
    value: Number = Field(description="The number tested.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return f"{number_phrase(self.value, names)} {is_or_not(true)} {self.bounds_phrase(names)}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if all(isinstance(number, int | None) for number in (self.value, self.at_least, self.at_most)):
            yield Problem("constant-test", ("value",), "This always comes out the same way: all its numbers are fixed.")


class AttackIs(AttackKind, BaseCondition):
    """The attack being answered is of some kind."""

    example = '{"type": "attack", "roll": "advantage"}'
    type: Literal["attack"]
    roll: Maybe[Literal["advantage", "disadvantage", "straight"]] = Field(
        None, description="How it was rolled, once advantage and disadvantage have cancelled."
    )

    def phrase(self, names: Names, true: bool = True) -> str:
        rolled = {"straight": " rolled straight", None: ""}.get(self.roll, f" with {self.roll}")
        return f"it {is_or_not(true)} {self.attack_phrase()}{rolled}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        if not scope.answers & {"attack", "damage"}:
            yield Problem("misplaced", ("type",), f"There is no attack to test on {scope.label}.")
        elif self.roll and "decoy" in scope.allows:
            message = "How it is rolled is not settled before the roll. Test it on on_attack_hit or on_attack_miss."
            yield Problem("wrong-timing", ("roll",), message)


class Chose(BaseCondition):
    """An option was picked in a `choose` step of this casting: by this target, if each of several chose."""

    example = '{"type": "chose", "option": "warm"}'
    reads = ("choices",)
    type: Literal["chose"]
    option: Id = Field(description="The option's id.")

    def phrase(self, names: Names, true: bool = True) -> str:
        return f'"{self.option}" was{"" if true else " not"} chosen'

    def problems(self, scope: Scope) -> Iterator[Problem]:
        return need_known(self.option, scope.file.options, "option")


class Setting(BaseCondition):
    """A switch of `combat.json` is on."""

    example = '{"type": "setting", "setting": "opportunity_attacks"}'
    type: Literal["setting"]
    setting: Literal[
        "opportunity_attacks", "requires_melee_weapon", "one_reaction_per_round", "dying", "grapple_by_save",
        "edition", "edition_2024",
    ] = Field(
        description="The switch. `opportunity_attacks` is `opportunityAttacks.enabled`, `grapple_by_save` is "
        "`grappling`, and `edition` is on under either book."
    )  # fmt: skip

    def phrase(self, names: Names, true: bool = True) -> str:
        return f'the setting "{spoken(self.setting)}" is {"on" if true else "off"}'
