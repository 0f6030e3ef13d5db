"""The turn emitter: durations and sustains are counted here."""

from triggers import events
from triggers.engine.dispatch import dispatch
from triggers.engine.emitters.base import Emitter
from triggers.engine.ledger import Timer
from triggers.engine.verdicts import Act
from triggers.world import Creature


class Turns(Emitter):
    """Publishes `turn_start` and `turn_end`."""

    __slots__ = ()

    def start(self, creature: Creature) -> Act[None]:
        """Announce a turn, after giving the creature its actions back. What has run out ends first."""
        runtime = self._runtime
        ledger, bus = runtime.ledger, runtime.bus
        if creature in ledger.ghosts:
            self._pass_ghosts(creature)
        runtime.journal.set(ledger, "turn", ledger.turn + 1)
        runtime.journal.set(ledger, "active", creature)
        event = events.TurnStarted(creature)
        bus.record(event)
        if creature in ledger.timers or creature in ledger.sustained:
            outer, bus.cause = bus.cause, event.id
            self._open(creature)
            for casting in runtime.engine.actions._due(creature):
                if cost := casting.entry.sustain_cost:
                    bus.record(events.SustainDue(creature, casting.entry.id, cost.action_type, cost.optional))
            bus.cause = outer
        signal = self._signals.turn_start
        if signal.receivers and (candidates := runtime.subscriptions.send(signal, creature, event)):
            yield from dispatch(runtime, candidates)

    def end(self, creature: Creature) -> Act[None]:
        """Announce the end of a turn. Its triggers fire, and then unpaid and expired spells end."""
        runtime = self._runtime
        ledger, bus = runtime.ledger, runtime.bus
        event = events.TurnEnded(creature)
        if runtime.view.is_up(creature):
            if candidates := self._publish(self._signals.turn_end, event):
                yield from dispatch(runtime, candidates)
        else:
            bus.record(event)
        if creature in ledger.timers or creature in ledger.sustained or None in ledger.timers:
            outer, bus.cause = bus.cause, event.id
            self._close(creature)
            self._expire(None, "turn_end")
            bus.cause = outer

    def skip(self, creature: Creature) -> Act[None]:
        """Pass the turn of a creature that is down. Nothing fires, but its spells' time goes by."""
        yield from ()
        self._runtime.journal.set(self._runtime.ledger, "active", creature)
        self._pass_ghosts(creature)
        self._open(creature)
        self._close(creature)

    def _pass_ghosts(self, creature: Creature) -> None:
        """Count the turns that would have come, just before this creature's, to those who have left."""
        ledger = self._runtime.ledger
        for ghost in ledger.ghosts.get(creature, ()):
            if ledger.gone[ghost]:
                self._runtime.journal.put(ledger.gone, ghost, False)
                continue
            self._open(ghost)
            self._close(ghost)
            if ghost not in ledger.timers:
                self._runtime.journal.remove(ledger.ghosts, creature, ghost)

    def _open(self, creature: Creature) -> None:
        ledger, journal = self._runtime.ledger, self._runtime.journal
        if timers := ledger.timers.get(creature):
            journal.put(ledger.timers, creature, tuple(Timer(*timer[:4], timer.left - 1) for timer in timers))
            self._expire(creature, "turn_start")
        for key in ledger.sustained.get(creature, ()):
            journal.set(ledger.castings[key], "due", True)

    def _close(self, creature: Creature) -> None:
        runtime = self._runtime
        for casting in runtime.engine.actions._due(creature):
            runtime.journal.set(casting, "due", False)
            if casting.entry.sustain_cost and not casting.entry.sustain_cost.optional:
                runtime.castings.end(casting, "unsustained")
        self._expire(creature, "turn_end")

    def _expire(self, clock: Creature | None, edge: str) -> None:
        runtime = self._runtime
        for timer in runtime.ledger.timers.get(clock, ()):
            if timer.left > 0 or timer.edge != edge:
                continue
            if timer.grant:
                runtime.grants.take(timer.holder, lambda grant, key=timer.grant: grant.id == key)  # type: ignore[misc]
            elif casting := runtime.ledger.castings.get(timer.casting or 0):
                runtime.castings.end(casting, "expired")
