"""Triggers on the stages of an attack."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from pydantic import Field

from triggers import events
from triggers.content.diagnostics import Problem
from triggers.content.model import Maybe, Part
from triggers.content.scope import Scope, cannot_fire
from triggers.content.triggers.base import BEFORE_OR_AFTER, WHICH_SIDE, Reactive
from triggers.content.words import Label, Names, Timing
from triggers.wording import with_article


class AttackKind(Part):
    """Which attacks count. Every key given must hold."""

    range: Maybe[Literal["melee", "ranged"]] = Field(None, description="Only melee, or only ranged, attacks.")
    source: Maybe[Literal["weapon", "spell"]] = Field(None, description="Only weapon, or spell, attacks.")
    tag: Maybe[Label] = Field(
        None, description="A tag of the attack (`opportunity`, `off_hand`), of its weapon, or of its spell."
    )
    during_cast: Maybe[bool] = Field(None, description="Whether the attack is part of casting a spell.")

    def attack_phrase(self) -> str:
        """As in "a melee weapon attack"."""
        text = with_article(" ".join(word for word in (self.range, self.source, self.tag, "attack") if word))
        if self.during_cast is not None:
            text += f" that is {'' if self.during_cast else 'not '}part of a cast"
        return text

    def problems(self, scope: Scope) -> Iterator[Problem]:
        yield from super().problems(scope)
        if self.tag == "opportunity" and (self.range == "ranged" or self.source == "spell"):
            yield cannot_fire("tag", "an opportunity attack is a melee weapon attack")


class Attacking(AttackKind, Reactive):
    """A trigger on some stage of an attack."""

    actor, recipient = "the attacker", "the defender"
    answers: ClassVar[tuple[str, ...]] = ("attack",)
    sides = True
    role: Literal["actor", "recipient"] = Field("actor", description=WHICH_SIDE)

    def occasion(self, event: events.Exchange, names: Names) -> str:
        attacker, defender = names["actor"], names["recipient"]
        if isinstance(event, events.AttackRolled) and event.total is not None:
            return (
                f"{attacker} {'hits' if event.hit else 'misses'} {defender} ({event.total} vs AC {event.armor_class})"
            )
        if isinstance(event, events.AttackHit | events.AttackMissed):
            return f"{attacker} {'hit' if isinstance(event, events.AttackHit) else 'missed'} {defender}"
        return f"{attacker} {'attacks' if event.timing == 'before' else 'attacked'} {defender}"


class OnTargetAttack(Attacking):
    """Before an attack is rolled, or after it is wholly resolved."""

    example = '{"type": "on_target_attack", "role": "recipient"}'
    allows = ("cancel", "redirect", "decoy", "roll")
    cancelled = "the attack is lost"
    type: Literal["on_target_attack"]
    timing: Timing = Field("before", description=BEFORE_OR_AFTER)

    def act_phrase(self) -> str:
        return f"{'makes' if self.role == 'actor' else 'faces'} {self.attack_phrase()}"


class OnAttackHit(Attacking):
    """When an attack hits.

    `before`, the roll can still be changed. `after`, the hit stands: `damage` steps on the creature hit
    join the hit's damage, also from inside an `if`, and the other steps follow once that damage has landed.
    """

    example = '{"type": "on_attack_hit", "of": "owner", "range": "melee", "source": "weapon"}'
    answers = ("attack", "hit")
    allows = ("cancel", "roll", "damage")
    cancelled = "the attack misses"
    type: Literal["on_attack_hit"]
    timing: Timing = Field("after", description=BEFORE_OR_AFTER)
    critical: Maybe[bool] = Field(None, description="Only critical hits, or only other hits.")

    def act_phrase(self) -> str:
        how = {True: " critically", False: " (not critically)", None: ""}[self.critical]
        verb = f"hits{how} with" if self.role == "actor" else f"is hit{how} by"
        return f"{verb} {self.attack_phrase()}"


class OnAttackMiss(Attacking):
    """When an attack misses. `before`, the roll can still be changed."""

    example = '{"type": "on_attack_miss", "role": "recipient", "range": "melee"}'
    allows = ("roll",)
    type: Literal["on_attack_miss"]
    timing: Timing = Field("after", description=BEFORE_OR_AFTER)

    def act_phrase(self) -> str:
        return f"{'misses with' if self.role == 'actor' else 'is missed by'} {self.attack_phrase()}"
