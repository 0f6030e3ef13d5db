"""A record of writes, from which they can be taken back. It costs far less than a snapshot a command."""

from collections import deque
from collections.abc import Iterator, MutableSequence, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")

Write = tuple[Any, Any, Any]
"""An object or dict, the attribute or key written, and the value that it had."""

_ABSENT = object()


class Journal:
    """Every write to a fight's state goes through here.

    Stored values are immutable, and no result may depend on a dict's order, which undoing does not restore.
    """

    __slots__ = ("writes",)

    def __init__(self) -> None:
        self.writes: MutableSequence[Write] = deque(maxlen=0)
        """Forgets everything, until a host that can undo puts a list here."""

    def set(self, holder: object, name: str, value: object) -> None:
        """Set an attribute."""
        self.writes.append((holder, name, getattr(holder, name)))
        setattr(holder, name, value)

    def put(self, table: dict[K, V], key: K, value: V) -> None:
        """Set a key."""
        self.writes.append((table, key, table.get(key, _ABSENT)))
        table[key] = value

    def drop(self, table: dict[K, V], key: K) -> None:
        """Delete a key, if it is there."""
        if key in table:
            self.writes.append((table, key, table.pop(key)))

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
            self.writes.append((table, key, table.pop(key)))
        elif value in values:
            self.replace(table, key, tuple(other for other in values if other != value))

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Take back, on leaving the block, whatever was written in it."""
        kept, self.writes = self.writes, []
        try:
            yield
        finally:
            revert(self.writes)
            self.writes = kept


def revert(writes: Sequence[Write]) -> list[Write]:
    """Take writes back. Reverting the result puts them back again."""
    redo: list[Write] = []
    for holder, key, old in reversed(writes):
        if not isinstance(holder, dict):
            redo.append((holder, key, getattr(holder, key)))
            setattr(holder, key, old)
            continue
        redo.append((holder, key, holder.get(key, _ABSENT)))
        if old is _ABSENT:
            del holder[key]
        else:
            holder[key] = old
    return redo
