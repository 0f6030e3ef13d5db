"""Tables of behaviour, by the type of the thing that behaves."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])


class Table(dict[type, Callable[..., R]], Generic[R]):
    """Use it as a decorator: it files a function under the type that its first parameter is annotated with.

    A function for a base class serves every subclass that has none of its own.
    """

    def __call__(self, function: F) -> F:
        self[next(iter(function.__annotations__.values()))] = function
        return function

    def __missing__(self, kind: type) -> Callable[..., R]:
        for base in kind.__mro__[1:]:
            if base in self:
                return self.setdefault(kind, self[base])
        raise KeyError(f"{kind.__name__} has no behaviour.")
