"""Triggers on damage, and on what it and other things do to a creature."""

from collections.abc import Iterable, Iterator
from typing import Literal

from pydantic import Field

from triggers import events
from triggers.content.diagnostics import Problem
from triggers.content.model import Maybe
from triggers.content.scope import Scope, cannot_fire
from triggers.content.triggers.base import BEFORE_OR_AFTER, Reactive
from triggers.content.words import INCAPACITATING, Ability, DamageType, Label, Names, Status, Timing
from triggers.wording import listing, with_article


class Damaging(Reactive):
    """A trigger on one instance of damage. The dealer is the `actor`, the creature hurt the `recipient`."""

    actor, recipient = "the damage's dealer", "the creature hurt"
    answers = ("damage",)
    sides = True
    allows = ("cancel", "damage")
    cancelled = "the damage is prevented"
    timing: Timing = Field("after", description=BEFORE_OR_AFTER)
    damage_types: Maybe[list[DamageType]] = Field(
        None, description="Only damage with one of these types. Of a hit of several types, the effect sees and changes "
        "only these.",
    )  # fmt: skip
    source: Maybe[Literal["attack", "spell"]] = Field(None, description="Only damage of attacks, or spells.")
    tag: Maybe[Label] = Field(None, description="A tag of the attack, weapon or spell that deals it.")
    halved_by: Maybe[Ability] = Field(None, description="Only damage that a save of this ability would halve.")
    saved: Maybe[bool] = Field(None, description="Only damage that a save would halve, and was or was not made.")

    def damage_phrase(self) -> str:
        """As in "fire or cold damage from an attack"."""
        text = f"{listing(self.damage_types, 'or')} damage" if self.damage_types else "damage"
        if self.source:
            text += f" from {with_article(self.source)}"
        if self.halved_by or self.saved is not None:
            result = {True: " (made)", False: " (failed)", None: ""}[self.saved]
            text += f" that {with_article(f'{self.halved_by} save' if self.halved_by else 'save')} halves{result}"
        return f"{text} tagged {self.tag}" if self.tag else text

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.source == "attack" and (self.halved_by or self.saved is not None):
            yield cannot_fire("source", "no save halves the damage of an attack")

    def occasion(self, event: events.DamageDeclared | events.DamageTaken, names: Names) -> str:
        if isinstance(event, events.DamageDeclared):
            return f"{names['recipient']} is about to take {sum(part.amount for part in event.parts)} damage"
        dealer = "" if event.actor is None else f" from {names['actor']}"
        return f"{names['recipient']} took {event.amount} damage{dealer}"


class OnDamageDealt(Damaging):
    """When a creature deals damage. It is the `actor`, and the creature hurt is the `recipient`."""

    example = '{"type": "on_damage_dealt", "of": "owner"}'
    type: Literal["on_damage_dealt"]

    def act_phrase(self) -> str:
        return f"deals {self.damage_phrase()}"


class OnDamageTaken(Damaging):
    """When a creature takes damage. It is the `recipient`, and the dealer, if any, is the `actor`."""

    example = '{"type": "on_damage_taken", "timing": "before", "damageTypes": ["fire", "cold"]}'
    type: Literal["on_damage_taken"]

    @property
    def listens_as(self) -> str:
        return "recipient"

    def act_phrase(self) -> str:
        return f"takes {self.damage_phrase()}"


class OnDrop(Reactive):
    """When a creature (the `actor`) drops to 0 hit points. Whoever dropped it is the `recipient`.

    A `cancel` before it leaves the creature at 1 hit point, and any healing in that effect comes on top.
    """

    example = '{"type": "on_drop"}'
    actor, recipient = "the creature dropped", "the one who dropped it"
    answers = ("drop",)
    sides = True
    allows = ("cancel",)
    cancelled = "it stays up, at 1 hit point"
    type: Literal["on_drop"]
    timing: Timing = Field("after", description=BEFORE_OR_AFTER)
    role: Literal["actor", "recipient"] = Field(
        "actor", description="`actor`: the creature listened to drops. `recipient`: it drops another."
    )

    def act_phrase(self) -> str:
        return f"drops{'' if self.role == 'actor' else ' a creature'} to 0 hit points"

    def occasion(self, event: events.Exchange, names: Names) -> str:
        return f"{names['actor']} {'is about to drop' if event.timing == 'before' else 'dropped'}"

    def world_needs(self) -> Iterable[str]:
        return ("Health",) if self.timing == "before" else ()

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.timing == "after":
            yield from self.after_concentration(scope, "its owner drops")


class OnDeath(Reactive):
    """When a creature (the `actor`) dies. Whoever killed it, if anyone, is the `recipient`.

    Under rules in which nobody dies, it is when a creature drops.
    """

    example = '{"type": "on_death"}'
    actor, recipient = "the one who died", "its killer"
    answers = ("death",)
    sides = True
    type: Literal["on_death"]
    role: Literal["actor", "recipient"] = Field(
        "actor", description="`actor`: the creature listened to dies. `recipient`: it kills another."
    )

    def act_phrase(self) -> str:
        return "dies" if self.role == "actor" else "kills a creature"

    def occasion(self, event: events.Exchange, names: Names) -> str:
        return f"{names['actor']} died"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        yield from self.after_concentration(scope, "its owner dies")


class OnCondition(Reactive):
    """When a creature (the `actor`) gains a status condition. Whoever imposes it, if anyone, is the `recipient`."""

    example = '{"type": "on_condition", "conditions": ["prone"]}'
    recipient = "the one who imposes it"
    answers = ("condition",)
    allows = ("cancel",)
    cancelled = "it does not gain the condition"
    type: Literal["on_condition"]
    timing: Maybe[Timing] = Field(None, description="With `before`, a `cancel` can keep it from landing.")
    source: Maybe[Literal["spell", "magic"]] = Field(
        None, description="Only one that a spell imposes, or for `magic`, also a feature tagged `magical`."
    )
    conditions: Maybe[list[Status]] = Field(
        None, description="Only these status conditions. One who is stunned, say, becomes `incapacitated` too."
    )

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.stage == "after" and self.conditions and INCAPACITATING.issuperset(self.conditions):
            yield from self.after_concentration(scope, "its owner is incapacitated")

    def act_phrase(self) -> str:
        text = f"becomes {listing(self.conditions, 'or')}" if self.conditions else "gains a condition"
        return f"{text} by {self.source.replace('spell', 'a spell')}" if self.source else text

    def occasion(self, event: events.ConditionChanged | events.ConditionDeclared, names: Names) -> str:
        return f"{names['actor']} is {'about to be ' if event.timing == 'before' else ''}{event.condition}"
