"""Steps on a hit: their damage joins the hit's own, and the rest wait for that to land."""

from collections.abc import Sequence
from functools import partial

from triggers.content.parts import mentions
from triggers.content.steps.base import BaseStep, at_top, waits_for_the_hit, writes
from triggers.content.steps.branching import If, Run
from triggers.content.steps.health import Damage
from triggers.engine.acts.running import BEHAVIORS, Hit, chained, run, run_for
from triggers.engine.effects import conditions
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.numbers import damage_dice
from triggers.engine.verdicts import Act, Attack, Rider
from triggers.memo import once_each


@BEHAVIORS
def join(hit: Hit, firing: Firing) -> Act[None]:
    """Sort some steps into a hit."""
    with firing.casting_as(hit.role, (hit.attack.target,) if hit.role else None):
        rest = yield from _sort(firing, hit.steps, hit.attack, hit.role, frozenset())
    if firing.effect.on_cast and hit.role is None:
        yield from run(firing, rest)  # a spell that is cast on a hit must be done before it takes hold
    elif rest:
        hit.attack._after_hit += (partial(run_after_attack, firing, rest, hit.role),)


def run_after_attack(firing: Firing, nested: Sequence[BaseStep], role: str | None, attack: Attack) -> Act[None]:
    """Run steps that waited for an attack. With a `role`, the creature attacked takes it."""
    firing.dealt += attack.damage
    return chained(firing, run_for(firing, nested, role, (attack.target,)) if role else run(firing, nested))


def _sort(
    firing: Firing, nested: Sequence[BaseStep], attack: Attack, role: str | None, written: frozenset[str]
) -> Act[list[BaseStep]]:
    """Add the damage that is aimed at the creature hit to the hit's own, and return the steps that are left."""
    rest: list[BaseStep] = []
    for step in nested:
        if not _has_damage(step) or waits_for_the_hit(step, written):
            rest.append(step)
        elif isinstance(step, Damage) and (step.who == role is not None or firing.group(step.who) == (attack.target,)):
            for part in step, *(step.more or ()):
                kind = firing.damage_type(part.damage_type, attack)
                follows = part.damage_type == "same" and not firing.casting.damage_type
                attack._riders += (Rider(damage_dice(part, firing), kind, firing.source, follows),)
        elif isinstance(step, If) and _can_tell_now(step, firing, attack):
            holds = yield from firing.runtime.measured(conditions.holds, step.when, firing)
            rest += yield from _sort(firing, step.then if holds else step.otherwise, attack, role, written)
        elif isinstance(step, Run):
            with firing.casting_as("target", firing.group(step.who) if step.who else None):
                left = yield from _sort(firing, step.steps, attack, role, written)
            rest += [step.model_copy().bind(left)] if left else []
        else:
            rest.append(step)
        if len(nested) > 1:
            written |= writes(step)
    return rest


@once_each
def _has_damage(step: BaseStep) -> bool:
    return any(isinstance(inner, Damage) for inner in at_top([step]))


def _can_tell_now(step: If, firing: Firing, attack: Attack) -> bool:
    """Whether an `if` has damage for the creature hit, and one answer."""
    aimed = (inner for inner in at_top([step]) if isinstance(inner, Damage | Run))
    is_single = len(firing.target) < 2 or not mentions(step.when, "target")
    return is_single and any(isinstance(one, Run) or firing.group(one.who) == (attack.target,) for one in aimed)
