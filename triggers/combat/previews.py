"""Checking a planned move. Nothing here changes the fight or rolls a die."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass

from triggers import commands
from triggers.combat.combatant import Combatant
from triggers.combat.fight import Fight
from triggers.combat.rules.moves import plan
from triggers.combat.squares import Square
from triggers.combat.threats import Threat, threat_of
from triggers.content import steps
from triggers.content.english import effect_summary
from triggers.content.errors import listing
from triggers.engine.emitters.movement import Foreseen
from triggers.engine.errors import Refusal
from triggers.engine.verdicts import Step

_log = logging.getLogger("triggers.threats")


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


def preview(fight: Fight, command: commands.Move) -> Preview:
    """What a move would provoke and set off."""
    mover = fight.find(command.by)
    disengaging = fight.engine.has_flag(mover.id, "disengaging")
    try:
        planned = plan(fight, mover, command, mover._moved if mover is fight.active else 0)
    except Refusal as refusal:
        return Preview((), 0, (), disengaging, (), refusal.message, refusal.code)
    path = tuple(place for place, _ in planned)
    attackers: dict[str, Threat] = {}
    met: dict[tuple[int, int], tuple[Foreseen, list[Square]]] = {}
    for place, seen in _meetings(fight, mover, path):
        if seen.effect.is_opportunity:
            attackers[seen.owner] = threat_of(fight, fight.field.members[seen.owner])
        else:
            met.setdefault((seen.casting, id(seen.effect)), (seen, []))[1].append(place)
    hazards = tuple(_hazard(fight, seen, places, mover) for seen, places in met.values())
    names = listing(f"{threat.name} ({threat.at})" for threat in attackers.values())
    message = f"This provokes {'opportunity attacks' if len(attackers) > 1 else 'an opportunity attack'} from {names}."
    if not attackers:
        message = f"This provokes no opportunity attack{f': {mover.name} is disengaging' if disengaging else ''}."
    message = " ".join([message, *(hazard.text for hazard in hazards)])
    _log.debug("preview of %s to %s: %s", mover.id, path[-1:], message)
    return Preview(path, sum(cost for _, cost in planned), tuple(attackers.values()), disengaging, hazards, message)


def _meetings(fight: Fight, mover: Combatant, path: tuple[Square, ...]) -> Iterator[tuple[Square, Foreseen]]:
    """What each step sets off, less what an earlier step would have used up."""
    reacted, ended, spent = set[str](), set[int](), set[object]()
    for place, seen in _foresee(fight, mover, path):
        trigger = seen.effect.trigger
        key = seen.casting, getattr(trigger, "group", None) or id(seen.effect)
        if seen.casting in ended or key in spent or (seen.cost == "reaction" and seen.owner in reacted):
            continue
        if seen.cost == "reaction":
            reacted.add(seen.owner)
        if seen.effect.is_limited:
            spent.add(key)
        if any(isinstance(step, steps.EndSpell) for step in seen.effect.do):
            ended.add(seen.casting)
        yield place, seen


def _foresee(fight: Fight, mover: Combatant, path: tuple[Square, ...]) -> list[tuple[Square, Foreseen]]:
    """Walk the piece along the path, asking the engine's own matcher at each step, and put it back."""
    movement, found = fight.engine.movement, []
    with fight.journal.trial():
        for place in path:
            step = Step(mover.id, mover.at, place, "willing", "walk")
            found += [(place, seen) for seen in movement._foresee(step, "before")]
            fight.field.relocate(mover.id, place)
            found += [(place, seen) for seen in movement._foresee(step, "after")]
    return found


def _hazard(fight: Fight, seen: Foreseen, places: list[Square], mover: Combatant) -> Hazard:
    entry, owner = fight.engine.library[seen.source], fight.view.name(seen.owner)
    what = effect_summary(entry, seen.effect, {"owner": owner, "actor": mover.name}) or f"{owner} may cast it"
    return Hazard(seen.source, seen.owner, tuple(places), f"{entry.name} at {listing(places)}: {what}.")
