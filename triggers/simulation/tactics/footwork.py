"""Dash and Disengage, and the moves that they are for."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from triggers import commands
from triggers.combat.combatant import Combatant
from triggers.combat.squares import Square, distance, gap
from triggers.commands import Command
from triggers.simulation.tactics.outlook import Outlook
from triggers.simulation.tactics.powers import Powers
from triggers.simulation.tactics.purpose import purpose
from triggers.simulation.tactics.walking import Walking

STEP_BACK = 30
"""The most feet that a creature gives up."""
TRIES = 6
"""How many squares it tries to give them up to."""


class Footwork:
    """Each of these is taken only if a move can follow that gains something."""

    def __init__(self, outlook: Outlook, powers: Powers, walking: Walking) -> None:
        self._outlook, self._powers, self._walking = outlook, powers, walking
        self._combat, self._me = outlook.combat, outlook.me

    def cheaply(self, action: str) -> Iterator[Command]:
        """The ways to dash or disengage that leave the action unspent."""
        outlook = self._outlook
        for entry in self._powers.usable("footwork"):
            if action in purpose(entry).takes and entry.cost != "action":
                if entry.aim == "creatures" and entry.targets.others:  # a rush at an enemy
                    yield commands.Use(entry.id, outlook.enemies[0].id)
                else:
                    yield from self._powers.aims(entry, self._me.at)
        given = (*(one.entry for one in outlook.castings if self._me.id in one.targets), *outlook.kit.giving)
        for entry in given if self._me.bonus_action else ():
            if purpose(entry).gives == {action}:
                yield commands.Use(entry.id)

    def break_off(
        self, goals: Sequence[Combatant], will_do: Callable[[Square], bool], spare: str | None
    ) -> Iterator[Command]:
        """Leaving a melee for a square that will do. `spare` is the kind of action that must be left for it."""
        for move in self._walking.until(goals, will_do, breaking=True):
            if self._combat.check(move) is None:
                yield from self._safely(move, spare)
                return

    def step_back(self, will_do: Callable[[Square], bool], spare: str | None) -> Iterator[Command]:
        """Getting out of every enemy's reach, as far as it can, to a square that will do."""
        me, feet = self._me, min(self._combat.movement_left(self._me.id), STEP_BACK)
        if not (feet and (self._is_disengaging or spare is None or any(self.cheaply("disengage")))):
            return
        near = self._outlook.enemies[:TRIES]
        reach = {one: max([5, *(weapon.reach or 0 for weapon in one.weapons)]) for one in near}
        places = (place for place in self._combat.grid.around(me.at, feet) if place not in self._combat.grid.blocked)
        room = {place: min(gap(place, me.side, one.at, one.side) - reach[one] for one in near) for place in places}
        ranked = sorted((place for place in room if room[place] > 0), key=lambda p: (-room[p], distance(me.at, p)))
        fit = (place for place in ranked if not self._walking.is_dangerous(place) and will_do(place))
        for place in islice(fit, TRIES):
            for move in self._walking.along([place]):
                if self._combat.check(move) is None:
                    yield from self._safely(move, spare)
                    return

    def _safely(self, move: commands.Move, spare: str | None) -> Iterator[Command]:
        if self._is_disengaging or not self._combat.preview(move).provokes:
            yield move
            return
        yield from self.cheaply("disengage") if spare != "bonus_action" else ()
        yield from [commands.Disengage()] if spare != "action" else ()

    @property
    def _is_disengaging(self) -> bool:
        return self._combat.is_disengaging(self._me.id)
