"""What a casting can leave on a creature. How each kind is undone stands beside the code that gives it."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from triggers.world import Creature

OWN = "own"
"""The source of a grant that no casting made."""

GIFTS: dict[str, type["Gift"]] = {}
"""Each kind, by the name that it has in saves and events."""


@dataclass(frozen=True)
class Gift:
    """What is given."""

    kind: ClassVar[str]
    is_modifier: ClassVar[bool] = True
    """Whether `ModifierChanged` tells of it. The others change the world, and have events of their own."""
    name: str

    def __init_subclass__(cls) -> None:
        GIFTS[cls.kind] = cls

    @property
    def detail(self) -> str:
        """What its name does not say, for an event."""
        return ""


class Status(Gift):
    """A status condition."""

    kind, is_modifier = "condition", False


class TempHp(Gift):
    """The temporary hit points that the creature has."""

    kind, is_modifier = "temp_hp", False


class Flag(Gift):
    """A flag."""

    kind = "flag"


class Resistance(Gift):
    """Resistance to a damage type, or to `all`."""

    kind = "resistance"


class Exhaustion(Gift):
    """A level of exhaustion, as text."""

    kind, is_modifier = "exhaustion", False


class Mark(Gift):
    """Something that the creature has done on this turn, which limits what else it may do."""

    kind, is_modifier = "mark", False


@dataclass(frozen=True)
class StatChange(Gift):
    """A change to a number on the creature's sheet."""

    kind = "stat"
    add: int | None = None
    percent: int | None = None
    at_least: int | None = None
    fixed: int | None = None
    stacks: bool | None = None
    """Whether its `add` counts on top of its source's others."""

    @property
    def detail(self) -> str:
        forms = ("{:+}", self.add), ("x{}%", self.percent), ("at least {}", self.at_least), ("set to {}", self.fixed)
        return ", ".join(form.format(value) for form, value in forms if value is not None)


class Grant(NamedTuple):
    """A gift as a creature bears it: from whom, and for how long."""

    id: int
    casting: int | None
    source: str
    gift: Gift
    clock: Creature | None = None
    zone_bound: bool = False
    as_owner: bool = False
    """Whether it was given to the casting's owner as such, so that it stays when the casting moves on."""


class Timer(NamedTuple):
    """When a grant, or with `grant` 0 a casting, runs out: at an `edge` of the turn that brings `left` to 0."""

    casting: int | None
    holder: Creature | None
    grant: int
    edge: str
    left: int
