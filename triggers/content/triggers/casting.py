"""Triggers on the life of a casting, and on others' casts."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from triggers import events
from triggers.content.diagnostics import Problem
from triggers.content.model import Maybe, Model
from triggers.content.scope import Scope, cannot_fire, no_effect
from triggers.content.triggers.base import BEFORE_OR_AFTER, WHICH_SIDE, BaseTrigger, Instant, Reactive
from triggers.content.words import ActionType, Bonus, Component, Feet, Label, Names, Timing
from triggers.wording import listing, spoken, with_article

EndReason = Literal["expired", "concentration", "unsustained", "dismissed", "dispelled", "step", "released", "replaced"]
_WHY = {
    "expired": "by running out",
    "concentration": "by lost concentration",
    "unsustained": "by going unpaid",
    "dismissed": "by being dismissed",
    "dispelled": "by being dispelled",
    "step": "by its own steps",
    "released": "by releasing the target",
    "replaced": "by giving way to another casting",
}


class Immediate(BaseTrigger):
    """As the spell is cast, or the feature is used."""

    example = '{"type": "immediate"}'
    has_signal = False
    is_chosen = needs_use = True
    type: Literal["immediate"]

    def phrase(self, names: Names) -> str:
        return "at once"


class AfterPrimary(BaseTrigger):
    """After all the immediate effects, unless they ended the spell."""

    example = '{"type": "after_primary"}'
    has_signal = False
    is_chosen = needs_use = True
    type: Literal["after_primary"]

    def phrase(self, names: Names) -> str:
        return "after the first effects"


class SustainCost(Model):
    """What the caster pays on each later turn."""

    action_type: ActionType = Field(description="The kind of action that pays.")
    optional: bool = Field(description="True: the caster may skip a turn. False: pay, or lose the spell.")
    at_once: Maybe[bool] = Field(None, description="With `optional`: it may be paid on the turn of the cast too.")


class OnCasterAction(Instant):
    """When the caster pays to sustain the spell: once a turn, from its next turn on."""

    example = '{"type": "on_caster_action", "sustainCost": {"actionType": "action", "optional": false}}'
    actor = "that creature"
    is_own = is_chosen = needs_use = names_place = True
    type: Literal["on_caster_action"]
    of: Literal["owner", "target"] = Field(
        "owner", description="Either way it listens to the caster, who alone can pay."
    )
    sustain_cost: SustainCost = Field(description="What sustaining costs.")
    frequency: Literal["every_time", "first_per_turn", "once"] = Field(
        "every_time", description="With `once`, only the first payment fires this effect."
    )
    priority: Bonus = Field(0, description="Among effects on one event, higher goes first.")

    def phrase(self, names: Names) -> str:
        cost = self.sustain_cost
        terms = "optional" if cost.optional else "the spell ends if a turn goes unpaid"
        terms += ", from the turn of the cast on" if cost.at_once and cost.optional else ""
        once = ", the first time only" if self.frequency == "once" else ""
        return f"when {names['owner']} sustains it with {with_article(cost.action_type)} ({terms}){once}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        cost = self.sustain_cost
        if cost.at_once and not cost.optional:
            yield no_effect("atOnce", "only an optional sustain can be paid at once").under("sustainCost")
        elif scope.file.runs_out == ("turn_start", "owner") and not cost.at_once:
            yield cannot_fire("type", 'the spell runs out as the next turn starts. Add "endsAt": "turn_end"')


class OnUse(Reactive):
    """When a creature (the `actor`) takes an action that this effect gives it, on its own turn.

    The creature that it names, if any, is the `recipient`. That one must be within `range`. A weapon attack
    that a spell gives its target reaches as far as the weapon does.
    """

    example = '{"type": "on_use", "of": "owner", "cost": "bonus_action"}'
    recipient = "the creature named"
    is_chosen = names_place = True
    type: Literal["on_use"]
    cost: Literal["action", "bonus_action", "free"] = Field(description="What the creature pays.")
    range: Maybe[Feet] = Field(
        None, description="How far off the creature named may be: the file's `range` if left out, or for `self`, any."
    )

    def act_phrase(self) -> str:
        reach = "" if self.range is None else f" on a creature within {self.range} feet"
        return f"uses it ({spoken(self.cost)}){reach}"


class OnEnd(BaseTrigger):
    """When this casting ends, or lets a target go, having taken hold. Those let go are the `target`.

    All that it gave them is gone by then. What these steps give stays as an instantaneous spell's would, and the
    zone is where it last was. Ending the whole fight does not fire it.
    """

    example = '{"type": "on_end", "reasons": ["concentration", "expired"]}'
    is_own = is_last = True
    type: Literal["on_end"]
    reasons: Maybe[list[EndReason]] = Field(
        None,
        description="Only for these reasons. `step` is `end_spell`; `released` is `release` or `retarget`; "
        "`replaced` is giving way to another casting.",
    )
    whole: Maybe[bool] = Field(
        None, description="True: only when the whole casting ends. False: only when it lets a target go and runs on."
    )
    priority: Bonus = Field(0, description="Among effects on one event, higher goes first.")

    def phrase(self, names: Names) -> str:
        how = {None: "ends or lets a target go", True: "ends", False: "lets a target go and runs on"}[self.whole]
        why = f" ({listing((_WHY[reason] for reason in self.reasons), 'or')})" if self.reasons else ""
        return f"when {names['source']} {how}{why}"

    def problems(self, scope: Scope) -> Iterator[Problem]:
        file = scope.file
        if not file.end_reasons:
            yield cannot_fire("type", 'it is always on, and has no "end_spell" step')
        elif self.reasons and not any(reason in file.end_reasons for reason in self.reasons):
            yield cannot_fire("reasons", f"it can only end for the reasons {listing(file.end_reasons, 'or')}")
        if self.whole is None and not self.reasons and not file.feet and "retarget" in file.words:
            message = 'This also fires on the caster, whom "retarget" lets go. Say "whole": true, or else false.'
            yield Problem("unclear-default", (), message)
        if self.whole is False and not (file.has_many_targets or "zone" in scope.roles or "retarget" in file.words):
            yield cannot_fire("whole", "once its only target is let go, the whole casting ends")

    def occasion(self, event: events.CastingEnded | events.TargetChanged, names: Names) -> str:
        how = "ends" if isinstance(event, events.CastingEnded) else f"lets go of {names['target']}"
        return f"{names['owner']}'s {event.source} {how}"


class OnTargetCast(Reactive):
    """Before a spell takes effect, or after. Its targets, and all in its area, are `recipient`s."""

    example = '{"type": "on_target_cast", "role": "recipient", "does": ["harm"], "area": false}'
    actor, recipient = "that spell's caster", "the one that it is cast at"
    answers = ("cast",)
    sides = True
    allows = ("cancel", "redirect")
    cancelled = "that spell fails"
    type: Literal["on_target_cast"]
    timing: Timing = Field("before", description=BEFORE_OR_AFTER)
    role: Literal["actor", "recipient"] = Field("actor", description=WHICH_SIDE)
    does: Maybe[list[Literal["harm", "attack", "damage", "heal"]]] = Field(
        None, description="Only spells that do one of these to their target, as worked out from their "
        "steps. `harm` is any attack, damage, hindrance or forced save.",
    )  # fmt: skip
    area: Maybe[bool] = Field(None, description="Only spells with an area, or only those without.")
    tag: Maybe[Label] = Field(None, description="A tag of the spell.")
    cost: Maybe[ActionType] = Field(None, description="Only spells that take this kind of action.")
    touch: Maybe[bool] = Field(None, description="Only spells of the range `touch`, or only others.")
    components: Maybe[list[Component]] = Field(None, description="Only spells with one of these components.")

    def act_phrase(self) -> str:
        text = "casts a spell" if self.role == "actor" else "faces a spell"
        if self.tag:
            text += f" tagged {self.tag}"
        text += f" of {with_article(self.cost)}" if self.cost else ""
        text += {True: " by touch", False: " not by touch", None: ""}[self.touch]
        if self.components:
            text += f" with a {listing(self.components, 'or')} component"
        if self.does:
            text += f" that can {listing(self.does, 'or')}"
        return text + {True: " over an area", False: " (not an area)", None: ""}[self.area]

    def occasion(self, event: events.Casts, names: Names) -> str:
        return f"{names['actor']} {'is casting' if event.timing == 'before' else 'cast'} {event.spell}"
