"""Running an effect's steps."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, get_type_hints

from triggers import events
from triggers.content import steps
from triggers.content.steps import AnyStep
from triggers.engine.errors import CHAIN_LIMIT, STEP_LIMIT, TriggerLoopError
from triggers.engine.firing import Firing
from triggers.engine.matching import frequency_key
from triggers.engine.verdicts import Act, Attack, Rider, Sequel
from triggers.world import Creature

F = TypeVar("F", bound=Callable[[Any, Firing], Act[None] | None])

_BEHAVIORS: dict[type, Callable[[Any, Firing], Act[None] | None]] = {}


def behavior(function: F) -> F:
    """Register what the step that the function's first parameter is annotated with does."""
    _BEHAVIORS[get_type_hints(function)["step"]] = function
    return function


def count_firing(firing: Firing) -> None:
    """Count a firing against its trigger's frequency."""
    if firing.effect.is_limited:
        runtime, casting = firing.runtime, firing.casting
        runtime.journal.set(casting, "fired", {**casting.fired, frequency_key(firing): runtime.ledger.turn})


def fire(firing: Firing) -> Act[None]:
    """Announce an effect, and run it. On a hit that stands, all but its damage waits for the hit's to land."""
    effect, attack = firing.effect, firing.verdict
    count_firing(firing)
    fired = events.TriggerFired(firing.owner, firing.source, firing.position, effect.trigger.type)
    firing.event_id = firing.runtime.bus.record(fired)
    if isinstance(firing.event, events.AttackHit) and isinstance(attack, Attack) and not effect.on_cast:
        join_hit(firing, effect.do, attack)
        return _chained(firing, ())
    return _chained(firing, effect.do)


def join_hit(firing: Firing, nested: Sequence[AnyStep], attack: Attack, role: str | None = None) -> None:
    """Add the damage that is aimed at the creature hit to the hit's own, and queue the other steps."""
    rest: list[AnyStep] = []
    for step in nested:
        if (
            isinstance(step, steps.Damage)
            and not any(isinstance(earlier, steps.EndSpell) for earlier in rest)
            and ((step.who or "target") == role or firing.group(step.who) == (attack.target,))
        ):
            attack._riders += (Rider(firing.dice(step), firing.damage_type(step.damage_type, attack), firing.source),)
        else:
            rest.append(step)
    if rest:
        attack._sequels += (Sequel(firing, rest, role),)


def run_sequel(sequel: Sequel, attack: Attack) -> Act[None]:
    """Run steps that waited for an attack."""
    firing = sequel.firing
    firing.dealt += attack.damage
    return _chained(firing, sequel.steps, sequel.role, (attack.target,))


def _chained(
    firing: Firing, nested: Sequence[AnyStep], role: str | None = None, creatures: tuple[Creature, ...] = ()
) -> Act[None]:
    runtime = firing.runtime
    runtime.chain.append(firing)
    if len(runtime.chain) > CHAIN_LIMIT:
        raise loop_error(runtime.chain, f"{CHAIN_LIMIT} nested effects")
    outer, runtime.bus.cause = runtime.bus.cause, firing.event_id
    yield from (run_for(firing, nested, role, creatures) if role else run(firing, nested))
    runtime.bus.cause = outer
    runtime.chain.pop()


def loop_error(chain: Sequence[Firing], limit: str) -> TriggerLoopError:
    """The error that names the effects in a chain."""
    links = [
        f"{f.source} ({f.effect.trigger.type}, of {f.owner})"
        for i, f in enumerate(chain)
        if not i or f is not chain[i - 1]
    ]
    return TriggerLoopError._of(links, limit)


def run(firing: Firing, nested: Sequence[AnyStep]) -> Act[None]:
    """Run steps in order, until one ends the spell."""
    runtime = firing.runtime
    for step in nested:
        if firing.over:
            return
        runtime.steps_run += 1
        if runtime.steps_run > STEP_LIMIT:
            raise loop_error(runtime.chain, f"{STEP_LIMIT:,} steps")
        act = _BEHAVIORS[type(step)](step, firing)
        if act is not None:
            yield from act


def run_for(firing: Firing, nested: Sequence[AnyStep], role: str | None, creatures: Sequence[Creature]) -> Act[None]:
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
