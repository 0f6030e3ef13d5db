"""Changes to a creature's hit point maximum."""

from triggers import events
from triggers.engine.acts import grants
from triggers.engine.runtime import Runtime
from triggers.engine.state.grants import Shift
from triggers.world import Creature


def settle(runtime: Runtime, creature: Creature) -> int:
    """Bring the world in line with the changes that a creature bears. Returns how far its maximum moved."""
    health = runtime.host.health
    assert health is not None
    earlier = sum(g.gift.by for g in runtime.ledger.grants.get(creature, ()) if isinstance(g.gift, Shift))
    now = health.max_hit_points(creature)
    by = max(runtime.sheets.stat(creature, "max_hp", 0) - earlier, 1 - now)
    if by:
        grants.take(runtime, creature, lambda grant: type(grant.gift) is Shift)
        if earlier + by:
            grants.give(runtime, creature, None, Shift("max_hp", earlier + by))
        put(runtime, creature, health.hit_points(creature), now + by)
    return by


def put(runtime: Runtime, creature: Creature, left: int, most: int) -> None:
    """Set a creature's maximum, and its hit points as far as that allows."""
    health, maximum = runtime.host.health, runtime.host.max_health
    assert health is not None
    assert maximum is not None
    maximum.set_max_hit_points(creature, most := max(most, 1))
    health.set_hit_points(creature, min(left, most))
    runtime.bus.record(events.MaxHpChanged(creature, min(left, most), most))
