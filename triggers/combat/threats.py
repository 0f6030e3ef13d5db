"""Who threatens which squares."""

import logging
from dataclasses import dataclass

from triggers.combat.combatant import Combatant
from triggers.combat.fight import Fight
from triggers.combat.squares import Square, distance

_log = logging.getLogger("triggers.threats")


@dataclass(frozen=True, slots=True)
class Threat:
    """A creature whose reach covers a square."""

    creature: str
    name: str
    at: Square
    can_attack: bool
    """Whether it could make an opportunity attack now."""


def threat_of(fight: Fight, member: Combatant) -> Threat:
    """A creature as a threat."""
    return Threat(member.id, member.name, member.at, fight.view.opportunity_cost(member.id) is not None)


class Threats:
    """Questions about reach. A creature that is down or incapacitated threatens nothing."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight

    def squares(self, creature: str) -> list[Square]:
        """The squares that a creature threatens, row by row."""
        member, grid = self._fight.find(creature), self._fight.field.grid
        found = [place for place in grid.around(member.at, self._reach(member)) if self._threatens(member, place)]
        _log.debug("%s threatens %d squares", member.id, len(found))
        return found

    def on(self, square: str, mover: str | None = None) -> list[Threat]:
        """Who threatens a square, in turn order: everyone, or only the enemies of `mover`."""
        fight, field = self._fight, self._fight.field
        place, team = field.grid.square(square), None if mover is None else fight.find(mover).team
        near = (field.members[name] for name in fight.view.in_turn_order(list(field.near(place, field.reach))))
        found = [threat_of(fight, member) for member in near if member.team != team and self._threatens(member, place)]
        _log.debug("%s is threatened by %s", place, [threat.creature for threat in found])
        return found

    def is_threatened(self, square: str, mover: str) -> bool:
        """Whether any enemy of `mover` threatens a square."""
        return bool(self.on(square, mover))

    def _reach(self, member: Combatant) -> int:
        view = self._fight.view
        if not (view.settings.opportunity_attacks.enabled and view.is_able(member.id)):
            return 0
        return max((weapon.reach or 0 for weapon in view.threatening_weapons(member.id)), default=0)

    def _threatens(self, member: Combatant, place: Square) -> bool:
        return 0 < distance(member.at, place) <= self._reach(member) and self._fight.field.grid.is_clear(
            member.at, place
        )
