"""The fight as the active creature sees it, for one decision."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

from triggers import events
from triggers.combat.combat import Combat
from triggers.combat.combatant import Combatant
from triggers.combat.squares import Square, body, gap
from triggers.engine import CastingInfo

E = TypeVar("E", bound=events.Deed)


class Outlook:
    """`enemies` are up, the nearest and then the weakest first. `allies` include `me`, and the fallen.

    Others who are off the map are in neither.
    """

    def __init__(self, combat: Combat) -> None:
        self.combat = combat
        self.me = me = combat.active
        everyone = [one for one in combat.creatures if one.presence == "here" or one is me]
        self.enemies = sorted(
            (one for one in everyone if one.hp and one.team != me.team),
            key=lambda one: (gap(me.at, me.side, one.at, one.side), one.hp),
        )
        self.allies = [one for one in everyone if one.team == me.team]
        self.engaged = me.presence == "here" and any(self.reaches(me.at, one, 5) for one in self.enemies)

    def reaches(self, here: Square, other: Combatant, feet: int) -> bool:
        """Whether another would be near enough, and behind no wall, were the creature to stand on a square."""
        if gap(here, self.me.side, other.at, other.side) > feet:
            return False
        return any(self.combat.grid.is_clear(own, there) for own in body(here, self.me.side) for there in other.squares)

    @cached_property
    def castings(self) -> list[CastingInfo]:
        """All that is running."""
        return self.combat.castings()

    def is_ally(self, creature: str) -> bool:
        """Whether a creature is in the fight, and on this side."""
        return creature in self.combat and self.combat[creature].team == self.me.team

    def done(self, kind: type[E]) -> list[E]:
        """The creature's own events of some kind in this turn, as far as the log has them."""
        return [event for event in self._this_turn if isinstance(event, kind) and event.actor == self.me.id]

    @cached_property
    def _this_turn(self) -> Sequence[events.Event]:
        log = self.combat.events
        start = next((at for at in range(len(log) - 1, -1, -1) if isinstance(log[at], events.TurnStarted)), 0)
        return log[start:]
