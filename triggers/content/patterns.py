"""Patterns in an effect that are legal, and most likely not meant."""

from triggers.content import steps, triggers
from triggers.content.model import Model
from triggers.content.spell import Effect, walk
from triggers.content.steps import AnyStep

_SETS_OFF: dict[type[Model], tuple[str, ...]] = {
    steps.Damage: ("on_damage_taken", "on_damage_dealt"),
    steps.Attack: ("on_target_attack", "on_attack_hit", "on_attack_miss"),
    steps.Displacing: ("on_target_move",),
    steps.Teleport: ("on_target_move",),
    steps.Save: ("on_save",),
    steps.Cast: ("on_target_cast",),
}


def always_ends(step: AnyStep) -> bool:
    """Whether a step ends the spell however it turns out."""
    if isinstance(step, steps.Attack | steps.Save | steps.Check | steps.Chance | steps.If):
        return all(any(map(always_ends, branch.steps)) for branch in step.branches())
    return isinstance(step, steps.EndSpell)


def sets_itself_off(effect: Effect) -> bool:
    """Whether an unlimited effect does, to or as the creature that it listens to, the act that it listens for."""
    trigger = effect.trigger
    if not isinstance(trigger, triggers.Reactive) or trigger.frequency != "every_time":
        return False
    if effect.when or effect.offer == "reaction" or getattr(trigger, "tag", None):
        return False
    listened = {trigger.listens_as, trigger.of if isinstance(trigger.of, str) else "zone"}
    for step in walk(effect.do):
        if not any(isinstance(step, kind) and trigger.type in types for kind, types in _SETS_OFF.items()):
            continue
        if isinstance(trigger, triggers.Movement) and trigger.movement_type == "willing":
            continue
        if isinstance(step, steps.Damage) and isinstance(trigger, triggers.Damaging):
            other_type = trigger.damage_types and step.damage_type not in (*trigger.damage_types, "same")
            if other_type or trigger.source == "attack":
                continue
        doer, done_to = getattr(step, "by", "owner"), getattr(step, "who", None) or "target"
        if isinstance(step, steps.Save | steps.Displacing | steps.Teleport):
            doer, done_to = done_to, doer
        if (doer if trigger.listens_as == "actor" else done_to) in listened:
            return True
    return False
