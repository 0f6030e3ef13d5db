"""What emitters have in common."""

from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar, cast

from triggers.content.errors import listing
from triggers.engine.errors import HostError
from triggers.engine.runtime import Runtime
from triggers.engine.signals import CreatureSignal
from triggers.engine.subscriptions import Candidate
from triggers.events import Deed

T = TypeVar("T")
W = TypeVar("W", bound=str)


def many(values: Iterable[T], name: str) -> tuple[T, ...]:
    """A host's list. A bare string would be read as its letters, so it is an error."""
    if isinstance(values, str):
        raise HostError(f"`{name}` takes a list, such as [{values!r}].")
    return tuple(values)


def word(given: W, known: Collection[str], name: str) -> W:
    """A host's word from a closed set, in any letter case. A wrong one would silently match nothing."""
    folded = str(given).casefold()
    if folded not in known:
        raise HostError(f"`{name}` cannot be {given!r}: it takes {listing(known, 'or')}.")
    return cast(W, folded)


class Emitter:
    """Publishes one family of acts. Methods with a leading underscore are shared inside this package only."""

    __slots__ = ("_record", "_runtime", "_signals")

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._signals = runtime.bus.signals
        self._record = runtime.bus.record

    def _publish(self, signal: CreatureSignal, event: Deed, cause: int | None = None) -> Sequence[Candidate]:
        """Record an event and send it. Returns the subscriptions that it may concern."""
        self._record(event, cause)
        return self._runtime.subscriptions.send(signal, event.actor, event) if signal.receivers else ()
