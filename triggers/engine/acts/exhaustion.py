"""Levels of exhaustion. What it does to a roll is in `d20`."""

from triggers import events
from triggers.engine.acts import conditions, grants, maximum, mortality
from triggers.engine.errors import HostError
from triggers.engine.runtime import Runtime
from triggers.engine.state.grants import Exhaustion, StatChange
from triggers.engine.verdicts import Act
from triggers.world import Creature, Life

FATAL = 6


def change(runtime: Runtime, creature: Creature, levels: int, by: Creature | None, source: str | None) -> Act[None]:
    """Add levels, or with a negative number take some away."""
    health, roster = runtime.host.health, runtime.roster
    if health is None or runtime.host.max_health is None:
        raise HostError("Exhaustion needs a world with Health, and with `set_max_hit_points` (MaximumHealth).")
    before = roster.exhaustion(creature)
    level = min(max(before + levels, 0), FATAL)
    if level == before or (levels > 0 and not conditions.can_gain(runtime, creature, "exhaustion", source)):
        return
    with runtime.bus.because(runtime.bus.record(events.ExhaustionChanged(creature, level))):
        _bear(runtime, creature, level)
        if level == FATAL and roster.is_up(creature):
            yield from mortality.lose_form(runtime, creature)
            health.set_hit_points(creature, 0)
            yield from mortality.drop(runtime, creature, by, "exhaustion")
        elif level == FATAL and roster.life(creature) in (Life.DYING, Life.STABLE):
            yield from mortality.die(runtime, creature, by, "exhaustion")


def _bear(runtime: Runtime, creature: Creature, level: int) -> None:
    """Exhaustion is the only change to a stat that no casting makes."""
    health = runtime.host.health
    assert health is not None
    grants.take(runtime, creature, lambda grant: grant.casting is None and type(grant.gift) in (Exhaustion, StatChange))
    if level:
        grants.give(runtime, creature, None, Exhaustion(str(level)))
    if runtime.settings.conditions == "2024":
        speed = StatChange("speed", add=-5 * level) if level else None
    else:
        speed = StatChange("speed", fixed=0) if level >= 5 else StatChange("speed", percent=50) if level >= 2 else None
        if level >= 4:
            most = health.max_hit_points(creature)
            grants.give(runtime, creature, None, StatChange("max_hp", add=max(most // 2, 1) - most))
            maximum.settle(runtime, creature)
    if speed:
        grants.give(runtime, creature, None, speed)
