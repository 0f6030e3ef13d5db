"""Patterns in an effect that are legal, and most likely not meant."""

from triggers.content.spell import Effect
from triggers.content.steps.base import walk
from triggers.content.steps.health import Damage
from triggers.content.triggers.base import Reactive
from triggers.content.triggers.health import Damaging

_SUFFERED = ("save", "check", "step")
"""The acts whose `actor` is the creature that a step acts on, rather than the step's owner."""


def sets_itself_off(effect: Effect) -> bool:
    """Whether an unlimited effect does, to or as the creature that it listens to, the act that it listens for."""
    trigger = effect.trigger
    if not isinstance(trigger, Reactive) or trigger.frequency != "every_time":
        return False
    if effect.when or effect.offer == "reaction" or getattr(trigger, "tag", None):
        return False
    if getattr(trigger, "movement_type", None) == "willing":
        return False
    listened = {trigger.listens_as, trigger.of if isinstance(trigger.of, str) else "zone"}
    for step in walk(effect.do):
        if step.sets_off not in trigger.answers:
            continue
        if isinstance(step, Damage) and isinstance(trigger, Damaging):
            other_type = trigger.damage_types and step.damage_type not in (*trigger.damage_types, "same")
            if other_type or trigger.source == "attack":
                continue
        doer, done_to = getattr(step, "by", "owner"), getattr(step, "who", None) or "target"
        if step.sets_off in _SUFFERED:
            doer, done_to = done_to, doer
        if (doer if trigger.listens_as == "actor" else done_to) in listened:
            return True
    return False
