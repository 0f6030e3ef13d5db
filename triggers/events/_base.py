"""What all events are made of."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cache
from operator import attrgetter
from typing import ClassVar, TypeVar, dataclass_transform

from triggers.wording import listing
from triggers.world import Creature

Namer = Callable[[Creature], str]
Sentence = tuple[str, str]


@dataclass(slots=True)
class Roll:
    """Dice that were rolled."""

    dice: str
    faces: tuple[int, ...]
    total: int


@dataclass(slots=True)
class DamagePart:
    """One type of damage from one source: a spell's or feature's id, or `None` for a plain attack."""

    amount: int
    damage_type: str
    source: str | None = None
    roll: Roll | None = None


@dataclass(slots=True)
class Silence:
    """Why a subscribed trigger did not fire on an event. It is not an event, and has no id."""

    event: int
    """The id of the event that it did not fire on."""
    source: str
    """Its spell or feature."""
    owner: Creature
    """The creature whose spell or feature that is."""
    trigger: str
    """The trigger's type."""
    reason: str
    """Why, in plain words."""


@dataclass(slots=True, eq=False, repr=False)
class Event:
    """Something that happened."""

    timing: ClassVar[str] = "after"
    id: int = field(default=0, kw_only=True)
    cause: int | None = field(default=None, kw_only=True)

    def sentence(self, name: Namer) -> Sentence:
        """Its tone and its text, given what to call a creature. The tone `detail` shows only in an explanation."""
        return "detail", type(self).__name__

    # Written once here. Having them generated for each kind of event would slow every start.

    def __eq__(self, other: object) -> bool:
        values = _values_of(type(self))  # type: ignore[arg-type]
        return bool(values(self) == values(other)) if type(other) is type(self) else NotImplemented

    def __repr__(self) -> str:
        shown = ", ".join(f"{one.name}={getattr(self, one.name)!r}" for one in fields(self))
        return f"{type(self).__qualname__}({shown})"


@cache
def _values_of(kind: type[Event]) -> Callable[[object], object]:
    return attrgetter(*(one.name for one in fields(kind)))


@dataclass(slots=True, eq=False, repr=False)
class Deed(Event):
    """An event that is about one creature, its `actor`."""

    actor: Creature


@dataclass(slots=True, eq=False, repr=False)
class Exchange(Deed):
    """An event between two creatures."""

    recipient: Creature


E = TypeVar("E", bound=Event)

TYPES: dict[str, type[Event]] = {}
"""Each kind of event, by the `type` that it has in JSON."""


@dataclass_transform(field_specifiers=(field,))
def event(wire_name: str) -> Callable[[type[E]], type[E]]:
    """Declare a kind of event. Logs and clients hold its name, so that is written down, and never changes."""

    def declare(cls: type[E]) -> type[E]:
        TYPES[wire_name] = made = dataclass(slots=True, eq=False, repr=False)(cls)
        return made

    return declare


def working(roll: Roll, mode: str = "straight") -> str:
    """As in "1d20 + 5 = 17"; with advantage, both rolls are shown."""
    shown = f" ({mode}: {listing(roll.faces)})" if mode != "straight" else ""
    return f"{roll.dice} = {roll.total}{shown}" if roll.faces else str(roll.total)
