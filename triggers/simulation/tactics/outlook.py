"""The fight as one creature sees it, for one decision."""

from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile
from typing import TypeVar

from triggers import events
from triggers.combat.combat import Combat
from triggers.combat.combatant import Combatant
from triggers.combat.squares import Square, body, gap
from triggers.content.steps.branching import Select
from triggers.engine import CastingInfo
from triggers.simulation.tactics.insight import Insight
from triggers.simulation.tactics.kit import kit_of
from triggers.simulation.tactics.purpose import purpose
from triggers.simulation.tactics.regions import floor_of

E = TypeVar("E", bound=events.Deed)


class Outlook:
    """`enemies` are up, the nearest and then the weakest first. `allies` include `me`, and the fallen.

    Others who are off the map are in neither.
    """

    def __init__(self, combat: Combat, me: Combatant) -> None:
        self.combat, self.me, self.insight = combat, me, Insight(combat, me)
        self.kit, self.grid = kit_of(combat, me), combat.grid
        self.allies: list[Combatant] = []
        ranked = []
        for index, one in enumerate(combat.creatures):
            if one is me or (one.presence == "here" and one.team == me.team):
                self.allies.append(one)
            elif one.hp and one.presence == "here":
                ranked.append((gap(me.at, me.side, one.at, one.side), one.hp, index, one))
        ranked.sort()
        self.enemies = [one for _, _, _, one in ranked]
        beside = [one for feet, _, _, one in ranked if feet <= 5 and self.grid._joins(me.at, me.side, one.at, one.side)]
        self.engaged = bool(beside) and me.presence == "here"
        self.castings = self.insight.castings()
        """All that is running."""
        self._can_pay: dict[str | None, bool] = {}

    def reaches(self, here: Square, other: Combatant, feet: int) -> bool:
        """Whether another would be near enough, and behind no wall, were the creature to stand on a square."""
        bodies = here, self.me.side, other.at, other.side
        return gap(*bodies) <= feet and self.grid._joins(*bodies)

    @cached_property
    def is_concentrating(self) -> bool:
        """Whether it holds a spell that is worth keeping."""
        own = (casting for casting in self.castings if casting.owner == self.me.id)
        held = self.combat.concentration(self.me.id) if any(own) else None
        return held is not None and self.matters(held)

    @property
    def is_covered(self) -> bool:
        """Whether a friend who is up stands beside the nearest enemy too."""
        enemy, friends = self.enemies[0], (one for one in self.allies if one.hp and one is not self.me)
        return any(gap(one.at, one.side, enemy.at, enemy.side) <= 5 for one in friends)

    @property
    def is_cut_off(self) -> bool:
        """Whether walls keep every enemy from it."""
        floor = floor_of(self.combat.grid)
        if floor is None:
            return False
        return not floor.region(floor.mask(self.me.squares)) & floor.mask(one.at for one in self.enemies)

    def will_be_healed(self, dying: Combatant) -> bool:
        """Whether a friend who has the means to heal another acts before that one's next death save."""
        order = self.combat.creatures
        start = order.index(self.me) + 1
        for one in takewhile(lambda one: one is not dying, order[start:] + order[: start - 1]):
            if one.hp and one in self.allies and (insight := Insight(self.combat, one)).can_pay("free"):
                cures = (entry for entry in kit_of(self.combat, one).by_role.get("heal", ()) if entry.range.feet)
                if any(
                    purpose(cure).kind == "heal" and purpose(cure).benefits(dying) and insight.is_ready(cure)
                    for cure in cures
                ):
                    return True
        return False

    def matters(self, casting: CastingInfo) -> bool:
        """Whether a casting has a zone, or a target that is up."""
        return casting.zone is not None or any(one in self.combat and self.combat[one].hp for one in casting.targets)

    def can_pay(self, cost: str | None, source: str) -> bool:
        """Whether it has the action that something takes on its turn."""
        if cost == "free":
            # Once a turn. Only the log can tell, so without one it is never done.
            return bool(self.combat.events) and all(used.source != source for used in self.done(events.Used))
        if cost not in self._can_pay:
            self._can_pay[cost] = cost in ("action", "bonus_action", "attack") and self.insight.can_pay(str(cost))
        return self._can_pay[cost]

    def body_of(self, other: Combatant, here: Square) -> Sequence[Square]:
        """The squares that any creature would fill, were this one to stand on a square."""
        return body(here if other is self.me else other.at, other.side)

    def radius_of(self, burst: Select) -> int:
        """How far around the creature a step finds others."""
        return max([5, *(weapon.reach or 0 for weapon in self.me.weapons)]) if burst.reach else burst.within

    def is_ally(self, creature: str) -> bool:
        """Whether a creature is in the fight, and on this side."""
        return creature in self.combat and self.combat[creature].team == self.me.team

    def done(self, kind: type[E]) -> list[E]:
        """The creature's own events of some kind in this turn, as far as the log has them."""
        return [event for event in self.this_turn if isinstance(event, kind) and event.actor == self.me.id]

    @cached_property
    def this_turn(self) -> Sequence[events.Event]:
        """All the events of this turn, as far as the log has them."""
        log = self.combat.events
        start = next((at for at in range(len(log) - 1, -1, -1) if isinstance(log[at], events.TurnStarted)), 0)
        return log[start:]
