"""Changing counters and pools."""

from collections.abc import Iterable, Mapping

from triggers import events
from triggers.content import limits
from triggers.content.spell import Entry
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.numbers import number
from triggers.engine.runtime import Runtime
from triggers.engine.state.casting import Casting
from triggers.engine.state.ledger import pool_name
from triggers.world import Creature


def starting(runtime: Runtime, entry: Entry, owner: Creature, slot: int) -> dict[str, int]:
    """What a file's own counters start at."""
    firing = Firing.before_use(runtime, entry, owner, slot)
    return {name: max(number(start, firing), 0) for name, start in entry.counters.items()}


def fill(runtime: Runtime, owner: Creature, counts: Mapping[str, int]) -> None:
    """Set some of a creature's pools."""
    pools = runtime.ledger.pools
    runtime.journal.put(pools, owner, {**pools.get(owner, {}), **counts})


def open_pools(runtime: Runtime, owner: Creature, entries: Iterable[Entry]) -> None:
    """Give a creature those of some files' shared pools that it does not have yet."""
    fresh: dict[str, int] = {}
    for entry in (entry for entry in entries if entry.pools):
        for name, start in (entry.pools or {}).items():
            fresh[name] = max(fresh.get(name, 0), number(start, Firing.before_use(runtime, entry, owner)))
    if fresh:
        own, held = runtime.sheets.profile(owner).pools, runtime.ledger.pools.get(owner, ())
        fill(runtime, owner, {name: own.get(name, count) for name, count in fresh.items() if name not in held})


def spend(runtime: Runtime, casting: Casting, amounts: Mapping[str, int]) -> None:
    """Take from some of a casting's counters, down to 0."""
    entry = casting.entry
    for name, amount in amounts.items():
        value = min(max(runtime.castings.counters(casting).get(name, 0) - amount, 0), limits.NUMBER)
        if name not in entry.counters:
            fill(runtime, casting.owner, {name: value})
        elif entry.kind == "feature":
            fill(runtime, casting.owner, {pool_name(entry.id, name): value})
        else:
            keeper = runtime.castings.keeper(casting)
            runtime.journal.set(keeper, "counters", keeper.counters | {name: value})
        runtime.bus.record(events.CounterChanged(casting.owner, entry.id, name, value))
