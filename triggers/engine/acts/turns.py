"""Turns: durations and sustains are counted here."""

from triggers import events
from triggers.engine.acts import ending, grants, legendary, ordering, upkeep
from triggers.engine.runtime import Runtime
from triggers.engine.state.grants import Timer
from triggers.engine.verdicts import Act
from triggers.world import Creature, Life


def start(runtime: Runtime, creature: Creature) -> Act[None]:
    """Begin a turn. What has run out ends first."""
    ledger, bus = runtime.ledger, runtime.bus
    if creature in ledger.gone_before:
        yield from _count_the_gone(runtime, creature)
    if runtime.host.refreshing is not None:
        runtime.host.refreshing.renew_actions(creature)
    runtime.journal.set(ledger, "turn", ledger.turn + 1)
    runtime.journal.set(ledger, "active", creature)
    event = events.TurnStarted(creature)
    bus.record(event)
    if creature in ledger.timers or creature in ledger.sustained:
        with bus.because(event.id):
            yield from _open(runtime, creature)
            for casting in runtime.castings.due(creature):
                if cost := casting.entry.sustain_cost:
                    bus.record(events.SustainDue(creature, casting.entry.id, cost.action_type, cost.optional))
    is_dying = runtime.settings.dying and runtime.roster.life(creature) is Life.DYING
    if creature in ledger.legendary or creature in ledger.recharging:
        with bus.because(event.id):
            if creature in ledger.legendary:
                upkeep.regain_legendary(runtime, creature)
            yield from upkeep.recharge(runtime, creature)
    if "turn_start" in bus.signals and (candidates := bus.send("turn_start", creature, event)):
        yield from ordering.at_the_edge(runtime, creature, candidates)
    if is_dying and runtime.roster.life(creature) is Life.DYING:
        with bus.because(event.id):
            yield from upkeep.death_save(runtime, creature)


def end(runtime: Runtime, creature: Creature) -> Act[None]:
    """End a turn. Its triggers fire, and then unpaid and expired spells end."""
    ledger, bus = runtime.ledger, runtime.bus
    event = events.TurnEnded(creature)
    if not (runtime.roster.is_up(creature) or runtime.roster.life(creature).takes_turns):
        bus.record(event)
    elif candidates := bus.publish("turn_end", event):
        yield from ordering.at_the_edge(runtime, creature, candidates)
    if ledger.trails:
        runtime.journal.drop(ledger.trails, creature)
    if ledger.legendary and not runtime.roster.has_flag(creature, "goes_again"):
        with bus.because(event.id):
            yield from legendary.offer_all(runtime, creature)
    if creature in ledger.timers or creature in ledger.sustained or None in ledger.timers:
        with bus.because(event.id):
            yield from _close(runtime, creature)
            yield from _expire(runtime, None, "turn_end")


def skip(runtime: Runtime, creature: Creature) -> Act[None]:
    """Pass the turn of a creature that takes none. Its spells' time goes by."""
    ledger = runtime.ledger
    runtime.journal.set(ledger, "active", creature)
    if runtime.roster.life(creature) is Life.DEAD:
        runtime.journal.put(ledger.rounds_dead, creature, ledger.rounds_dead.get(creature, 0) + 1)
    yield from _count_the_gone(runtime, creature)
    yield from _open(runtime, creature)
    yield from _close(runtime, creature)


def _count_the_gone(runtime: Runtime, creature: Creature) -> Act[None]:
    """Count the turns that would have come, just before this creature's, to those who have left."""
    ledger = runtime.ledger
    for gone in ledger.gone_before.get(creature, ()):
        if ledger.gone[gone]:
            runtime.journal.put(ledger.gone, gone, False)
            continue
        yield from _open(runtime, gone)
        yield from _close(runtime, gone)
        if gone not in ledger.timers:
            runtime.journal.remove(ledger.gone_before, creature, gone)


def _open(runtime: Runtime, creature: Creature) -> Act[None]:
    ledger, journal = runtime.ledger, runtime.journal
    if timers := ledger.timers.get(creature):
        journal.put(ledger.timers, creature, tuple([Timer(*timer[:-1], timer.left - 1) for timer in timers]))
        yield from _expire(runtime, creature, "turn_start")
    for key in ledger.sustained.get(creature, ()):
        journal.set(ledger.castings[key], "due", True)


def _close(runtime: Runtime, creature: Creature) -> Act[None]:
    for casting in runtime.castings.due(creature):
        runtime.journal.set(casting, "due", False)
        if casting.entry.sustain_cost and not casting.entry.sustain_cost.optional:
            yield from ending.end(runtime, casting, "unsustained")
    yield from _expire(runtime, creature, "turn_end")


def _expire(runtime: Runtime, clock: Creature | None, edge: str) -> Act[None]:
    for timer in runtime.ledger.timers.get(clock, ()):
        if timer.left > 0 or timer.edge != edge:
            continue
        if timer.grant:
            grants.take(runtime, timer.holder, lambda grant, key=timer.grant: grant.id == key)  # type: ignore[misc]
        elif (casting := runtime.ledger.castings.get(timer.casting or 0)) and timer.holder is None:
            yield from ending.end(runtime, casting, "expired")
        elif casting:
            yield from ending.release(runtime, casting, timer.holder, "expired")
