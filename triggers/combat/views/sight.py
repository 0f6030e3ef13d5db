"""Whom and what a team can see, as things stand."""

import re
from collections.abc import Iterator

from triggers.combat.combatant import Combatant
from triggers.combat.fight import Fight
from triggers.combat.squares import Square

UNSEEN = "someone unseen"
"""What stands in a view for a creature that the team cannot see. It can be no creature's id."""


class Sight:
    """The eyes of a team, which are those of its members that are up."""

    def __init__(self, fight: Fight, team: str) -> None:
        self.fight, self.team = fight, team

    def owns(self, creature: str | None) -> bool:
        """Whether a creature is on the team, or was until a spell turned it."""
        member = self.fight.field.members.get(creature or "")
        return member is not None and self.team in (member.team, member._own_team)

    def plays(self, creature: str | None) -> bool:
        """Whether the team decides for a creature."""
        return self.owns(creature) and self.fight.field.members[creature or ""].team == self.team

    def sees(self, creature: str | None) -> bool:
        """Whether a creature is its own, or in sight."""
        if creature not in self.fight.field.members:
            return False
        return self.owns(creature) or any(self.fight.engine.sees(one.id, creature) for one in self._lookouts())

    def sees_square(self, place: Square) -> bool:
        """Whether no wall lies between a square and the team."""
        return any(self.fight.field.plain.is_clear(own, place) for one in self._lookouts() for own in one.squares)

    def hidden(self) -> list[Combatant]:
        """Those that it cannot see."""
        return [member for member in self.fight.field.members.values() if not self.sees(member.id)]

    def without_names(self, text: str) -> str:
        """A sentence in which nobody who is hidden is named."""
        names = sorted({name for one in self.hidden() for name in (one.name, one.id)}, key=len, reverse=True)
        return re.sub(rf"(?<![\w-])(?:{'|'.join(map(re.escape, names))})(?![\w-])", UNSEEN, text) if names else text

    def masked(self) -> Fight:
        """A copy of the fight with nobody hidden on its map, for trying commands out."""
        field, hidden = self.fight.field.copy(), self.hidden()
        active = self.fight.active.id
        for member in hidden:
            field.dismiss(field.members[member.id])
        field.order = tuple(name for name in field.order if name == active or self.sees(name))
        field.index = field.order.index(active)
        return Fight(field, self.fight.engine.copy(field))

    def _lookouts(self) -> Iterator[Combatant]:
        members = self.fight.field.members.values()
        return (one for one in members if one.team == self.team and one.hp and one.presence == "here")
