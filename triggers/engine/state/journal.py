"""A record of writes, from which they can be taken back. It costs far less than a snapshot a command.

An interrupt can come between any two instructions. So each write is noted before it is made, and taking writes back
is safe to do twice.
"""

from collections import deque
from collections.abc import Callable
from functools import partial
from operator import ne
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")

Writes = list[Any]
"""Three items for each write: an object or dict, the attribute or key written, and the value that it had.

They lie flat, since a tuple for each would give the garbage collector thousands more objects to visit.
"""

_ABSENT = object()


class Journal:
    """Every write to the engine's state goes through here. Write yours through it too, and checkpoints cover them.

    Stored values must be immutable, and no result may depend on a dict's order, which is not restored.
    """

    __slots__ = ("_writes",)

    def __init__(self) -> None:
        self._writes: Writes | deque[Any] = deque(maxlen=0)
        """Forgets everything, until there is a checkpoint."""

    def set(self, holder: object, name: str, value: object) -> None:
        """Set an attribute."""
        self._writes.extend((holder, name, getattr(holder, name)))
        setattr(holder, name, value)

    def put(self, table: dict[K, V], key: K, value: V) -> None:
        """Set a key."""
        self._writes.extend((table, key, table.get(key, _ABSENT)))
        table[key] = value

    def drop(self, table: dict[K, V], key: K) -> None:
        """Delete a key, if it is there."""
        if key in table:
            self._writes.extend((table, key, table[key]))
            del table[key]

    def add(self, table: dict[K, tuple[V, ...]], key: K, value: V) -> None:
        """Append to the tuple under a key."""
        old: Any = table.get(key, _ABSENT)
        self._writes.extend((table, key, old))
        table[key] = (value,) if old is _ABSENT else (*old, value)

    def remove(self, table: dict[K, tuple[V, ...]], key: K, value: V) -> None:
        """Take a value out of the tuple under a key."""
        values = table.get(key, ())
        if len(values) == 1 and values[0] == value:
            self._writes.extend((table, key, values))
            del table[key]
        elif value in values:
            self.replace(table, key, tuple(filter(partial(ne, value), values)))

    def replace(self, table: dict[K, tuple[V, ...]], key: K, values: tuple[V, ...]) -> None:
        """Set the tuple under a key. An empty one leaves no key behind."""
        if values:
            self.put(table, key, values)
        else:
            self.drop(table, key)

    def trial(self, look: Callable[[], V]) -> V:
        """Call a function, and take back whatever it wrote."""
        kept, tried = self._writes, Writes()

        def restore() -> None:
            revert(tried)
            self._writes = kept

        def attempt() -> V:
            self._writes = tried
            return look()

        return and_then(attempt, restore)


def and_then(attempt: Callable[[], V], restore: Callable[[], None]) -> V:
    """As `try` and `finally`, but an interrupt inside `restore` has it run again, so it must be safe to repeat."""
    try:
        result = attempt()
        restore()
    except BaseException:
        restore()
        raise
    return result


def revert(writes: Writes) -> None:
    """Take writes back."""
    for start in range(len(writes) - 3, -1, -3):
        holder, key, old = writes[start : start + 3]
        if not isinstance(holder, dict):
            setattr(holder, key, old)
        elif old is _ABSENT:
            holder.pop(key, None)
        else:
            holder[key] = old


def as_it_stands(writes: Writes) -> Writes:
    """What to `revert` to have all that some writes touched as it is now."""
    now: Writes = []
    for holder, key in zip(writes[::3], writes[1::3], strict=True):
        now += holder, key, holder.get(key, _ABSENT) if isinstance(holder, dict) else getattr(holder, key)
    return now
