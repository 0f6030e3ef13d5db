"""Spending actions and slots."""

import logging

from triggers import events
from triggers.engine.acts import ending
from triggers.engine.runtime import Runtime
from triggers.engine.verdicts import Act
from triggers.world import Creature

_log = logging.getLogger("triggers.reactions")


def charge(runtime: Runtime, creature: Creature, cost: str, slot: int = 0) -> Act[None]:
    """Spend an action of some kind, unless it is `free`, and any slot, through the world."""
    host = runtime.host
    if cost == "attack" and host.attack_economy is not None:
        had_action = host.economy is not None and host.economy.can_spend(creature, "action")
        host.attack_economy.spend_attack(creature)
        if host.economy is not None and had_action and not host.economy.can_spend(creature, "action"):
            yield from spent(runtime, creature, "action")
    elif cost != "free":
        cost = "action" if cost == "attack" else cost
        if host.economy is not None:
            host.economy.spend(creature, cost)
        event = _announce(runtime, creature, cost)
        if creature in runtime.ledger.sustained:
            yield from _end_unsustained(runtime, creature, cost, event)
    if slot and host.slots is not None and (not runtime.now.upset or host.slots.slots(creature).get(slot)):
        host.slots.spend_slot(creature, slot)
        runtime.bus.record(events.SlotSpent(creature, slot))


def spent(runtime: Runtime, creature: Creature, kind: str) -> Act[None]:
    """Follow up an action that the host has spent."""
    event = _announce(runtime, creature, kind)
    if creature in runtime.ledger.sustained:
        yield from _end_unsustained(runtime, creature, kind, event)


def _announce(runtime: Runtime, creature: Creature, kind: str) -> int:
    event = runtime.bus.record(events.ActionSpent(creature, kind))
    if kind == "reaction":
        _log.info("%s used its reaction", creature)
    return event


def _end_unsustained(runtime: Runtime, creature: Creature, kind: str, cause: int) -> Act[None]:
    """End each spell that had to be sustained with an action that went on something else."""
    for casting in runtime.castings.due(creature):
        cost = casting.entry.sustain_cost
        if cost and cost.action_type == kind and not cost.optional:
            with runtime.bus.because(cause):
                yield from ending.end(runtime, casting, "unsustained")
