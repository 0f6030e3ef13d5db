"""Leaving things on creatures, and taking them away again."""

from collections.abc import Callable

from triggers import events
from triggers.engine.acts.register import strike_if_spent
from triggers.engine.runtime import Runtime
from triggers.engine.state.casting import Casting
from triggers.engine.state.grants import OWN, Gift, Grant, Timer
from triggers.engine.tables import Table
from triggers.world import Creature

Expiry = tuple[Creature | None, str]
"""Whose next turn, and which edge of it. With no creature, the end of the current turn."""

UNDO: Table[None] = Table()
"""For each kind of gift, how the world is put back once a creature no longer bears it."""


@UNDO
def _only_read(gift: Gift, runtime: Runtime, creature: Creature) -> None:
    """Most gifts write nothing to the world. They are read from the ledger, and are gone with their grants."""


def give(
    runtime: Runtime, creature: Creature, casting: Casting | None, gift: Gift, *,
    expiry: Expiry | None = None, zone_bound: bool = False, as_owner: bool = False, quiet: bool = False,
) -> None:  # fmt: skip
    """Add a grant. The same one from the same casting is renewed. What it writes to the world is the caller's to."""
    ledger, journal = runtime.ledger, runtime.journal
    key, source = (casting.id, casting.entry.id) if casting else (None, OWN)
    grant = Grant(runtime.new_id(), key, source, gift, expiry[0] if expiry else None, zone_bound, as_owner)
    for old in () if getattr(gift, "stacks", None) else runtime.roster.borne(creature, gift):
        if old.casting == key:
            forget(runtime, creature, old)
            quiet = True
    enter(runtime, creature, grant)
    if expiry:
        clock, edge = expiry
        journal.add(ledger.timers, clock, Timer(key, creature, grant.id, edge, 0 if clock is None else 1))
    if casting and creature not in casting.holders:
        journal.set(casting, "holders", (*casting.holders, creature))
    if not quiet:
        _announce(runtime, creature, grant, True)


def enter(runtime: Runtime, creature: Creature, grant: Grant) -> None:
    """Write a grant, new or restored, into the ledger."""
    runtime.journal.add(runtime.ledger.grants, creature, grant)
    runtime.journal.add(getattr(runtime.ledger, grant.gift.index), creature, grant)


def take(runtime: Runtime, creature: Creature, which: Callable[[Grant], object], *, undo: bool = True) -> None:
    """Remove the grants that `which` picks. With `undo`, what they did to the world goes too."""
    ledger = runtime.ledger
    taken = [grant for grant in ledger.grants.get(creature, ()) if which(grant)]
    for grant in taken:
        forget(runtime, creature, grant)
    for grant in taken if undo and runtime.roster.is_present(creature) else ():
        UNDO[type(grant.gift)](grant.gift, runtime, creature)
        _announce(runtime, creature, grant, False)
    for grant in taken:
        if casting := ledger.castings.get(grant.casting or 0):
            if all(other.casting != casting.id for other in ledger.grants.get(creature, ())):
                runtime.journal.set(casting, "holders", tuple(c for c in casting.holders if c != creature))
            strike_if_spent(runtime, casting)


def take_all_of(runtime: Runtime, casting: Casting, holders: tuple[Creature, ...]) -> None:
    """Take from some creatures all that a casting gave them. Even if a receiver raises, none is left with any."""
    for index, holder in enumerate(holders):
        try:
            take(runtime, holder, lambda grant: grant.casting == casting.id)
        except BaseException:
            for other in holders[index + 1 :]:
                take(runtime, other, lambda grant: grant.casting == casting.id, undo=False)
            raise


def check_zones(runtime: Runtime, creature: Creature) -> None:
    """After a creature's move, remove what lasts only in a zone that it has left, or that it took away."""
    ledger = runtime.ledger
    keys = [grant.casting for grant in ledger.grants.get(creature, ()) if grant.zone_bound]
    for key in (*keys, *ledger.auras.get(creature, ())):
        if casting := ledger.castings.get(key or 0):
            take_zone_bound(runtime, casting)


def take_zone_bound(runtime: Runtime, casting: Casting) -> None:
    """Remove what lasts only inside a casting's zone from those who are no longer in it."""
    for holder in casting.holders:
        if not runtime.zones.holds(casting, holder):
            take(runtime, holder, lambda grant: grant.casting == casting.id and grant.zone_bound)


def forget(runtime: Runtime, creature: Creature, grant: Grant) -> None:
    """Strike a grant and its timer from the ledger."""
    ledger, journal = runtime.ledger, runtime.journal
    journal.remove(ledger.grants, creature, grant)
    journal.remove(getattr(ledger, grant.gift.index), creature, grant)
    for timer in ledger.timers.get(grant.clock, ()):
        if timer.grant == grant.id:
            journal.remove(ledger.timers, grant.clock, timer)


def _announce(runtime: Runtime, creature: Creature, grant: Grant, present: bool) -> None:
    gift = grant.gift
    if gift.is_modifier:
        runtime.bus.record(events.ModifierChanged(creature, grant.source, gift.kind, gift.name, present, gift.detail))
