"""What emitters have in common."""

from collections.abc import Callable, Collection, Iterable
from functools import partial
from typing import Any, Generic, cast

from typing_extensions import TypeVar

from triggers.engine.errors import HostError, Refusal
from triggers.engine.runtime import Runtime
from triggers.engine.verdicts import Act
from triggers.wording import listing

T = TypeVar("T")
W = TypeVar("W", bound=str)
C = TypeVar("C", default=Any)
"""A host's ids of creatures."""
P = TypeVar("P", default=Any)
"""Its places."""


def many(values: Iterable[T], name: str) -> tuple[T, ...]:
    """A host's list. A bare string would be read as its letters, so it is an error."""
    if isinstance(values, str):
        raise HostError(f"`{name}` takes a list, such as [{values!r}].")
    return tuple(values)


def word(given: W, known: Collection[str], name: str) -> W:
    """A host's word from a closed set, in any letter case. A wrong one would silently match nothing."""
    if type(given) is str and given in known:
        return given
    folded = str(given).casefold()
    if folded not in known:
        raise HostError(f"`{name}` cannot be {given!r}: it takes {listing(known, 'or')}.")
    return cast(W, folded)


def _known(value: T) -> Act[T]:
    yield from ()
    return value


class Emitter(Generic[C, P]):
    """Publishes one family of acts. A method that returns no `Act` is a query, and changes nothing."""

    __slots__ = ("_runtime",)

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    def _checked(self, check: Callable[..., T], *arguments: Any) -> Callable[[], Act[T]]:
        """Make a check now, and return how an act gets its result: with no map, by asking what was only hoped."""
        runtime = self._runtime
        if runtime.geometry.has_map:
            return partial(_known, check(runtime, *arguments))
        runtime.geometry.hopefully(check, runtime, *arguments)
        return partial(runtime.measured, check, runtime, *arguments)

    def _present(self, targets: Iterable[C]) -> tuple[C, ...]:
        named, runtime = many(targets, "targets"), self._runtime
        for target in named:
            if target in runtime.ledger.members:
                continue
            if not runtime.roster.is_present(target) or target not in runtime.host.world.creatures():
                raise Refusal("no_target", f"{target} is not in the fight.")
        return named
