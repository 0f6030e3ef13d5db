"""Gaining and losing status conditions."""

from triggers import events
from triggers.content.triggers.health import OnCondition
from triggers.engine.acts import ending, grants
from triggers.engine.acts.dispatch import dispatch, unless_cancelled
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.matching import QUALIFIERS
from triggers.engine.runtime import Runtime
from triggers.engine.state.grants import Immunity, Status
from triggers.engine.verdicts import Act, Affliction
from triggers.wording import listing
from triggers.world import Creature, Life

OF_THE_DYING = "prone", "unconscious"


def reported(runtime: Runtime, creature: Creature, name: str, present: bool) -> Act[None]:
    """Follow up a change that the host has made. What it adds is the creature's own, and outlasts any casting's."""
    if not present:
        yield from lost(runtime, creature, name)
    elif runtime.roster.borne(creature, Status(name)):
        keep(runtime, creature, name)
    else:
        yield from gained(runtime, creature, name)


def can_gain(runtime: Runtime, creature: Creature, name: str, source: str | None = None) -> bool:
    """Whether a creature can have a condition. If not, that is announced."""
    roster = runtime.roster
    why = "dead" if roster.life(creature) is Life.DEAD else "immune" if roster.is_immune(creature, name) else None
    if why:
        reason = "it is dead" if why == "dead" else f"it cannot be {'exhausted' if name == 'exhaustion' else name}"
        runtime.bus.record(events.Unaffected(creature, source, reason))
    return why is None


def may_gain(runtime: Runtime, creature: Creature, name: str, by: Creature | None, source: str | None) -> Act[bool]:
    """As `can_gain`, and effects have their say on it."""
    if not can_gain(runtime, creature, name, source):
        return False
    if not any(runtime.subscriptions.index.get(("on_condition", "before"), {}).values()):
        return True
    verdict, event = Affliction(), events.ConditionDeclared(creature, by, name, source)
    yield from dispatch(runtime, runtime.bus.publish("on_condition", event), verdict, unless_cancelled)
    return verdict.proceeds and runtime.roster.life(creature) not in (Life.DEAD, Life.GONE)


def add(runtime: Runtime, creature: Creature, name: str) -> Act[None]:
    """Give a creature a condition of its own, through the world."""
    world = runtime.host.conditions
    assert world is not None
    # One that a casting already gives is still reported, so that it outlasts the casting.
    if name not in world.conditions(creature) or runtime.roster.borne(creature, Status(name)):
        yield from reported(runtime, creature, name, True) if put_on(runtime, creature, name) else ()


def put_on(runtime: Runtime, creature: Creature, name: str, source: str | None = None) -> bool:
    """Ask the world to give a creature a condition. If it will not, that is announced."""
    world = runtime.host.conditions
    assert world is not None
    world.set_condition(creature, name, True)
    if not (took := name in world.conditions(creature)):
        runtime.bus.record(events.Unaffected(creature, source, f"it cannot be {name}"))
    return took


def remove(runtime: Runtime, creature: Creature, name: str) -> Act[None]:
    """Take a condition away through the world, whoever gave it. Those that come with dying stay."""
    world, roster = runtime.host.conditions, runtime.roster
    if world is not None and name in roster.conditions(creature) and not _is_out(runtime, creature, name):
        world.set_condition(creature, name, False)
        yield from lost(runtime, creature, name)


def _is_out(runtime: Runtime, creature: Creature, name: str) -> bool:
    return name in OF_THE_DYING and runtime.roster.life(creature) in (Life.DYING, Life.STABLE)


def shed(runtime: Runtime, creature: Creature, name: str) -> bool:
    """Take away a creature's own share of a condition that a casting gives too. False if it has no such share."""
    if _is_out(runtime, creature, name):
        return False
    borne = runtime.roster.borne(creature, Status(name))
    own = [grant for grant in borne if grant.casting is None]
    if 0 < len(own) < len(borne):
        grants.forget(runtime, creature, own[0])
    return 0 < len(own) < len(borne)


def keep(runtime: Runtime, creature: Creature, name: str) -> None:
    """Note that a creature has a condition of its own, besides a casting's."""
    grants.give(runtime, creature, None, Status(name))


def gained(
    runtime: Runtime, creature: Creature, name: str, by: Creature | None = None, source: str | None = None
) -> Act[None]:
    """Announce a condition that the world now shows."""
    event = events.ConditionChanged(creature, name, True, by, source)
    candidates = runtime.bus.publish("on_condition", event)
    if name in runtime.roster.incapacitating:
        with runtime.bus.because(event.id):
            yield from ending.break_concentration(runtime, creature)
    yield from dispatch(runtime, candidates)


