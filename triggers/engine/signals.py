"""The blinker signals of one engine, and the bus that numbers events and sends them."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from blinker import ANY, NamedSignal

from triggers.events import Event, Silence
from triggers.world import Creature

F = TypeVar("F", bound=Callable[..., Any])


class CreatureSignal(NamedSignal):
    """A signal whose senders match by equality.

    Blinker matches all but `str` and `int` by identity, and keeps 0 for itself. So each creature that someone
    connects to gets a token, and any other is sent as one that nobody has.
    """

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._tokens: dict[Creature, Any] = {ANY: ANY}
        self._engine: Callable[..., Any] | None = None

    def send(self, sender: Any = None, /, **kwargs: Any) -> list[tuple[Callable[..., Any], Any]]:
        # With nobody watching, looking up and inspecting the receivers would cost more than the work.
        if self._engine is not None and len(self.receivers) == 1 and not self.is_muted:
            return [(self._engine, self._engine(sender, **kwargs))]
        return super().send(sender, **kwargs)

    def connect(self, receiver: F, sender: Any = ANY, weak: bool = True) -> F:
        return super().connect(receiver, self._tokens.setdefault(sender, len(self._tokens)), weak)

    def disconnect(self, receiver: Callable[..., Any], sender: Any = ANY) -> None:
        super().disconnect(receiver, self._tokens.get(sender, -1))

    def receivers_for(self, sender: Any) -> Any:
        return super().receivers_for(self._tokens.get(sender, -1))

    def has_receivers_for(self, sender: Any) -> bool:
        return any(True for _ in self.receivers_for(sender))


class Signals:
    """One signal for each reactive trigger, under the trigger's name, and `on_event` for every event.

    A receiver is called as `receiver(creature, event=event)`. The sender is the event's actor, or on
    `on_damage_taken` its recipient. Receivers only watch: what they return is ignored.
    """

    def __init__(self) -> None:
        self.on_event = CreatureSignal("on_event")
        self.on_target_move = CreatureSignal("on_target_move")
        self.on_target_attack = CreatureSignal("on_target_attack")
        self.on_target_cast = CreatureSignal("on_target_cast")
        self.on_caster_action = CreatureSignal("on_caster_action")
        self.turn_start = CreatureSignal("turn_start")
        self.turn_end = CreatureSignal("turn_end")
        self.on_attack_hit = CreatureSignal("on_attack_hit")
        self.on_attack_miss = CreatureSignal("on_attack_miss")
        self.on_damage_dealt = CreatureSignal("on_damage_dealt")
        self.on_damage_taken = CreatureSignal("on_damage_taken")
        self.on_drop = CreatureSignal("on_drop")
        self.on_save = CreatureSignal("on_save")
        self.on_condition = CreatureSignal("on_condition")
        self.on_enter_area = CreatureSignal("on_enter_area")
        self.on_exit_area = CreatureSignal("on_exit_area")
        self.on_use = CreatureSignal("on_use")

    def __iter__(self) -> Iterator[CreatureSignal]:
        return iter(vars(self).values())


class Bus:
    """Gives each event its id and cause, and keeps those of the act in progress."""

    __slots__ = ("_watchers", "cause", "last_id", "log", "signals", "silences")

    def __init__(self) -> None:
        self.signals = Signals()
        self._watchers = self.signals.on_event.receivers
        self.last_id = 0
        self.cause: int | None = None
        self.log: list[Event] = []
        self.silences: list[Silence] = []

    def record(self, event: Event, cause: int | None = None) -> int:
        """Note that something happened, because of `cause` or else of whatever is being resolved."""
        self.last_id = event.id = self.last_id + 1
        event.cause = cause or self.cause
        self.log.append(event)
        if self._watchers:
            self.signals.on_event.send(getattr(event, "actor", None), event=event)
        return event.id
