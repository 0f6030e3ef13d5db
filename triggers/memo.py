"""Remembering what follows from a value that never changes, but cannot be a key."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import finalize

K = TypeVar("K")
V = TypeVar("V")


def once_each(work_out: Callable[[K], V]) -> Callable[[K], V]:
    """Keeps a function's result for as long as its argument lives. The result must not hold on to the argument."""
    known: dict[int, V] = {}

    @wraps(work_out)
    def remembered(value: K) -> V:
        try:
            return known[id(value)]
        except KeyError:
            found = known[id(value)] = work_out(value)
            finalize(value, known.pop, id(value), None)
            return found

    return remembered
