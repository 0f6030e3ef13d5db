"""Changing counters and pools."""

from collections.abc import Iterable, Mapping

from triggers import events
from triggers.content import limits
from triggers.content.spell import Entry
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.numbers import number
from triggers.engine.runtime import Runtime
from triggers.engine.state.casting import Casting
from triggers.engine.state.ledger import innate_pool, pool_name
from triggers.world import Creature


def starting(runtime: Runtime, entry: Entry, owner: Creature, slot: int) -> dict[str, int]:
    """What a file's own counters start at."""
    firing = Firing.before_use(runtime, entry, owner, slot)
    return {name: max(number(start, firing), 0) for name, start in entry.own_counters.items()}


def fill(runtime: Runtime, owner: Creature, counts: Mapping[str, int]) -> None:
    """Set some of a creature's pools."""
    pools = runtime.ledger.pools
    runtime.journal.put(pools, owner, {**pools.get(owner, {}), **counts})


def pool_sizes(runtime: Runtime, owner: Creature, entries: Iterable[Entry]) -> dict[str, int]:
    """What some files' shared pools start at, for one creature."""
    sizes: dict[str, int] = {}
    for entry in (entry for entry in entries if entry.pools):
        for name, start in (entry.pools or {}).items():
            sizes[name] = max(sizes.get(name, 0), number(start, Firing.before_use(runtime, entry, owner)))
    return {name: runtime.sheets.profile(owner).pools.get(name, size) for name, size in sizes.items()}


def open_pools(runtime: Runtime, owner: Creature, entries: Iterable[Entry]) -> None:
    """Give a creature those of some files' shared pools that it does not have yet."""
    if sizes := pool_sizes(runtime, owner, entries):
        held = runtime.ledger.pools.get(owner, ())
        fill(runtime, owner, {name: size for name, size in sizes.items() if name not in held})


def open_own(runtime: Runtime, feature: Entry, owner: Creature, *, afresh: bool = False) -> None:
    """Give a creature a feature's own counters, unless it has a count of them."""
    counts = {pool_name(feature.id, name): count for name, count in starting(runtime, feature, owner, 0).items()}
    if counts and (afresh or not counts.keys() <= runtime.ledger.pools.get(owner, {}).keys()):
        fill(runtime, owner, counts)


def open_innate(runtime: Runtime, owner: Creature) -> None:
    """Give a creature the uses of those innate spells that it has no count of yet."""
    innate, held = runtime.sheets.profile(owner).innate, runtime.ledger.pools.get(owner, ())
    uses = {innate_pool(how.pool or name): how.uses for name, how in innate.items() if how.uses is not None}
    if fresh := {name: count for name, count in uses.items() if name not in held}:
        fill(runtime, owner, fresh)


def take_from(runtime: Runtime, owner: Creature, pool: str, amount: int) -> None:
    """Take from one of the pools that belong to no file."""
    fill(runtime, owner, {pool: (left := max(runtime.ledger.pools.get(owner, {}).get(pool, 0) - amount, 0))})
    source, _, counter = pool.partition("/")
    runtime.bus.record(events.CounterChanged(owner, source, counter, left))


def spend(runtime: Runtime, casting: Casting, amounts: Mapping[str, int]) -> None:
    """Take from some of a casting's counters, down to 0."""
    entry = casting.entry
    for name, amount in amounts.items():
        value = min(max(runtime.castings.counters(casting).get(name, 0) - amount, 0), limits.NUMBER)
        if name not in entry.own_counters:
            fill(runtime, casting.owner, {name: value})
        elif entry.kind == "feature":
            fill(runtime, casting.owner, {pool_name(entry.id, name): value})
        else:
            keeper = runtime.castings.keeper(casting)
            runtime.journal.set(keeper, "counters", keeper.counters | {name: value})
        runtime.bus.record(events.CounterChanged(casting.owner, entry.id, name, value))
