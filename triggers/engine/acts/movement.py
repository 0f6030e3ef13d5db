"""Movement, one step at a time."""

from collections.abc import Collection, Sequence
from functools import partial

from triggers import events
from triggers.content import limits
from triggers.content.triggers.movement import Movement
from triggers.engine.acts import grants
from triggers.engine.acts.dispatch import dispatch
from triggers.engine.effects.firing import Firing
from triggers.engine.effects.matching import QUALIFIERS
from triggers.engine.runtime import YES, Runtime
from triggers.engine.state.subscriptions import Candidate
from triggers.engine.verdicts import Act, Step
from triggers.wording import listing
from triggers.world import Creature, Place

_OWN_LEGS = "willing", "walk"


def declare(runtime: Runtime, step: Step) -> Act[Step]:
    """Announce a step that is about to be taken, from wherever the mover now stands."""
    step.origin = runtime.geometry.position(step.mover)
    if step.mode != "walk":
        step._was_up = runtime.roster.is_up(step.mover)
    event = events.StepDeclared(step.mover, step.origin, step.destination, step.movement_type, step.mode)
    candidates = runtime.bus.publish("on_target_move", event)
    step.event = event.id
    if candidates:
        newest, firings = runtime.ledger.last_id, runtime.now.firings
        reactors = yield from dispatch(runtime, candidates, step, _recheck)
        step.eventful = runtime.now.firings != firings
        if runtime.ledger.last_id != newest and step.stopped is None:
            yield from _confirm(runtime, step, reactors, newest)
        if step.stopped:
            runtime.bus.record(events.MoveStopped(step.mover, step.stopped), step.event)
    if step.mover in runtime.ledger.auras:
        step._covered = covered(runtime, step.mover)
    return step


def covered(runtime: Runtime, mover: Creature) -> list[tuple[int, tuple[Creature, ...]]]:
    """Each of a creature's auras that sweeps, with those who are in it now."""
    auras = (runtime.ledger.castings[key] for key in runtime.ledger.auras.get(mover, ()))
    return [(aura.id, runtime.zones.occupants(aura)) for aura in auras if aura.entry.sweeps]


