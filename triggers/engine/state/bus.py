"""The bus, which numbers events, notes their causes and sends them."""

from collections.abc import Sequence

from triggers.engine.state.signals import CreatureSignal, Signals
from triggers.engine.state.subscriptions import Candidate, Find
from triggers.events import Deed, Event, Silence
from triggers.world import Creature


class Bus:
    """It keeps the events of the act in progress. `find` says which of some subscriptions an event may concern."""

    __slots__ = ("_find", "cause", "last_id", "log", "signals", "silences")

    def __init__(self, signals: Signals, find: Find) -> None:
        self.signals: dict[str, CreatureSignal] = vars(signals)
        """Those that anyone has connected to."""
        self._find = find
        self.last_id = 0
        self.cause: int | None = None
        self.log: list[Event] = []
        self.silences: list[Silence] = []

    def record(self, event: Event, cause: int | None = None) -> int:
        """Note that something happened, because of `cause` or else of whatever is being resolved."""
        self.last_id = event.id = self.last_id + 1
        event.cause = cause or self.cause
        self.log.append(event)
        if "on_event" in self.signals:
            self.signals["on_event"].send(getattr(event, "actor", None), event=event)
        return event.id

    def publish(self, trigger: str, event: Deed, cause: int | None = None) -> Sequence[Candidate]:
        """Record an event and send it. Returns the subscriptions that it may concern."""
        # `record` is written out here, since most events come this way.
        self.last_id = event.id = self.last_id + 1
        event.cause = cause or self.cause
        self.log.append(event)
        if "on_event" in self.signals:
            self.signals["on_event"].send(event.actor, event=event)
        return self.send(trigger, event.actor, event) if trigger in self.signals else ()

    def send(self, trigger: str, sender: Creature, event: Deed) -> Sequence[Candidate]:
        """Send an event that is already recorded. Hosts' receivers watch it, and ours returns the candidates."""
        if (signal := self.signals.get(trigger)) is None:
            return ()
        if signal._rules is not None and len(signal.receivers) == 1 and not signal.is_muted:
            # With nobody watching, looking up and inspecting the receivers would cost more than the work.
            return self._find(signal._lookups[event.timing], event) if event.timing in signal._lookups else ()
        for receiver, found in signal.send(sender, event=event):
            if receiver is signal._rules:
                return found  # type: ignore[no-any-return]
        return ()

    def because(self, cause: int | None) -> "Because":
        """A `with` block in which an event is the cause of what is recorded."""
        return Because(self, cause)


class Because:
    """The scope of a cause."""

    __slots__ = ("_bus", "_outer")

    def __init__(self, bus: Bus, cause: int | None) -> None:
        self._bus, self._outer = bus, bus.cause
        bus.cause = cause

    def __enter__(self) -> None:
        pass

    def __exit__(self, error: object, *_: object) -> None:
        # An act that is given up may be closed at any later moment, and must then touch nothing.
        if error is None:
            self._bus.cause = self._outer
