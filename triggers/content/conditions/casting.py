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
from triggers.content.words import DamageTypeOrSame, Id, Label, Names
from triggers.wording import listing, spoken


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

    critical: Maybe[bool] = Field(None, description="Whether it is a critical hit.")
    weapon: Maybe[Id] = Field(None, description="The id of its weapon.")
    ability: Maybe[Literal["strength", "dexterity"]] = Field(
        None, description="What its weapon is wielded with. One tagged `finesse` takes the better."
    )

    def phrase(self, names: Names, true: bool = True) -> str:
        rolled = {"straight": " rolled straight", None: ""}.get(self.roll, f" with {self.roll}")
        how = "".join(f" by {means}" for means in (self.weapon, self.ability) if means)
        critical = {True: " that is a critical hit", False: " that is no critical hit", None: ""}[self.critical]
        return f"it {is_or_not(true)} {self.attack_phrase()}{how}{rolled}{critical}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        if not scope.answers & {"attack", "damage"} and not ("drop" in scope.answers and scope.stage == "before"):
            yield Problem("misplaced", ("type",), f"There is no attack to test on {scope.label}.")
        elif (self.roll or self.critical is not None) and "decoy" in scope.allows:
            message = "How it is rolled is not settled before the roll. Test it on on_attack_hit or on_attack_miss."
            yield Problem("wrong-timing", ("roll" if self.roll else "critical",), message)
        elif self.critical is not None and scope.label == "on_attack_miss":
            yield Problem("constant-test", ("critical",), "A miss is never a critical hit.")


class DamageIs(BaseCondition):
    """Some of the damage being answered, or of that which is about to drop a creature, is of one of some types."""

    example = '{"type": "damage_type", "damageTypes": ["radiant"]}'
    type: Literal["damage_type"]
    damage_types: list[DamageTypeOrSame] = Field(min_length=1, description="The types. `same` is a chosen one.")

    def phrase(self, names: Names, true: bool = True) -> str:
        kinds = listing((kind.replace("same", "of that type") for kind in self.damage_types), "or")
        return f"{'some' if true else 'none'} of the damage is {kinds}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        if "damage" not in scope.answers and not ("drop" in scope.answers and scope.stage == "before"):
            yield Problem("misplaced", ("type",), f"There is no damage to test on {scope.label}.")
        elif "same" in self.damage_types and not scope.file.has_kept_type:
            yield Problem("constant-test", ("damageTypes",), "This always holds: no type is chosen in this file.")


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
