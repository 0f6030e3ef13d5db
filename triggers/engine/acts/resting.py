"""A creature's limited uses as a whole, and the rests that fill them."""

from typing import Literal, NamedTuple

from triggers import events
from triggers.content.extents import Permanent
from triggers.engine.acts import counters, ending
from triggers.engine.acts.roster import features_of
from triggers.engine.runtime import Runtime
from triggers.engine.state.casting import STANDING
from triggers.engine.state.ledger import LEGENDARY, innate_pool, pool_name
from triggers.engine.verdicts import Act
from triggers.world import Creature

Rest = Literal["short", "long"]
_ROUNDS = {"short": 600, "long": 4_800}


class Pool(NamedTuple):
    """One of a creature's limited uses."""

    left: int
    """The uses that remain."""
    most: int
    """The uses that it holds when full."""
    rest: Rest
    """The shortest rest that fills it."""


def pools(runtime: Runtime, creature: Creature) -> dict[str, Pool]:
    """All of them, by name: a shared pool's own, or else its file's id and its counter's, as in `rage/uses`."""
    profile = runtime.sheets.profile(creature)
    entries = [
        e for name in (*features_of(runtime, creature), *profile.spells) if (e := runtime.entry_of(creature, name))
    ]
    sizes, quick = counters.pool_sizes(runtime, creature, entries), {LEGENDARY}
    for entry in entries:
        starts = counters.starting(runtime, entry, creature, 0) if entry.kind == "feature" else {}
        sizes |= (own := {pool_name(entry.id, name): size for name, size in starts.items()})
        if entry.rest == "short" or getattr(entry, "recharge", None):
            quick.update(own, entry.pools or ())
    sizes |= {innate_pool(how.pool or name): how.uses for name, how in profile.innate.items() if how.uses is not None}
    sizes |= {LEGENDARY: profile.legendary_actions} if profile.legendary_actions else {}
    held = runtime.ledger.pools.get(creature, {})
    return {
        name: Pool(held.get(name, most), most, "short" if name in quick else "long") for name, most in sizes.items()
    }


def set_left(runtime: Runtime, creature: Creature, pool: str, left: int) -> None:
    """Set what a creature has left of one."""
    counters.fill(runtime, creature, {pool: left})
    source, _, counter = pool.partition("/")
    runtime.bus.record(events.CounterChanged(creature, source, counter or "points", left))


def rest(runtime: Runtime, creature: Creature, kind: Rest) -> Act[None]:
    """End the castings by a creature or on it that do not outlast the rest, and fill what that rest fills."""
    with runtime.bus.because(runtime.bus.record(events.Rested(creature, kind))):
        for _, casting in sorted(runtime.ledger.castings.items()):
            duration = casting.entry.duration_at(casting.slot)
            is_over = not isinstance(duration, Permanent) and getattr(duration, "rounds", 0) <= _ROUNDS[kind]
            if (
                is_over
                and casting.kind is not STANDING
                and creature in (casting.owner, *casting.targets, *casting.holders)
            ):
                yield from ending.end(runtime, casting, "expired")
        for name, pool in pools(runtime, creature).items():
            if pool.left < pool.most and kind in ("long", pool.rest):
                set_left(runtime, creature, name, pool.most)