def report(runtime: Runtime, step: Step, more: bool = False) -> Act[Step]:
    """Announce that a step was taken. With `more`, the mover means to go on."""
    if step._reported or step.stopped:
        return step
    step._reported = True
    ledger, mover = runtime.ledger, step.mover
    bus, now = runtime.bus, runtime.now
    now.moves += 1
    if runtime.geometry.rulings:
        runtime.geometry.rulings.clear()
    newest, firings = ledger.last_id, now.firings
    event = events.Moved(mover, step.origin, step.destination, step.movement_type, step.mode)
    if ledger.placed_zones or ledger.auras:
        candidates = _among_zones(runtime, step, event)
    else:
        candidates = bus.publish("on_target_move", event)
    if mover in ledger.trackers:
        trail = (*ledger.trails.get(mover, ()), step.origin) if (step.movement_type, step.mode) == _OWN_LEGS else ()
        runtime.journal.replace(ledger.trails, mover, trail[-limits.REACH // 5 :])
    if not candidates:
        return step
    reactors = yield from dispatch(runtime, candidates, step)
    step.eventful |= now.firings != firings
    if step._was_up and not runtime.roster.is_up(mover):
        step.stopped = "entity_died"
    elif more:
        step.stopped = _obstacle(runtime, step, step.destination)
        if step.stopped is None:
            yield from _confirm(runtime, step, reactors, newest)
    if step.stopped:
        bus.record(events.MoveStopped(mover, step.stopped), event.id)
    return step


def _among_zones(runtime: Runtime, step: Step, event: events.Moved) -> Sequence[Candidate]:
    """Publish a step with the zones' edges that it crosses. They are one moment, so subscribers go in one order."""
    edges, candidates = crossings(runtime, step), [*runtime.bus.publish("on_target_move", event)]
    for trigger, crossing in edges:
        candidates += runtime.bus.publish(trigger, crossing, event.id)
    if edges or step.mover in runtime.ledger.auras:
        for key, before in step._covered:
            candidates += swept(runtime, key, before)
        step.eventful = True
        grants.check_zones(runtime, step.mover)
    return candidates


def swept(runtime: Runtime, key: int, before: Collection[Creature]) -> list[Candidate]:
    """Announce each creature that a casting's zone has just moved onto."""
    return [found for event in sweeps(runtime, key, before) for found in runtime.bus.publish("on_enter_area", event)]


def sweeps(runtime: Runtime, key: int, before: Collection[Creature]) -> list[events.AreaEntered]:
    """The event of each creature that is in a casting's zone, and was not `before`."""
    casting = runtime.ledger.castings.get(key)
    if casting is None or not casting.entry.sweeps:
        return []
    places = {one: runtime.geometry.position(one) for one in runtime.zones.occupants(casting) if one not in before}
    return [events.AreaEntered(one, at, at, "forced", "swept", casting.entry.id, key) for one, at in places.items()]


def placed(runtime: Runtime, creature: Creature, origin: Place) -> None:
    """Announce that a creature was put somewhere without moving."""
    runtime.now.moves += 1
    runtime.journal.drop(runtime.ledger.trails, creature)
    runtime.bus.record(events.Placed(creature, origin, runtime.geometry.position(creature)))
    grants.check_zones(runtime, creature)


def fall_back(runtime: Runtime, mover: Creature, path: Sequence[Place]) -> None:
    """If a mover was stopped on another's place, put it on the last free one of its path, or else the nearest."""
    ground, here = runtime.host.relocation, runtime.geometry.position(mover)
    if ground is None or here is None or here not in path[1:] or not runtime.roster.life(mover).fills_space:
        return
    if runtime.geometry.in_the_way(mover, here):
        reached = max(index for index, place in enumerate(path) if place == here)
        free = [place for place in path[:reached] if runtime.geometry.has_room(mover, place)][-1:]
        # Where nobody dies or is large, two creatures can share a place, and may have done so at the path's start.
        # They did not if the other was moved there during this act, as one who is dragged is.
        arrivals = (event.destination for event in runtime.bus.log if type(event) is events.Moved)
        if not free and (runtime.ledger.bulky or runtime.settings.dying or path[0] in arrivals):
            free = sorted(ground.landings(mover, 60), key=partial(runtime.geometry.between, here))
        ground.relocate(mover, free[0] if free else path[0])
        placed(runtime, mover, here)


def crossings(runtime: Runtime, step: Step) -> list[tuple[str, events.Crossing]]:
    """The trigger and the event of each zone's edge that a step crosses."""
    was, now = runtime.zones.on(step.mover, step.origin), runtime.zones.on(step.mover, step.destination)
    if was == now:
        return []
    facts = step.mover, step.origin, step.destination, step.movement_type, step.mode
    return [
        *(("on_exit_area", events.AreaLeft(*facts, c.entry.id, c.id)) for c in was if c not in now),
        *(("on_enter_area", events.AreaEntered(*facts, c.entry.id, c.id)) for c in now if c not in was),
    ]


def _recheck(runtime: Runtime, step: Step) -> str | None:
    return _obstacle(runtime, step, step.origin)


def _obstacle(runtime: Runtime, step: Step, expected: Place | None) -> str | None:
    if step._was_up and not runtime.roster.is_up(step.mover):
        return "entity_died"
    geometry = runtime.geometry
    if step.mover in runtime.ledger.off_map:
        return "halted"
    displaced = expected is not None and geometry.has_map and geometry.position(step.mover) != expected
    return "halted" if displaced or (step.mode == "walk" and runtime.sheets.is_held(step.mover)) else None


def _confirm(runtime: Runtime, step: Step, reactors: list[Creature], newest: int) -> Act[None]:
    """Let a willing mover think again if another's reaction has left a new lasting spell on it."""
    mover = step.mover
    fresh = [c for c in runtime.castings.on(mover) if c.id > newest and c.owner != mover and c.owner in reactors]
    if fresh and step.movement_type == "willing":
        text = f"{runtime.roster.name(mover)} now bears {fresh[0].entry.name}. Go on moving?"
        with runtime.bus.because(step.event):
            reply = yield from runtime.ask("go_on", mover, text, YES, default="yes", occasion=step.destination)
        step.stopped = "halted" if reply.choice is None else None


@QUALIFIERS
def _on_move(trigger: Movement, firing: Firing) -> str | None:
    event = firing.event
    assert isinstance(event, events.Move)
    if event.mode == "swept":
        return None if getattr(trigger, "swept", None) else "the zone moved onto it"
    if trigger.movement_type not in ("any", event.movement_type):
        return f"the move was {event.movement_type}, and it needs {trigger.movement_type}"
    if trigger.modes is not None and event.mode not in trigger.modes:
        return f"the move was a {event.mode}, and it needs a {listing(trigger.modes, 'or')}"
    return None
