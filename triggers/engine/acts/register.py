"""Entering castings in the ledger and its indexes, and striking them out."""

from typing import TypeVar

from triggers import events
from triggers.content.extents import Timed
from triggers.engine.runtime import Runtime
from triggers.engine.state.casting import AFTERMATH, LASTING, STANDING, Casting
from triggers.engine.state.grants import Timer
from triggers.world import Creature, Shape

K = TypeVar("K")


def enter(runtime: Runtime, casting: Casting) -> None:
    """Enter a casting, new or restored."""
    ledger, journal = runtime.ledger, runtime.journal
    journal.put(ledger.castings, casting.id, casting)
    if casting.kind is STANDING:
        journal.add(ledger.standing, casting.owner, casting.id)
    elif casting.kind is not AFTERMATH:
        _index_zone(runtime, casting, True)
        if casting.entry.duration_at(casting.slot).concentration:
            journal.put(ledger.concentration, casting.owner, casting.id)
    if casting.established:
        _listen(runtime, casting, True)


def strike_out(runtime: Runtime, casting: Casting) -> None:
    """Have a casting be over. What it gave is the caller's to take away."""
    ledger, journal = runtime.ledger, runtime.journal
    journal.set(casting, "ended", True)
    journal.drop(ledger.castings, casting.id)
    if casting.established:
        _listen(runtime, casting, False)
    elif casting.parent:
        runtime.subscriptions.remove(casting)
    if casting.kind is STANDING:
        journal.remove(ledger.standing, casting.owner, casting.id)
    elif casting.kind is not AFTERMATH:
        _index_zone(runtime, casting, False)
    if ledger.concentration.get(casting.owner) == casting.id:
        journal.drop(ledger.concentration, casting.owner)
    for clock in _clocks(casting):
        _stop_clock(runtime, casting, clock)


def _clocks(casting: Casting) -> tuple[Creature, ...]:
    """Those by whose turns a casting's duration is counted."""
    if casting.clock is not None:
        return (casting.clock,)
    return casting.targets if runs_on_its_targets(casting) else ()


def runs_on_its_targets(casting: Casting) -> bool:
    """Whether each target counts its duration for itself, so that it ends with the last of them."""
    return (
        casting.clock is None
        and casting.established
        and casting.kind is LASTING
        and casting.entry.duration.type == "timed"
    )


def _start_clock(runtime: Runtime, casting: Casting, clock: Creature) -> None:
    duration = casting.entry.duration_at(casting.slot)
    assert isinstance(duration, Timed)
    holder = clock if casting.clock is None else None
    runtime.journal.add(runtime.ledger.timers, clock, Timer(casting.id, holder, 0, duration.ends_at, duration.rounds))


def _stop_clock(runtime: Runtime, casting: Casting, clock: Creature) -> None:
    for timer in runtime.ledger.timers.get(clock, ()):
        if timer.casting == casting.id and not timer.grant:
            runtime.journal.remove(runtime.ledger.timers, clock, timer)


def strike_if_spent(runtime: Runtime, casting: Casting) -> None:
    """Forget a casting that stays only for what it gave, once no creature bears any of it."""
    if not (casting.ended or casting.established or casting.holders or casting in runtime.now.unfinished):
        strike_out(runtime, casting)


def take_hold(runtime: Runtime, casting: Casting) -> None:
    """Have a casting's triggers subscribe, and its time start to run."""
    runtime.journal.set(casting, "established", True)
    _listen(runtime, casting, True)
    if isinstance(duration := casting.entry.duration, Timed):
        if duration.counted_on == "owner" or not casting.targets:
            runtime.journal.set(casting, "clock", casting.owner)
        elif duration.counted_on == "target":
            runtime.journal.set(casting, "clock", casting.targets[0])
        for clock in _clocks(casting):
            _start_clock(runtime, casting, clock)


def set_targets(runtime: Runtime, casting: Casting, targets: tuple[Creature, ...]) -> None:
    """Change whom a casting is on, and so whom it listens to."""
    if casting.established:
        _listen(runtime, casting, False)
    before = _clocks(casting)
    runtime.journal.set(casting, "targets", targets)
    for clock in dict.fromkeys((*before, *(after := _clocks(casting)))):
        if (clock in before) != (clock in after):
            (_stop_clock if clock in before else _start_clock)(runtime, casting, clock)
    if casting.established:
        _listen(runtime, casting, True)


def set_shape(runtime: Runtime, casting: Casting, shape: Shape) -> None:
    """Put a casting's zone somewhere else."""
    _index_zone(runtime, casting, False)
    runtime.journal.set(casting, "shape", shape)
    _index_zone(runtime, casting, True)
    runtime.bus.record(events.ZonePlaced(casting.owner, casting.entry.id, casting.id, shape.origin))


def mark(runtime: Runtime, table: dict[K, bool], key: K, is_in: bool) -> None:
    """Put something in one of the ledger's sets, or take it out."""
    if is_in:
        runtime.journal.put(table, key, True)
    else:
        runtime.journal.drop(table, key)


def note_bulk(runtime: Runtime, creature: Creature) -> None:
    """Note whether a creature now fills more than one place."""
    bodies, where = runtime.host.bodies, runtime.host.map
    places = () if bodies is None or where is None else bodies.footprint(creature, where.position(creature))
    mark(runtime, runtime.ledger.bulky, creature, len(places) > 1)


def _index_zone(runtime: Runtime, casting: Casting, present: bool) -> None:
    ledger, zone = runtime.ledger, casting.entry.zone
    if zone is None:
        return
    write = runtime.journal.add if present else runtime.journal.remove
    if casting.shape is not None:
        for region in runtime.zones.regions(casting.shape):
            write(ledger.placed_zones, region, casting.id)
    else:
        write(ledger.auras, casting.owner, casting.id)
        ledger.widest_aura = max(ledger.widest_aura, zone.size_at(9))  # only a bound, so never taken back
    if zone.is_screen:
        mark(runtime, ledger.screens, casting.id, present)
        if zone.solid:
            runtime.terrain.raise_barriers()


def _listen(runtime: Runtime, casting: Casting, present: bool) -> None:
    ledger = runtime.ledger
    (runtime.subscriptions.add if present else runtime.subscriptions.remove)(casting)
    write = runtime.journal.add if present else runtime.journal.remove
    if casting.entry.tracks_steps:
        write(ledger.trackers, casting.owner, casting.id)
    if casting.kind is STANDING:
        return
    write(ledger.by_owner, casting.owner, casting.id)
    for target in casting.targets:
        write(ledger.by_target, target, casting.id)
    if casting.entry.sustain_cost:
        write(ledger.sustained, casting.owner, casting.id)
