"""Calling a host's world, and wording what is wrong with its answers."""

import inspect
import traceback
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from functools import cached_property
from itertools import islice, permutations
from numbers import Integral, Real
from pathlib import Path
from typing import Any, NamedTuple

from triggers.world import Creature, Place

_SAMPLE = 12
"""How many creatures are looked at. Some checks try every pair."""

_ENDLESS = 10_000


class Fault(Exception):
    """Ends one check, at the first thing that is wrong."""


class Kind(NamedTuple):
    """What a method must return."""

    name: str
    fits: Callable[[Any], bool]


def _hashes(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def instance_of(kind: type) -> Kind:
    """The kind of value that a class makes."""
    return Kind(f"a {kind.__name__}", lambda value: isinstance(value, kind))


BOOL = Kind("True or False", lambda value: value in (True, False))
INT = Kind("an integer", lambda value: isinstance(value, Integral) and not isinstance(value, bool))
COUNT = Kind("an integer of 0 or more", lambda value: INT.fits(value) and value >= 0)
FEET = Kind("a number of 0 or more", lambda value: isinstance(value, Real) and float(value) >= 0)
PLACE = Kind("a hashable place", lambda value: value is not None and _hashes(value))
SEQUENCE = Kind("a list or a tuple", lambda value: isinstance(value, Sequence) and not isinstance(value, str))
NAMES = Kind(
    "a collection of strings",
    lambda value: (
        isinstance(value, Collection) and not isinstance(value, str) and all(isinstance(name, str) for name in value)
    ),
)


class Probe:
    """A world under test. A fault names the last call made, and what it returned."""

    def __init__(self, world: object) -> None:
        self.world = world
        self._last = ""

    def has(self, method: str) -> bool:
        """Whether the world has a method."""
        return callable(getattr(self.world, method, None))

    def call(self, method: str, *arguments: object, drain: bool = False) -> Any:
        """Call a method once. With `drain`, what it returns is run through, which is when a generator fails."""
        call = f"{method}({', '.join(f'{argument!r:.80}' for argument in arguments)})"
        try:
            value = getattr(self.world, method)(*arguments)
            if drain and isinstance(value, Iterable) and not isinstance(value, str):
                value = list(islice(value, _ENDLESS))
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)[1:]
            where = f", at {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else ""
            raise Fault(f"{call} raised {error!r:.200}{where}.") from None
        if inspect.iscoroutine(value):
            value.close()
            raise Fault(f"{call} is a coroutine, but the engine never waits: a world answers at once.")
        self._last = f"{call} returned {value!r:.120}"
        return value

    def read(self, kind: Kind, method: str, *arguments: object) -> Any:
        """Call a method that must return one kind of value, and the same one each time."""
        first = self.call(method, *arguments)
        self.expect(kind.fits(first), f"it must be {kind.name}")
        again = self.call(method, *arguments)
        self.expect(again == first, f"just before it returned {first!r:.120}, and nothing had changed")
        return again

    def items(self, method: str, *arguments: object) -> list[Hashable]:
        """Call a method that returns an iterable of ids, places or keys."""
        values: list[Hashable] = self.call(method, *arguments, drain=True)
        self.expect(isinstance(values, list) and all(map(_hashes, values)), "it must be an iterable of hashable values")
        return values

    def expect(self, holds: object, otherwise: str) -> None:
        """Raise `Fault` about the last call, unless something holds."""
        if not holds:
            raise Fault(f"{self._last}, but {otherwise}.")

    @cached_property
    def everyone(self) -> list[Creature]:
        """All the creatures, as they were when first asked for."""
        return list(self.call("creatures"))

    @property
    def creatures(self) -> list[Creature]:
        """The creatures to look at."""
        return self.everyone[:_SAMPLE]

    @property
    def pairs(self) -> Iterable[tuple[Creature, Creature]]:
        """Each two of them, both ways round."""
        return permutations(self.creatures, 2)

    def place(self, creature: Creature) -> Place:
        """Where a creature stands."""
        return self.read(PLACE, "position", creature)

    def feet(self, one: Place, other: Place) -> float:
        """The distance between two places."""
        return float(self.read(FEET, "measure", one, other))


class Check(NamedTuple):
    """A check, which runs on any world that has its methods."""

    methods: tuple[str, ...]
    function: Callable[[Probe], None]


def needs(*methods: str) -> Callable[[Callable[[Probe], None]], Check]:
    """Make a function a check of these methods."""
    return lambda function: Check(methods, function)
