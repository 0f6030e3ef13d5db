"""Gaining and losing status conditions."""

from triggers import events
from triggers.content.triggers.health import OnCondition
from triggers.engine.acts import ending, grants
from triggers.engine.acts.dispatch import dispatch
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.matching import QUALIFIERS
from triggers.engine.runtime import Runtime
from triggers.engine.state.grants import Status
from triggers.engine.verdicts import Act
from triggers.wording import listing
from triggers.world import Creature


def reported(runtime: Runtime, creature: Creature, name: str, present: bool) -> Act[None]:
    """Follow up a change that the host has made. What it adds is the creature's own, and outlasts any casting's."""
    if not present:
        lost(runtime, creature, name)
    elif grants.borne(runtime, creature, Status(name)):
        keep(runtime, creature, name)
    else:
        yield from gained(runtime, creature, name)


def keep(runtime: Runtime, creature: Creature, name: str) -> None:
    """Note that a creature has a condition of its own, besides a casting's."""
    grants.give(runtime, creature, None, Status(name))


def gained(runtime: Runtime, creature: Creature, name: str) -> Act[None]:
    """Announce a condition that the world now shows."""
    event = events.ConditionChanged(creature, name, True)
    candidates = runtime.bus.publish("on_condition", event)
    if name in runtime.roster.incapacitating:
        with runtime.bus.because(event.id):
            yield from ending.break_concentration(runtime, creature)
    yield from dispatch(runtime, candidates)


def lost(runtime: Runtime, creature: Creature, name: str) -> None:
    """Announce that the world no longer shows a condition, whoever gave it."""
    grants.take(runtime, creature, lambda grant: grant.gift == Status(name), undo=False)
    runtime.bus.record(events.ConditionChanged(creature, name, False))


@grants.UNDO
def _lift(gift: Status, runtime: Runtime, creature: Creature) -> None:
    rest, world = grants.borne(runtime, creature, gift), runtime.host.conditions
    if len(rest) == 1 and rest[0].casting is None:
        grants.forget(runtime, creature, rest[0])
    elif not rest and world is not None and gift.name in world.conditions(creature):
        world.set_condition(creature, gift.name, False)
        runtime.bus.record(events.ConditionChanged(creature, gift.name, False))


@QUALIFIERS
def _on_condition(trigger: OnCondition, firing: Firing) -> str | None:
    assert isinstance(firing.event, events.ConditionChanged)
    if trigger.conditions is not None and firing.event.condition not in trigger.conditions:
        return f"it needs {listing(trigger.conditions, 'or')}"
    return None
