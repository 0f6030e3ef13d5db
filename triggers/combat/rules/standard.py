"""The actions that are written as features, and that every creature may take; and the ways out of a grapple."""

from triggers import commands
from triggers.combat.combatant import Combatant
from triggers.combat.fight import Fight, rule
from triggers.engine import Act, CastingInfo, Refusal


def _take(fight: Fight, command: commands.Command, feature: str, to: str) -> Act[None]:
    return fight.engine.actions.prepare_standard(fight.on_turn(command.by).id, feature, fight.find(to).id)


@rule
def _grapple(fight: Fight, command: commands.Grapple) -> Act[None]:
    return _take(fight, command, command.verb, command.to)


@rule
def _shove(fight: Fight, command: commands.Shove) -> Act[None]:
    if command.way not in (None, "prone"):
        raise Refusal("syntax", f'"{command.way}" is not a way to shove: say "prone", or nothing.')
    return _take(fight, command, f"{command.verb}-{command.way}" if command.way else command.verb, command.to)


@rule
def _help(fight: Fight, command: commands.Help) -> Act[None]:
    return _take(fight, command, command.verb, command.to)


@rule
def _stabilize(fight: Fight, command: commands.Stabilize) -> Act[None]:
    return _take(fight, command, command.verb, command.to)


def holds_on(fight: Fight, victim: Combatant) -> list[CastingInfo]:
    """The castings that last for as long as a creature is grappled."""
    return [casting for casting in fight.engine.castings(victim.id) if "grappled" in casting.entry.binding]


@rule
def _escape(fight: Fight, command: commands.Escape) -> Act[None]:
    victim, named = fight.on_turn(command.by), None if command.to is None else fight.find(command.to)
    for hold in holds_on(fight, victim):
        if named is None or hold.owner == named.id:
            return fight.engine.actions.prepare_use(victim.id, hold.source, hold.owner)
    for usable in fight.engine.actions.usable(victim.id) if named is None else ():
        if (entry := fight.engine.entry(victim.id, usable.source)) and entry.offers_escape:
            return fight.engine.actions.prepare_use(victim.id, usable.source)
    raise Refusal(
        "not_grappled", f"{named.name if named else 'No creature'} has {'no' if named else 'a'} hold of {victim.name}."
    )


@rule
def _let_go(fight: Fight, command: commands.LetGo) -> Act[None]:
    holder, named = fight.find(command.by), None if command.to is None else fight.find(command.to)
    own = fight.engine.castings(named.id if named else None, by=holder.id)
    holds = [casting.id for casting in own if "grappled" in casting.entry.binding]
    if not holds:
        raise Refusal("not_grappled", f"{holder.name} has no hold of {named.name if named else 'anyone'}.")

    def act() -> "Act[None]":
        for hold in holds:
            if any(casting.id == hold for casting in fight.engine.castings(by=holder.id)):
                yield from fight.engine.casts.end(hold)

    return act()
