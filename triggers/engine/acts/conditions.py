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


def shed(runtime: Runtime, creature: Creature, name: str) -> bool:
    """Take away a creature's own share of a condition that a casting gives too. False if it has no such share."""
    borne = grants.borne(runtime, creature, Status(name))
    own = [grant for grant in borne if grant.casting is None]
    if 0 < len(own) < len(borne):
        grants.forget(runtime, creature, own[0])
    return 0 < len(own) < len(borne)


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
    roster, name = firing.runtime.roster, firing.event.condition
    if trigger.conditions is None or name in trigger.conditions:
        return None
    others = set(roster.conditions(firing.actor)) - {name}
    if any(name in (causes := roster.implying(wanted)) and causes.isdisjoint(others) for wanted in trigger.conditions):
        return None
    return f"it needs {listing(trigger.conditions, 'or')}"
