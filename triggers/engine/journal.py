"""A record of writes, from which they can be taken back. It costs far less than a snapshot a command."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")

Writes = list[Any]
"""Three items for each write: an object or dict, the attribute or key written, and the value that it had.

They lie flat, since a tuple for each would give the garbage collector thousands more objects to visit.
"""

_ABSENT = object()


class Journal:
    """Every write to a fight's state goes through here.

    Stored values are immutable, and no result may depend on a dict's order, which undoing does not restore.
    """

    __slots__ = ("writes",)

    def __init__(self) -> None:
        self.writes: Writes | deque[Any] = deque(maxlen=0)
        """Forgets everything, until a host that can undo puts a list here."""

    def set(self, holder: object, name: str, value: object) -> None:
        """Set an attribute."""
        self.writes.extend((holder, name, getattr(holder, name)))
        setattr(holder, name, value)

    def put(self, table: dict[K, V], key: K, value: V) -> None:
        """Set a key."""
        self.writes.extend((table, key, table.get(key, _ABSENT)))
        table[key] = value

    def drop(self, table: dict[K, V], key: K) -> None:
        """Delete a key, if it is there."""
        if key in table:
            self.writes.extend((table, key, table.pop(key)))

    def replace(self, table: dict[K, tuple[V, ...]], key: K, values: tuple[V, ...]) -> None:
        """Set the tuple under a key. An empty one leaves no key behind."""
        if values:
            self.put(table, key, values)
        else:
            self.drop(table, key)

    def add(self, table: dict[K, tuple[V, ...]], key: K, value: V) -> None:
        """Append to the tuple under a key."""
        self.put(table, key, (*table[key], value) if key in table else (value,))

    def remove(self, table: dict[K, tuple[V, ...]], key: K, value: V) -> None:
        """Take a value out of the tuple under a key."""
        values = table.get(key, ())
        if len(values) == 1 and values[0] == value:
            self.writes.extend((table, key, table.pop(key)))
        elif value in values:
            self.replace(table, key, tuple(other for other in values if other != value))

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Take back, on leaving the block, whatever was written in it."""
        kept, tried = self.writes, Writes()
        self.writes = tried
        try:
            yield
        finally:
            revert(tried)
            self.writes = kept


def revert(writes: Writes) -> Writes:
    """Take writes back. Reverting the result puts them back again."""
    redo: Writes = []
    for start in range(len(writes) - 3, -1, -3):
        holder, key, old = writes[start : start + 3]
        if not isinstance(holder, dict):
            redo += holder, key, getattr(holder, key)
            setattr(holder, key, old)
            continue
        redo += holder, key, holder.get(key, _ABSENT)
        if old is _ABSENT:
            del holder[key]
        else:
            holder[key] = old
    return redo
