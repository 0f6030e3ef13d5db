"""Being off the map, for a time or for good, and being on another's side."""

from triggers import events
from triggers.engine.acts import forms, grants, movement, register
from triggers.engine.runtime import Runtime
from triggers.engine.state.grants import Away, Controlled, Summoned
from triggers.world import Creature

AWAY, GONE = Away("away"), Away("gone")


def settle(runtime: Runtime, creature: Creature) -> None:
    """Bring the world in line with whether anything keeps a creature off the map."""
    world, ledger, bears = runtime.host.presence, runtime.ledger, runtime.roster.bears
    assert world is not None
    was_away = creature in ledger.off_map
    if bears(creature, GONE) or bears(creature, AWAY):
        is_final = bears(creature, GONE)
        if is_final or not was_away:
            runtime.journal.put(ledger.off_map, creature, True)
            world.set_presence(creature, "gone" if is_final else "away")
            runtime.bus.record(events.PresenceChanged(creature, "gone" if is_final else "away"))
            runtime.now.moves += 1
            grants.check_zones(runtime, creature)
    elif was_away:
        runtime.journal.drop(ledger.off_map, creature)
        origin = runtime.geometry.position(creature)
        world.set_presence(creature, "here")
        # It may have changed size while it was away, and its form takes what room there is for it now.
        if runtime.host.forms is not None and (sheet := forms.sheet_of(runtime, creature)):
            runtime.host.forms.set_sheet(creature, sheet)
        register.note_bulk(runtime, creature)
        runtime.bus.record(events.PresenceChanged(creature, "here"))
        if runtime.geometry.position(creature) != origin:
            movement.placed(runtime, creature, origin)


def send_off(runtime: Runtime, creature: Creature) -> None:
    """Have a creature leave for good."""
    if not runtime.roster.bears(creature, GONE):
        grants.give(runtime, creature, None, GONE)
        settle(runtime, creature)


@grants.UNDO
def _come_back(gift: Away, runtime: Runtime, creature: Creature) -> None:
    if not runtime.roster.bears(creature, GONE):
        settle(runtime, creature)


@grants.UNDO
def _vanish(gift: Summoned, runtime: Runtime, creature: Creature) -> None:
    send_off(runtime, creature)


@grants.UNDO
def take_sides(gift: Controlled, runtime: Runtime, creature: Creature) -> None:
    """Put a creature on the side of the last to control it, or else on its own."""
    assert runtime.host.sides is not None
    borne = (grant for grant in runtime.ledger.grants.get(creature, ()) if type(grant.gift) is Controlled)
    castings = (runtime.ledger.castings.get(grant.casting or 0) for grant in borne)
    leaders = [casting.owner for casting in castings if casting and runtime.roster.is_present(casting.owner)]
    runtime.host.sides.set_side(creature, leaders[-1] if leaders else None)
    runtime.bus.record(events.SideChanged(creature, leaders[-1] if leaders else None))