def lost(runtime: Runtime, creature: Creature, name: str) -> Act[None]:
    """Announce that the world no longer shows a condition, whoever gave it. What it bound lets the creature go."""
    givers = [runtime.ledger.castings.get(g.casting or 0) for g in runtime.roster.borne(creature, Status(name))]
    grants.take(runtime, creature, lambda grant: grant.gift == Status(name), undo=False)
    with runtime.bus.because(announce_loss(runtime, creature, name)):
        for casting in givers:
            if casting and name in casting.entry.binding:
                yield from ending.release(runtime, casting, creature)


def announce_loss(runtime: Runtime, creature: Creature, name: str) -> int:
    """Record that a condition is gone, and return that event's id. Whoever wakes may be left lying."""
    event = runtime.bus.record(events.ConditionChanged(creature, name, False))
    if name == "unconscious" and runtime.settings.wake_prone and runtime.roster.is_up(creature):
        leave_lying(runtime, creature)
    return event


def leave_lying(runtime: Runtime, creature: Creature) -> None:
    """Have a creature that was lying go on being prone. It gains nothing new, so nothing is set off."""
    world = runtime.host.conditions
    if world is None or runtime.roster.is_immune(creature, "prone"):
        return
    if "prone" not in world.conditions(creature):
        if put_on(runtime, creature, "prone"):
            runtime.bus.record(events.ConditionChanged(creature, "prone", True))
    elif runtime.roster.borne(creature, Status("prone")):
        keep(runtime, creature, "prone")


@grants.UNDO
def _lift(gift: Status, runtime: Runtime, creature: Creature) -> None:
    rest, world = runtime.roster.borne(creature, gift), runtime.host.conditions
    if world is not None and gift.name not in world.conditions(creature):
        return
    if len(rest) == 1 and rest[0].casting is None:
        grants.forget(runtime, creature, rest[0])
    elif not rest and world is not None:
        world.set_condition(creature, gift.name, False)
        announce_loss(runtime, creature, gift.name)


def set_aside(runtime: Runtime, creature: Creature, name: str) -> None:
    """Hide a condition that a creature has just become immune to. Its grants stay, so that it can come back."""
    world = runtime.host.conditions
    if world is not None and name in world.conditions(creature) and not _is_out(runtime, creature, name):
        if not runtime.roster.borne(creature, Status(name)):
            keep(runtime, creature, name)
        world.set_condition(creature, name, False)
        announce_loss(runtime, creature, name)


@grants.UNDO
def bring_back(gift: Immunity, runtime: Runtime, creature: Creature) -> None:
    """Show a condition again that was set aside, if a creature is no longer immune to it."""
    world, roster = runtime.host.conditions, runtime.roster
    rest = roster.borne(creature, Status(gift.name))
    if world is None or not rest or gift.name in world.conditions(creature) or roster.is_immune(creature, gift.name):
        return
    if roster.life(creature) is Life.DEAD:
        grants.take(runtime, creature, lambda grant: grant in rest, undo=False)
        return
    if len(rest) == 1 and rest[0].casting is None:
        grants.forget(runtime, creature, rest[0])
    if not put_on(runtime, creature, gift.name):
        return
    runtime.bus.record(events.ConditionChanged(creature, gift.name, True))
    if gift.name in roster.incapacitating and creature in runtime.ledger.concentration:
        ending.discard(runtime, runtime.ledger.castings[runtime.ledger.concentration[creature]], "concentration")


@QUALIFIERS
def _on_condition(trigger: OnCondition, firing: Firing) -> str | None:
    assert isinstance(firing.event, events.ConditionChanged | events.ConditionDeclared)
    if trigger.source:
        entry = firing.runtime.entry_of(firing.event.recipient, firing.event.source or "")
        if entry is None or not (entry.is_magic if trigger.source == "magic" else entry.kind == "spell"):
            return f"no {trigger.source} imposes it"
    roster, name = firing.runtime.roster, firing.event.condition
    if trigger.conditions is None or name in trigger.conditions:
        return None
    others = set(roster.conditions(firing.actor)) - {name}
    if any(name in (causes := roster.implying(wanted)) and causes.isdisjoint(others) for wanted in trigger.conditions):
        return None
    return f"it needs {listing(trigger.conditions, 'or')}"
