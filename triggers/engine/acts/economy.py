"""Spending actions and slots."""

import logging

from triggers import events
from triggers.engine.acts import ending, grants
from triggers.engine.runtime import Runtime
from triggers.engine.state.grants import ExtraAction, Flag, Grant
from triggers.engine.verdicts import Act
from triggers.engine.view.sheets import used_mark
from triggers.world import Creature

_log = logging.getLogger("triggers.reactions")


def charge(
    runtime: Runtime, creature: Creature, cost: str, slot: int = 0, purpose: str | None = None, attacks: int = 1
) -> Act[int]:
    """Spend an action of some kind, unless it is `free`, and any slot. Returns how many `attacks` it pays for."""
    host, has_gifts = runtime.host, creature in runtime.ledger.gifts
    if attacks != 1 and runtime.roster.has_flag(creature, "one_attack"):
        attacks = 1
    if has_gifts and (extra := _better_extra(runtime, creature, cost, purpose, attacks)):
        grants.give(runtime, creature, None, used_mark(extra), expiry=(None, "turn_end"))
        _announce(runtime, creature, extra.gift.name)
        attacks = min(attacks, getattr(extra.gift, "attacks", None) or attacks)
    elif cost == "attack" and host.attack_economy is not None:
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
        if has_gifts and cost == "reaction":
            for leader in runtime.sheets.reacts_with(creature):
                yield from charge(runtime, leader, cost) if runtime.sheets.can_pay(leader, cost) else ()
    if slot and host.slots is not None and (not runtime.now.upset or host.slots.slots(creature).get(slot)):
        host.slots.spend_slot(creature, slot)
        runtime.bus.record(events.SlotSpent(creature, slot))
    return attacks


def _better_extra(runtime: Runtime, creature: Creature, cost: str, purpose: str | None, attacks: int) -> Grant | None:
    """An extra action to spend: once its own is gone, or sooner if it is a limited one that does the job as well."""
    extra = runtime.sheets.extra(creature, cost, purpose)
    if extra is None or not isinstance(gift := extra.gift, ExtraAction):
        return None
    is_as_good = gift.only and cost != "attack" and (gift.attacks or attacks) >= attacks
    return extra if is_as_good or not runtime.sheets.has_own(creature, cost) else None


def taken(runtime: Runtime, creature: Creature, action: str) -> None:
    """Announce a plain action. Disengaging and dodging set the flags that content reads."""
    runtime.bus.record(events.ActionTaken(creature, action))
    if action == "disengage":
        grants.give(runtime, creature, None, Flag("disengaging"), expiry=(None, "turn_end"), quiet=True)
    elif action == "dodge":
        grants.give(runtime, creature, None, Flag("dodging"), expiry=(creature, "turn_start"), quiet=True)


def spent(runtime: Runtime, creature: Creature, kind: str) -> Act[None]:
    """Follow up an action that the host has spent."""
    event = _announce(runtime, creature, kind)
    if creature in runtime.ledger.sustained:
        yield from _end_unsustained(runtime, creature, kind, event)


def _announce(runtime: Runtime, creature: Creature, kind: str) -> int:
    event = runtime.bus.record(events.ActionSpent(creature, kind))
    if kind == "reaction" and _log.isEnabledFor(logging.INFO):
        _log.info("%s used its reaction", creature)
    return event


def _end_unsustained(runtime: Runtime, creature: Creature, kind: str, cause: int) -> Act[None]:
    """End each spell that had to be sustained with an action that went on something else."""
    for casting in () if runtime.sheets.extra(creature, kind, None) else runtime.castings.due(creature):
        cost = casting.entry.sustain_cost
        if cost and cost.action_type == kind and not cost.optional:
            with runtime.bus.because(cause):
                yield from ending.end(runtime, casting, "unsustained")
