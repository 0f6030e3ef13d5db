"""The conformance checks that change a world, and so get one of their own."""

from collections.abc import Callable
from typing import Any

from triggers.testing import reads
from triggers.testing.probe import BOOL, COUNT, INT, NAMES, PLACE, SEQUENCE, Fault, Probe, instance_of, needs
from triggers.world import Creature, Fate, Life


def write(
    probe: Probe, change: tuple[Any, ...], look: Callable[[Creature], object], expected: object, what: str
) -> None:
    """Make a call about one creature, and see that `look` shows it there and nowhere else."""
    method, creature, *arguments = change
    before = {other: look(other) for other in probe.creatures}
    probe.call(*change)
    call = f"{method}({', '.join(f'{argument!r:.80}' for argument in (creature, *arguments))})"
    if list(probe.read(SEQUENCE, "creatures")) != probe.everyone:
        raise Fault(f"{call} changed creatures(). A creature leaves only after `creatures.removed`.")
    for other, was in before.items():
        wanted, now = expected if other == creature else was, look(other)
        if now != wanted:
            raise Fault(f"After {call}, {what} of {other!r} should be {wanted!r}, not {now!r}.")


def first(probe: Probe, fits: Callable[[Creature], object], who: str) -> Creature:
    """The first creature that fits, or the fault that the world has none."""
    for creature in probe.creatures:
        if fits(creature):
            return creature
    raise Fault(f"The check needs a world with a creature that {who}.")


@needs("can_spend", "spend")
def _spend(probe: Probe) -> None:
    def left(creature: Creature) -> list[str]:
        return [kind for kind in reads.ACTIONS if probe.read(BOOL, "can_spend", creature, kind)]

    creature = first(probe, left, "can spend some kind of action")
    kind = left(creature)[-1]
    others = [other for other in left(creature) if other != kind]
    write(probe, ("spend", creature, kind), left, others, "what can_spend() allows")


@needs("can_spend", "spend", "renew_actions")
def _renew_actions(probe: Probe) -> None:
    def look(creature: Creature) -> object:
        return probe.read(BOOL, "can_spend", creature, "action")

    creature = first(probe, look, "has its action")
    probe.call("spend", creature, "action")
    write(probe, ("renew_actions", creature), look, True, "can_spend() for the action")


@needs("slots", "spend_slot")
def _spend_slot(probe: Probe) -> None:
    def left(creature: Creature) -> dict[int, int]:
        return {level: count for level, count in probe.read(reads.SLOTS, "slots", creature).items() if count}

    creature = first(probe, left, "has a spell slot")
    for level in left(creature):
        slots = left(creature)
        slots[level] -= 1
        write(probe, ("spend_slot", creature, level), left, {k: n for k, n in slots.items() if n}, "slots()")


@needs("slots", "spend_slot", "restore_slot")
def _restore_slot(probe: Probe) -> None:
    def left(creature: Creature) -> dict[int, int]:
        return {level: count for level, count in probe.read(reads.SLOTS, "slots", creature).items() if count}

    creature = first(probe, left, "has a spell slot")
    level, count = min(left(creature).items())
    for _ in range(count):
        probe.call("spend_slot", creature, level)
    write(probe, ("restore_slot", creature, level), left, left(creature) | {level: 1}, "slots()")


@needs("hit_points", "max_hit_points", "set_hit_points", "is_up")
def _set_hit_points(probe: Probe) -> None:
    def look(creature: Creature) -> tuple[int, bool]:
        return probe.read(INT, "hit_points", creature), probe.read(BOOL, "is_up", creature)

    creature = first(probe, lambda creature: look(creature)[1], "is up")
    for value in 1, probe.read(COUNT, "max_hit_points", creature), 0:
        write(probe, ("set_hit_points", creature, value), look, (value, value > 0), "hit_points() and is_up()")


@needs("temp_hit_points", "set_temp_hit_points")
def _set_temp_hit_points(probe: Probe) -> None:
    def look(creature: Creature) -> object:
        return probe.read(COUNT, "temp_hit_points", creature)

    for value in 7, 3, 0:
        write(probe, ("set_temp_hit_points", probe.creatures[0], value), look, value, "temp_hit_points()")


@needs("max_hit_points", "set_max_hit_points")
def _set_max_hit_points(probe: Probe) -> None:
    def look(creature: Creature) -> object:
        return probe.read(COUNT, "max_hit_points", creature)

    for value in 5_000, 2_000:
        write(probe, ("set_max_hit_points", probe.creatures[0], value), look, value, "max_hit_points()")


@needs("fate", "set_fate", "set_hit_points")
def _set_fate(probe: Probe) -> None:
    def look(creature: Creature) -> object:
        return probe.read(instance_of(Fate), "fate", creature)

    creature = probe.creatures[0]
    probe.call("set_hit_points", creature, 0)
    for fate in Fate(Life.DYING, 1, 2), Fate(Life.STABLE), Fate(Life.DEAD, 0, 3):
        write(probe, ("set_fate", creature, fate), look, fate, "fate()")
        if probe.has("is_free") and probe.has("position") and fate.state.fills_space:
            probe.expect(
                not probe.read(BOOL, "is_free", probe.place(creature)), f"{creature!r} lies there, {fate.state}"
            )


@needs("has_attack", "spend_attack", "can_spend")
def _spend_attack(probe: Probe) -> None:
    def look(creature: Creature) -> object:
        return probe.read(BOOL, "can_spend", creature, "action")

    creature = first(probe, look, "has its action")
    write(probe, ("spend_attack", creature), look, False, "can_spend() for the action")
    for _ in range(100):
        if probe.read(BOOL, "has_attack", creature):
            probe.call("spend_attack", creature)
    probe.expect(not probe.read(BOOL, "has_attack", creature), "a hundred attacks have been spent")


@needs("conditions", "set_condition")
def _set_condition(probe: Probe) -> None:
    def look(creature: Creature) -> list[str]:
        return sorted(set(probe.read(NAMES, "conditions", creature)))

    creature = probe.creatures[0]
    for name, present in ("prone", True), ("poisoned", True), ("prone", False), ("poisoned", False):
        names = {*look(creature), name} if present else set(look(creature)) - {name}
        write(probe, ("set_condition", creature, name, present), look, sorted(names), "conditions()")


@needs("position", "is_up", "landings", "is_free", "relocate")
def _relocate(probe: Probe) -> None:
    def room(creature: Creature) -> Any:
        return probe.read(BOOL, "is_up", creature) and probe.read(SEQUENCE, "landings", creature, 30)

    creature = first(probe, room, "is up, and has a free place within 30 feet")
    home, goal = probe.place(creature), room(creature)[-1]
    probe.expect(PLACE.fits(goal), f"each must be {PLACE.name}")
    alone = [probe.place(other) for other in probe.everyone].count(home) == 1
    write(probe, ("relocate", creature, goal), probe.place, goal, "position()")
    probe.expect(not probe.read(BOOL, "is_free", goal), f"relocate() has put {creature!r} there")
    probe.expect(not alone or probe.read(BOOL, "is_free", home), f"relocate() has taken {creature!r} away")
    if all(map(probe.has, reads.near.methods)):
        reads.near.function(probe)


CHECKS = (
    _spend, _spend_slot, _set_hit_points, _set_temp_hit_points, _set_condition, _relocate,
    _set_max_hit_points, _set_fate, _spend_attack, _restore_slot, _renew_actions,
)  # fmt: skip
