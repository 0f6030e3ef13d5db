"""What a casting can leave on a creature. How each kind is undone stands beside the code that gives it."""

from dataclasses import dataclass
from functools import lru_cache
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
    index: ClassVar[str] = "gifts"
    """The table of the ledger in which it is looked up."""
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

    kind, index = "flag", "flags"


class Resistance(Gift):
    """Resistance to a damage type, or to `all`."""

    kind = "resistance"


class Vulnerability(Gift):
    """Vulnerability to a damage type, or to `all`."""

    kind = "vulnerability"


class Exhaustion(Gift):
    """A level of exhaustion, as text."""

    kind, is_modifier = "exhaustion", False


class Mark(Gift):
    """Something that the creature has done on this turn, which limits what else it may do."""

    kind, is_modifier = "mark", False


@dataclass(frozen=True)
class StatChange(Gift):
    """A change to a number on the creature's sheet."""

    kind, index = "stat", "stats"
    add: int | None = None
    percent: int | None = None
    at_least: int | None = None
    fixed: int | None = None
    stacks: bool | None = None
    """Whether its `add` counts on top of its source's others."""
    base: int | None = None

    @property
    def detail(self) -> str:
        return _worded(self.base, self.add, self.percent, self.at_least, self.fixed)


@lru_cache(maxsize=256)
def _worded(*numbers: int | None) -> str:
    forms = "from {}", "{:+}", "x{}%", "at least {}", "set to {}"
    return ", ".join(form.format(number) for form, number in zip(forms, numbers, strict=True) if number is not None)


class Immunity(Gift):
    """Immunity to a status condition or a damage type."""

    kind = "immunity"


class Away(Gift):
    """Being off the map: `away`, or `gone` for good."""

    kind, is_modifier = "away", False


class Summoned(Gift):
    """Being in the fight only by a casting's doing. One that `strays` stays if concentration is lost."""

    kind, is_modifier = "summoned", False


class Controlled(Gift):
    """Being on the side of the casting's owner, with reactions of its `own` or `shared` with that one."""

    kind, is_modifier = "controlled", False


@dataclass(frozen=True)
class Shift(Gift):
    """How far the changes to a creature's hit point maximum have moved it in the world."""

    kind, is_modifier = "shift", False
    by: int = 0


@dataclass(frozen=True)
class Form(Gift):
    """The form of the stat block that it names."""

    kind, is_modifier = "form", False
    keeps: tuple[str, ...] = ()
    hp: int | None = None
    """The creature's own hit points, if it has the form's meanwhile."""
    max_hp_by: int = 0
    """What brings its maximum back to its own."""


@dataclass(frozen=True)
class ExtraAction(Gift):
    """One more `action` or `bonus_action` in each turn."""

    kind = "extra_action"
    only: tuple[str, ...] = ()
    attacks: int | None = None
    instead: bool = False


@dataclass(frozen=True)
class WeaponChange(Gift):
    """A change to the weapon that it names."""

    kind = "weapon"
    bonus: int = 0
    """To its attack and its damage."""
    dice: str | None = None
    damage_type: str | None = None
    tags: tuple[str, ...] = ()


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
