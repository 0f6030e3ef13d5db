"""Who threatens which squares."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from triggers.combat.combatant import Combatant
from triggers.combat.fight import Fight
from triggers.combat.squares import Square, body, distance

_log = logging.getLogger("triggers.threats")


@dataclass(frozen=True, slots=True)
class Threat:
    """A creature whose reach covers a square."""

    creature: str
    """Its id."""
    name: str
    """Its name."""
    at: Square
    """The square that it stands on."""
    can_attack: bool
    """Whether it would be offered an opportunity attack on the mover, or with none named on any enemy, from there."""


class Threats:
    """Questions about reach. A creature that is down or incapacitated threatens nothing."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight

    def squares(self, creature: str) -> list[Square]:
        """The squares that a creature threatens, row by row."""
        member, grid = self._fight.find(creature), self._fight.field.grid
        near = grid.around(member.at, self._reach(member) + 5 * (member.side - 1))
        found = [place for place in near if self._threatens(member, (place,))]
        _log.debug("%s threatens %d squares", member.id, len(found))
        return found

    def on(self, square: str, mover: str | None = None) -> list[Threat]:
        """Who threatens a square, in turn order: everyone, or only the enemies of `mover`."""
        place, named = self._fight.field.grid.square(square), None if mover is None else self._fight.find(mover)
        found = [Threat(m.id, m.name, m.at, self._can_attack(m, place, named)) for m in self._around(place, named)]
        _log.debug("%s is threatened by %s", place, [threat.creature for threat in found])
        return found

    def is_threatened(self, square: str, mover: str) -> bool:
        """Whether any enemy of `mover` threatens a square."""
        return bool(self._around(self._fight.field.grid.square(square), self._fight.find(mover)))

    def _around(self, place: Square, mover: Combatant | None) -> list[Combatant]:
        field = self._fight.field
        places = body(place, mover.side if mover else 1)
        names = {name for one in places for name in (*field.near(one, field.reach), *field.reaching(one, 0))}
        near = map(field.members.__getitem__, sorted(names, key=field.order.index))
        return [
            member for member in near if (not mover or member.team != mover.team) and self._threatens(member, places)
        ]

    def _can_attack(self, member: Combatant, place: Square, mover: Combatant | None) -> bool:
        field, attacks = self._fight.field, self._fight.engine.attacks

        def from_there(other: Combatant) -> bool:
            field.relocate(other.id, place)
            return attacks.can_take_opportunity(member.id, other.id)

        movers = [mover] if mover else (other for other in field.members.values() if other.team != member.team)
        return any(self._fight.journal.trial(partial(from_there, other)) for other in movers)

    def _reach(self, member: Combatant) -> int:
        engine = self._fight.engine
        if member.presence != "here":
            return 0
        if not (engine.settings.opportunity_attacks.enabled and engine.actions.can_pay(member.id, "free")):
            return 0
        return max((weapon.reach or 0 for weapon in engine.attacks.opportunity_weapons(member.id)), default=0)

    def _threatens(self, member: Combatant, places: Sequence[Square]) -> bool:
        pairs = [(own, place) for own in member.squares for place in places]
        is_in_reach = 0 < min(distance(*pair) for pair in pairs) <= self._reach(member)
        return is_in_reach and any(self._fight.field.solid.is_clear(*pair) for pair in pairs)
