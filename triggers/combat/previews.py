"""Checking a planned move or aim. Nothing here changes the fight or rolls a die."""

import logging
from dataclasses import dataclass

from triggers import commands
from triggers.combat.fight import Fight, several
from triggers.combat.rules.moves import plan
from triggers.combat.squares import Square
from triggers.combat.threats import Threat
from triggers.engine import Refusal
from triggers.wording import listing

_log = logging.getLogger("triggers.threats")


@dataclass(frozen=True, slots=True)
class Hazard:
    """An effect, other than an opportunity attack, that a path would set off or have offered."""

    source: str
    """Its spell or feature."""
    owner: str
    """The creature whose spell or feature that is."""
    squares: tuple[Square, ...]
    """The squares stepped onto as it fires."""
    text: str
    """What it would do, in plain words."""


@dataclass(frozen=True, slots=True)
class Preview:
    """A planned move, checked. It assumes that every offer is taken, and that nothing stops the mover."""

    path: tuple[Square, ...]
    """The squares stepped onto."""
    cost: int
    """Feet of movement."""
    attackers: tuple[Threat, ...]
    """Who would be offered one."""
    disengaging: bool
    """Whether the mover is disengaging."""
    hazards: tuple[Hazard, ...]
    """What else it would set off."""
    message: str
    """All that in plain words, or why the path is illegal."""
    refused: str | None = None
    """The code with which the move would be refused, if any."""

    @property
    def provokes(self) -> bool:
        """Whether it would provoke any opportunity attack."""
        return bool(self.attackers)


@dataclass(frozen=True, slots=True)
class Footprint:
    """Where a spell or feature would land, if nobody interfered."""

    squares: tuple[Square, ...]
    """Those that its area or zone would cover, row by row."""
    caught: tuple[str, ...]
    """The creatures that it would go at, or that would stand in its zone."""


def footprint(fight: Fight, command: commands.Cast | commands.Use | commands.Sustain) -> Footprint:
    """Where a command would land. Raises the `Refusal` that it would meet."""
    fight.prepare(command).close()
    engine, grid, user = fight.engine, fight.field.grid, fight.find(command.by)
    name = command.source if isinstance(command, commands.Use) else command.spell
    source = name.casefold().replace(" ", "-") if name else engine.sustains_due(user.id)[0].source
    at, through = (place and grid.square(place) for place in (command.at, getattr(command, "through", None)))
    squares, caught = engine.casts.footprint(
        user.id,
        source,
        [fight.find(name).id for name in several(command.to or ())],
        among=grid.around(user.at, 5 * max(grid.width, grid.height)),
        slot=engine.casts.pick_slot(user.id, source, command.slot) if isinstance(command, commands.Cast) else None,
        at=at,
        through=through,
        also=map(grid.square, several(getattr(command, "also", ()))),
    )
    return Footprint(tuple(squares), tuple(caught))


def preview(fight: Fight, command: commands.Move) -> Preview:
    """What a move would provoke and set off."""
    mover = fight.find(command.by)
    disengaging = fight.engine.has_flag(mover.id, "disengaging")
    try:
        planned = plan(fight, mover, command, mover._moved if mover is fight.active else 0)
    except Refusal as refusal:
        return Preview((), 0, (), disengaging, (), refusal.message, refusal.code)
    path = tuple(place for place, _ in planned)
    met = fight.engine.movement.foresee(mover.id, path)
    members = (fight.field.members[seen.owner] for seen in met if seen.is_opportunity)
    attackers = {member.id: Threat(member.id, member.name, member.at, True) for member in members}
    hazards = tuple(
        Hazard(source, owner, tuple(places), f"{name} at {listing(places)}: {text}.")
        for source, owner, places, is_opportunity, text, name in met
        if not is_opportunity
    )
    names = listing(f"{threat.name} ({threat.at})" for threat in attackers.values())
    message = f"This provokes {'opportunity attacks' if len(attackers) > 1 else 'an opportunity attack'} from {names}."
    if not attackers:
        message = f"This provokes no opportunity attack{f': {mover.name} is disengaging' if disengaging else ''}."
    message = " ".join([message, *(hazard.text for hazard in hazards)])
    _log.debug("preview of %s to %s: %s", mover.id, path[-1:], message)
    return Preview(path, sum(cost for _, cost in planned), tuple(attackers.values()), disengaging, hazards, message)
