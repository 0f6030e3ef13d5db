"""What is dangerous, before anyone commits. Nothing here changes the fight or rolls a die."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass

from triggers import commands
from triggers.combat.combatant import Combatant
from triggers.combat.fight import Fight
from triggers.combat.rules.moves import plan
from triggers.combat.squares import Square, distance
from triggers.content import steps
from triggers.content.english import effect_summary
from triggers.content.errors import listing
from triggers.engine.emitters.movement import Foreseen
from triggers.engine.errors import Refusal
from triggers.engine.verdicts import Step

_log = logging.getLogger("triggers.threats")


@dataclass(frozen=True, slots=True)
class Threat:
    """A creature whose reach covers a square."""

    creature: str
    name: str
    at: Square
    can_attack: bool
    """Whether it could make an opportunity attack now."""


@dataclass(frozen=True, slots=True)
class Hazard:
    """An effect, other than an opportunity attack, that a path would set off or have offered."""

    source: str
    owner: str
    squares: tuple[Square, ...]
    """The squares stepped onto as it fires."""
    text: str


@dataclass(frozen=True, slots=True)
class Preview:
    """A planned move, checked. It assumes that every offer is taken, and that nothing stops the mover."""

    path: tuple[Square, ...]
    cost: int
    attackers: tuple[Threat, ...]
    disengaging: bool
    hazards: tuple[Hazard, ...]
    message: str
    refused: str | None = None
    """The code with which the move would be refused, if any."""

    @property
    def provokes(self) -> bool:
        """Whether it would provoke any opportunity attack."""
        return bool(self.attackers)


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
        found = [self._threat(member) for member in near if member.team != team and self._threatens(member, place)]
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

    def _threat(self, member: Combatant) -> Threat:
        return Threat(member.id, member.name, member.at, self._fight.view.opportunity_cost(member.id) is not None)

    def _preview(self, command: commands.Move) -> Preview:
        fight = self._fight
        mover = fight.find(command.by)
        disengaging = fight.engine.has_flag(mover.id, "disengaging")
        try:
            planned = plan(fight, mover, command, mover._moved if mover is fight.active else 0)
        except Refusal as refusal:
            return Preview((), 0, (), disengaging, (), refusal.message, refusal.code)
        path = tuple(place for place, _ in planned)
        attackers: dict[str, Threat] = {}
        met: dict[tuple[int, int], tuple[Foreseen, list[Square]]] = {}
        for place, seen in self._meetings(mover, path):
            if "opportunity" in getattr(seen.effect.lead, "tags", ()):
                attackers[seen.owner] = self._threat(fight.field.members[seen.owner])
            else:
                met.setdefault((seen.casting, id(seen.effect)), (seen, []))[1].append(place)
        hazards = tuple(self._hazard(seen, places, mover) for seen, places in met.values())
        names = listing(f"{threat.name} ({threat.at})" for threat in attackers.values())
        message = (
            f"This provokes {'opportunity attacks' if len(attackers) > 1 else 'an opportunity attack'} from {names}."
        )
        if not attackers:
            message = f"This provokes no opportunity attack{f': {mover.name} is disengaging' if disengaging else ''}."
        message = " ".join([message, *(hazard.text for hazard in hazards)])
        _log.debug("preview of %s to %s: %s", mover.id, path[-1:], message)
        return Preview(path, sum(cost for _, cost in planned), tuple(attackers.values()), disengaging, hazards, message)

    def _meetings(self, mover: Combatant, path: tuple[Square, ...]) -> Iterator[tuple[Square, Foreseen]]:
        """What each step sets off, less what an earlier step would have used up."""
        reacted, ended, spent = set[str](), set[int](), set[object]()
        for place, seen in self._foresee(mover, path):
            trigger = seen.effect.trigger
            key = seen.casting, getattr(trigger, "group", None) or id(seen.effect)
            if seen.casting in ended or key in spent or (seen.cost == "reaction" and seen.owner in reacted):
                continue
            if seen.cost == "reaction":
                reacted.add(seen.owner)
            if getattr(trigger, "frequency", "every_time") != "every_time":
                spent.add(key)
            if any(isinstance(step, steps.EndSpell) for step in seen.effect.do):
                ended.add(seen.casting)
            yield place, seen

    def _foresee(self, mover: Combatant, path: tuple[Square, ...]) -> list[tuple[Square, Foreseen]]:
        """Walk the piece along the path, asking the engine's own matcher at each step, and put it back."""
        movement, found = self._fight.engine.movement, []
        with self._fight.journal.trial():
            for place in path:
                step = Step(mover.id, mover.at, place, "willing", "walk")
                found += [(place, seen) for seen in movement.foresee(step, "before")]
                self._fight.field.relocate(mover.id, place)
                found += [(place, seen) for seen in movement.foresee(step, "after")]
        return found

    def _hazard(self, seen: Foreseen, places: list[Square], mover: Combatant) -> Hazard:
        entry, owner = self._fight.engine.library[seen.source], self._fight.view.name(seen.owner)
        what = effect_summary(entry, seen.effect, {"owner": owner, "actor": mover.name}) or f"{owner} may cast it"
        return Hazard(seen.source, seen.owner, tuple(places), f"{entry.name} at {listing(places)}: {what}.")
