"""The blinker signals of one engine."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from blinker import ANY, NamedSignal

from triggers.content.errors import did_you_mean
from triggers.content.triggers.base import TRIGGERS
from triggers.world import Creature

F = TypeVar("F", bound=Callable[..., Any])

NAMES = ("on_event", *(trigger.word() for trigger in TRIGGERS if trigger.has_signal))


class CreatureSignal(NamedSignal):
    """A signal whose senders match by equality.

    Blinker matches all but `str` and `int` by identity, and keeps 0 for itself. So each creature that someone
    connects to gets a token, and any other is sent as one that nobody has.
    """

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._tokens: dict[Creature, Any] = {ANY: ANY}
        self._rules: Callable[..., Sequence[Any]] | None = None
        """The engine's own receiver, once an effect listens."""
        self._lookups: dict[str, Any] = {}
        """Where that one finds subscriptions, by timing."""

    def connect(self, receiver: F, sender: Any = ANY, weak: bool = True) -> F:
        return super().connect(receiver, self._tokens.setdefault(sender, len(self._tokens)), weak)

    def disconnect(self, receiver: Callable[..., Any], sender: Any = ANY) -> None:
        super().disconnect(receiver, self._tokens.get(sender, -1))

    def receivers_for(self, sender: Any) -> Any:
        return super().receivers_for(self._tokens.get(sender, -1))

    def has_receivers_for(self, sender: Any) -> bool:
        return any(True for _ in self.receivers_for(sender))


class Signals:
    """One signal for each trigger that an event sets off, under the trigger's name, and `on_event` for every event.

    A receiver is called as `receiver(creature, event=event)`. The sender is the event's actor, or on
    `on_damage_taken` its recipient. What a receiver returns is ignored. The rules listen on the same signals, so
    muting one, other than `on_event`, switches off every effect with that trigger.
    """

    def __getattr__(self, name: str) -> CreatureSignal:
        # Each is made on first use, so that copying an engine costs nothing for those that it never needs.
        if name not in NAMES:
            raise AttributeError(f"There is no signal {name!r}.{did_you_mean(name, NAMES)}")
        signal: CreatureSignal = vars(self).setdefault(name, CreatureSignal(name))
        return signal

    def __iter__(self) -> Iterator[CreatureSignal]:
        return (getattr(self, name) for name in NAMES)

    def __dir__(self) -> list[str]:
        return list(NAMES)
