"""What becomes of a creature at 0 hit points: it is dying, is stable, dies, or comes to."""

import operator
from functools import partial

from triggers import events
from triggers.engine.acts import conditions, ending, grants
from triggers.engine.acts.dispatch import dispatch
from triggers.engine.runtime import Runtime
from triggers.engine.state.casting import LASTING
from triggers.engine.state.grants import Form, Gift, Status, Summoned
from triggers.engine.verdicts import Act
from triggers.world import Creature, Fate, Life

_OUT = Life.DYING, Life.STABLE
_NEEDED = 3
"""How many death saves of a kind settle it."""


def settle(runtime: Runtime, creature: Creature) -> None:
    """Bring the fate of a creature that joins in line with its hit points."""
    world, statuses, life = runtime.host.mortality, runtime.host.conditions, runtime.roster.life(creature)
    assert world is not None
    assert statuses is not None
    if life is Life.UP and world.fate(creature).state is not Life.UP:
        wake(runtime, creature)
    elif life is Life.DOWN:
        is_dying = runtime.sheets.profile(creature).death_saves
        world.set_fate(creature, Fate(Life.DYING if is_dying else Life.DEAD))
        for name in conditions.OF_THE_DYING if is_dying else tuple(statuses.conditions(creature)):
            statuses.set_condition(creature, name, is_dying and not runtime.roster.is_immune(creature, name))


def drop(runtime: Runtime, creature: Creature, by: Creature | None, fatal: str | None = None) -> Act[None]:
    """See to a creature that has come to 0 hit points. What answers its drop may save it, unless that is `fatal`."""
    bus, roster, is_mortal = runtime.bus, runtime.roster, runtime.settings.dying
    event = events.Dropped(creature, by)
    if fatal and is_mortal:
        _store(runtime, creature, Fate(Life.DEAD))
    candidates = bus.publish("on_drop", event)
    with bus.because(event.id):
        yield from ending.break_concentration(runtime, creature)
    yield from dispatch(runtime, candidates)
    if not (roster.life(creature) is Life.DOWN or (fatal and is_mortal and roster.is_present(creature))):
        return
    lingers = roster.has_flag(creature, "lingers")
    with bus.because(event.id):
        if not is_mortal:
            yield from dispatch(runtime, bus.send("on_death", creature, event))
        elif fatal or not (lingers or runtime.sheets.profile(creature).death_saves):
            yield from die(runtime, creature, by, fatal or "damage")
        else:
            _change(runtime, creature, Fate(Life.STABLE if lingers else Life.DYING))
            for name in conditions.OF_THE_DYING:
                if roster.life(creature) in _OUT and not roster.is_immune(creature, name):
                    yield from conditions.add(runtime, creature, name)
        yield from lose_hold(runtime, creature)


def lose_hold(runtime: Runtime, creature: Creature) -> Act[None]:
    """Have the casting that summoned a creature, if one did, let it go."""
    return _let_go(runtime, creature, Summoned, "released")


def lose_form(runtime: Runtime, creature: Creature, reason: str = "released") -> Act[None]:
    """Have the casting that gives a creature another form, if one does, let it go."""
    return _let_go(runtime, creature, Form, reason)


def _let_go(runtime: Runtime, creature: Creature, kind: type[Gift], reason: str) -> Act[None]:
    for grant in [grant for grant in runtime.ledger.grants.get(creature, ()) if type(grant.gift) is kind]:
        giver = runtime.ledger.castings.get(grant.casting or 0)
        if giver and giver.kind is LASTING and giver.established:
            yield from ending.release(runtime, giver, creature, reason)
        grants.take(runtime, creature, partial(operator.eq, grant))


def tally(runtime: Runtime, creature: Creature, made: int, failed: int, by: Creature | None = None) -> Act[None]:
    """Count death saves of a creature that is dying or stable."""
    world = runtime.host.mortality
    if world is None or runtime.roster.life(creature) not in _OUT:
        return
    _, successes, failures = world.fate(creature)
    fate = Fate(Life.DYING, successes + made, min(failures + failed, _NEEDED))
    _change(runtime, creature, Fate(Life.STABLE) if fate.successes >= _NEEDED else fate)
    if fate.failures >= _NEEDED:
        yield from die(runtime, creature, by, "death_saves")


def stabilize(runtime: Runtime, creature: Creature) -> None:
    """Make a creature stable, if it is dying."""
    if runtime.roster.life(creature) is Life.DYING:
        _change(runtime, creature, Fate(Life.STABLE))


def die(runtime: Runtime, creature: Creature, by: Creature | None, reason: str) -> Act[None]:
    """Have a creature at 0 hit points be dead."""
    world = runtime.host.mortality
    assert world is not None
    _store(runtime, creature, world.fate(creature)._replace(state=Life.DEAD))
    event = events.Died(creature, by, reason)
    yield from dispatch(runtime, runtime.bus.publish("on_death", event))
    with runtime.bus.because(event.id):
        for name in sorted(runtime.roster.conditions(creature)) if runtime.roster.life(creature) is Life.DEAD else ():
            yield from conditions.remove(runtime, creature, name)


def wake(runtime: Runtime, creature: Creature) -> None:
    """See to a creature that has just risen from 0 hit points."""
    world, statuses = runtime.host.mortality, runtime.host.conditions
    runtime.journal.drop(runtime.ledger.rounds_dead, creature)
    if world is not None and statuses is not None and world.fate(creature).state is not Life.UP:
        _change(runtime, creature, Fate())
        for name in ("unconscious",) if runtime.settings.wake_prone else conditions.OF_THE_DYING:
            conditions.shed(runtime, creature, name)
            if name in statuses.conditions(creature) and not runtime.roster.borne(creature, Status(name)):
                statuses.set_condition(creature, name, False)
                conditions.announce_loss(runtime, creature, name)
    if runtime.settings.wake_prone:
        conditions.leave_lying(runtime, creature)


def _store(runtime: Runtime, creature: Creature, fate: Fate) -> None:
    assert runtime.host.mortality is not None
    runtime.host.mortality.set_fate(creature, fate)


def _change(runtime: Runtime, creature: Creature, fate: Fate) -> None:
    _store(runtime, creature, fate)
    runtime.bus.record(events.FateChanged(creature, str(fate.state), fate.successes, fate.failures))
