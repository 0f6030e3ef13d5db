"""The engine's own state."""

from collections.abc import Hashable

from triggers.engine.state.casting import Casting
from triggers.engine.state.grants import Grant, Timer
from triggers.world import Creature, Place


class Ledger:
    """Flat tables of immutable values, so that a copy is a handful of `dict.copy` calls."""

    def __init__(self) -> None:
        self.last_id = 0
        self.questions = 0
        self.turn = 0
        self.active: Creature | None = None
        self.castings: dict[int, Casting] = {}
        self.grants: dict[Creature, tuple[Grant, ...]] = {}
        self.pools: dict[Creature, dict[str, int]] = {}
        """What each creature has left of its limited uses, by `pool_name`."""
        self.timers: dict[Creature | None, tuple[Timer, ...]] = {}
        """By whose turns they count. Those under `None` end with the current turn."""
        self.gone: dict[Creature, bool] = {}
        """Those who left, each with whether its turn has already been counted in this round."""
        self.gone_before: dict[Creature, tuple[Creature, ...]] = {}
        """For each creature, those who left and whose turns would have come just before its own."""
        self.trails: dict[Creature, tuple[Place, ...]] = {}
        """For those in `trackers`, the places that the last steps of this turn's walk started from."""
        self.rounds_dead: dict[Creature, int] = {}
        """How many turns each of the dead has missed."""

        # Indexes, which a restore works out again from the castings and the world.
        self.flags: dict[Creature, tuple[Grant, ...]] = {}
        self.stats: dict[Creature, tuple[Grant, ...]] = {}
        self.gifts: dict[Creature, tuple[Grant, ...]] = {}
        """The grants again, in three parts, so that one kind costs nothing for whoever asks after another."""
        self.members: dict[Creature, bool] = {}
        self.bulky: dict[Creature, bool] = {}
        """Those who fill more than one place."""
        self.recharging: dict[Creature, bool] = {}
        self.legendary: dict[Creature, bool] = {}
        self.standing: dict[Creature, tuple[int, ...]] = {}
        self.by_owner: dict[Creature, tuple[int, ...]] = {}
        self.by_target: dict[Creature, tuple[int, ...]] = {}
        self.sustained: dict[Creature, tuple[int, ...]] = {}
        self.concentration: dict[Creature, int] = {}
        self.placed_zones: dict[Hashable, tuple[int, ...]] = {}
        """By the regions of the map that they touch."""
        self.auras: dict[Creature, tuple[int, ...]] = {}
        self.widest_aura = 0
        self.screens: dict[int, bool] = {}
        """The castings whose zones stand in the way of something."""
        self.off_map: dict[Creature, bool] = {}
        """Those who are away, and those who have left."""
        self.trackers: dict[Creature, tuple[int, ...]] = {}
        """The castings that ask how their owners have come."""

    def copy(self) -> "Ledger":
        """An equal ledger that changes on its own."""
        other = Ledger.__new__(Ledger)
        vars(other).update({name: value.copy() if type(value) is dict else value for name, value in vars(self).items()})
        other.castings = {key: casting.copy() for key, casting in self.castings.items()}
        return other


def pool_name(source: str, counter: str) -> str:
    """The pool that holds one of a feature's counters."""
    return f"{source}/{counter}"


def innate_pool(spell: str) -> str:
    """The pool that holds the uses of a spell that is cast with no slot."""
    return pool_name(spell, "innate")


LEGENDARY = pool_name("legendary-actions", "uses")
"""The pool that holds a creature's legendary actions."""
