"""Running an effect's steps. This is the one seam between acts and steps.

Acts fire effects, and the steps of an effect make acts, so the two call each other without end. Imports need not
follow: steps import acts, and file their behaviours in `BEHAVIORS`, through which acts call them.
"""

from collections.abc import Sequence
from functools import partial

from triggers import events
from triggers.content.steps.base import BaseStep
from triggers.content.steps.casting import EndSpell
from triggers.content.steps.health import Damage
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.matching import frequency_key
from triggers.engine.effects.numbers import formula
from triggers.engine.errors import CHAIN_LIMIT, STEP_LIMIT, TriggerLoopError
from triggers.engine.tables import Table
from triggers.engine.verdicts import Act, Attack, Rider
from triggers.world import Creature

BEHAVIORS: Table[Act[None] | None] = Table()
"""What each step does, and what taking an offer does. One that never waits may be a plain function."""

_END = EndSpell.model_construct(type="end_spell")


def count_firing(firing: Firing) -> None:
    """Count a firing against its trigger's frequency."""
    if firing.effect.is_limited:
        runtime, casting = firing.runtime, firing.casting
        runtime.journal.set(casting, "fired", {**casting.fired, frequency_key(firing): runtime.ledger.turn})


def fire(firing: Firing) -> Act[None]:
    """Announce an effect, and run it. On a hit that stands, all but its damage waits for the hit's to land."""
    effect, attack = firing.effect, firing.verdict
    if effect.is_limited:
        count_firing(firing)
    fired = events.TriggerFired(firing.owner, firing.casting.entry.id, firing.position, effect.trigger.type)
    firing.event_id = firing.runtime.bus.record(fired)
    if type(firing.event) is events.AttackHit and isinstance(attack, Attack) and not effect.on_cast:
        join_hit(firing, effect.do, attack)
        return _chained(firing, ())
    return _chained(firing, effect.do)


def join_hit(firing: Firing, nested: Sequence[BaseStep], attack: Attack, role: str | None = None) -> None:
    """Add the damage that is aimed at the creature hit to the hit's own, and queue the other steps."""
    rest: list[BaseStep] = []
    for step in nested:
        if (
            isinstance(step, Damage)
            and not any(isinstance(earlier, EndSpell) for earlier in rest)
            and ((step.who or "target") == role or firing.group(step.who) == (attack.target,))
        ):
            with firing.focus(role, attack.target):
                dice = formula(step, firing)
            attack._riders += (Rider(dice, firing.damage_type(step.damage_type, attack), firing.source),)
        else:
            rest.append(step)
    if rest:
        attack._after_hit += (partial(run_after_attack, firing, rest, role),)


def run_after_attack(firing: Firing, nested: Sequence[BaseStep], role: str | None, attack: Attack) -> Act[None]:
    """Run steps that waited for an attack. With a `role`, the creature attacked takes it."""
    firing.dealt += attack.damage
    return _chained(firing, nested, role, (attack.target,))


def _chained(
    firing: Firing, nested: Sequence[BaseStep], role: str | None = None, creatures: tuple[Creature, ...] = ()
) -> Act[None]:
    runtime = firing.runtime
    chain = runtime.now.chain
    chain.append(firing)
    if len(chain) > CHAIN_LIMIT:
        raise loop_error(chain, f"{CHAIN_LIMIT} nested effects")
    with runtime.bus.because(firing.event_id):
        yield from (run_for(firing, nested, role, creatures) if role else run(firing, nested))
    chain.pop()


def loop_error(chain: Sequence[Firing], limit: str) -> TriggerLoopError:
    """The error that names the effects in a chain."""
    distinct = (firing for index, firing in enumerate(chain) if not index or firing is not chain[index - 1])
    return TriggerLoopError._of([f"{f.source} ({f.effect.trigger.type}, of {f.owner})" for f in distinct], limit)


def run(firing: Firing, nested: Sequence[BaseStep]) -> Act[None]:
    """Run steps in order, until one ends the spell. A rehearsal runs only what needs no dice and no answers."""
    now = firing.runtime.now
    for step in nested:
        if firing.over:
            return
        now.steps_run += 1
        if now.steps_run > STEP_LIMIT:
            raise loop_error(now.chain, f"{STEP_LIMIT:,} steps")
        if now.is_rehearsal and not step.is_certain():
            if not step.always_ends():
                continue
            step = _END
        if (act := BEHAVIORS[type(step)](step, firing)) is not None:
            yield from act


def run_for(firing: Firing, nested: Sequence[BaseStep], role: str | None, creatures: Sequence[Creature]) -> Act[None]:
    """Run a branch for some of the creatures in a role, if there are any."""
    if not (creatures and nested):
        return
    roles = {"zone": ("zone", "target"), "selected": ("selected",), "target": ("target",)}.get(role or "target", ())
    before = [getattr(firing, name) for name in roles]
    for name in roles:
        setattr(firing, name, tuple(creatures))
    yield from run(firing, nested)
    for name, held in zip(roles, before, strict=True):
        setattr(firing, name, held)
