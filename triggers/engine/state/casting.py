"""One live use of a spell or feature."""

from dataclasses import dataclass, fields
from enum import Enum
from operator import attrgetter

from triggers.content.amounts import Amount
from triggers.content.spell import Entry
from triggers.world import Creature, Place, Profile, Shape


class Kind(Enum):
    """What keeps a casting alive."""

    STANDING = "standing"
    """Its owner's having it: a feature that is always on, or a known reaction spell that listens for its moment."""
    LASTING = "lasting"
    """Its duration."""
    INSTANT = "instant"
    """What it has given for a time. It hears nothing."""
    AFTERMATH = "aftermath"
    """As an instant one. It holds what another casting leaves behind."""


STANDING, LASTING, INSTANT, AFTERMATH = Kind


@dataclass(slots=True, eq=False)
class Casting:
    """Its dicts are replaced, never changed."""

    id: int
    kind: Kind
    entry: Entry
    owner: Creature
    targets: tuple[Creature, ...]
    slot: int
    profile: Profile | None
    """The owner as it was at the cast. A standing casting has none, and goes by the owner as it is."""
    counters: dict[str, int]
    """A spell's. A feature's are pools of its owner's."""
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
    parent: int | None = None
    """For an aftermath whose steps are still running, the casting that it comes of."""
    picks: tuple[tuple[str, Creature], ...] = ()
    """Where several creatures each chose: each option, and who picked it."""
    front: Place | None = None
    """For a wall: a place on the side that is not `behind` it."""
    is_front_behind: bool = False
    """Whether that place is on the other side instead."""

    @property
    def strength(self) -> tuple[int, int]:
        """The slot, then how many of the file's level thresholds the caster has reached."""
        level = self.profile.level if self.profile else 0
        steps = (step for step in self.entry.steps if isinstance(step, Amount))
        return self.slot, sum(int(key) <= level for key in {key for step in steps for key in step.at_level or ()})

    def copy(self) -> "Casting":
        """An equal casting that changes on its own."""
        return Casting(*_all_fields(self))


_all_fields = attrgetter(*(field.name for field in fields(Casting)))
