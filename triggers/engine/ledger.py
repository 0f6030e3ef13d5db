"""The engine's own state: castings, and what they have left on creatures."""

from dataclasses import dataclass, fields
from operator import attrgetter
from typing import NamedTuple

from triggers.content.spell import Entry
from triggers.world import Creature, Profile, Shape

OWN = "own"
"""The source of a grant that no casting made."""


@dataclass(slots=True, eq=False)
class Casting:
    """One live use of a spell or feature. Its dicts are replaced, never changed."""

    id: int
    entry: Entry
    owner: Creature
    targets: tuple[Creature, ...]
    slot: int
    profile: Profile | None
    """The owner as it was at the cast. `None` marks what is always on: a feature, or a known reaction spell."""
    counters: dict[str, int]
    fired: dict[tuple[str, Creature], int]
    """For limited triggers, the turn on which each last fired for each creature."""
    shape: Shape | None = None
    choices: tuple[str, ...] = ()
    damage_type: str | None = None
    established: bool = False
    ended: bool = False
    due: bool = False
    clock: Creature | None = None
    holders: tuple[Creature, ...] = ()
    """The creatures that bear its grants."""

    def copy(self) -> "Casting":
        """An equal casting that changes on its own."""
        return Casting(*_casting_fields(self))


_casting_fields = attrgetter(*(field.name for field in fields(Casting)))


def own_number(profile: Profile, name: str) -> int:
    """A creature's `level`, `proficiency`, `spell_modifier`, or modifier of an ability."""
    if name == "proficiency":
        return 2 + (profile.level - 1) // 4
    return getattr(profile, name) if name in ("level", "spell_modifier") else profile.modifiers.get(name, 0)


class StatChange(NamedTuple):
    """A change to armor class or speed."""

    add: int | None = None
    percent: int | None = None
    at_least: int | None = None
    fixed: int | None = None


class Grant(NamedTuple):
    """A `condition`, `flag`, `resistance`, `stat` change or `temp_hp` that a creature bears."""

    id: int
    casting: int | None
    source: str
    kind: str
    name: str
    change: StatChange | None = None
    clock: Creature | None = None
    zone_bound: bool = False


class Timer(NamedTuple):
    """When a grant, or with `grant` 0 a casting, runs out: at an `edge` of the turn that brings `left` to 0."""

    casting: int | None
    holder: Creature | None
    grant: int
    edge: str
    left: int


class Ledger:
    """Flat tables of immutable values, so that a copy is a handful of `dict.copy` calls."""

    def __init__(self) -> None:
        self.last_id = 0
        self.questions = 0
        self.turn = 0
        self.active: Creature | None = None
        self.castings: dict[int, Casting] = {}
        self.grants: dict[Creature, tuple[Grant, ...]] = {}
        self.timers: dict[Creature | None, tuple[Timer, ...]] = {}
        """By whose turns they count. Those under `None` end with the current turn."""
        self.gone: dict[Creature, bool] = {}
        """Those who left, each with whether its turn has already been counted in this round."""
        self.ghosts: dict[Creature, tuple[Creature, ...]] = {}
        """For each creature, those who left and whose turns would have come just before its own."""
        # Indexes, which a restore works out again from the castings.
        self.members: dict[Creature, bool] = {}
        self.standing: dict[Creature, tuple[int, ...]] = {}
        self.by_owner: dict[Creature, tuple[int, ...]] = {}
        self.by_target: dict[Creature, tuple[int, ...]] = {}
        self.sustained: dict[Creature, tuple[int, ...]] = {}
        self.concentration: dict[Creature, int] = {}

    def copy(self) -> "Ledger":
        """An equal ledger that changes on its own."""
        other = Ledger.__new__(Ledger)
        for name, value in vars(self).items():
            setattr(other, name, value.copy() if type(value) is dict else value)
        other.castings = {key: casting.copy() for key, casting in self.castings.items()}
        return other
