"""Steps that move a creature or a zone."""

from itertools import islice
from typing import get_args

from triggers.content.dice import Dice
from triggers.content.steps import movement as words
from triggers.content.words import Direction
from triggers.engine.acts import displacement, grants, movement, register
from triggers.engine.acts.dispatch import dispatch
from triggers.engine.acts.running import BEHAVIORS, run_for
from triggers.engine.effects.aiming import can_land
from triggers.engine.effects.firing import Firing
from triggers.engine.steps.branching import roll_plainly
from triggers.engine.verdicts import Act, Displacement, Step
from triggers.world import Creature, Place, Shape


def _displace(step: words.Displacing, firing: Firing, kind: str, feet: int | None) -> Act[None]:
    runtime, geometry = firing.runtime, firing.runtime.geometry
    if step.anchor == "zone":
        shape = runtime.zones.shape(firing.casting)
        anchor, place = None, shape.origin if shape else None
    else:
        anchor = firing.one(step.anchor)
        place = geometry.position(anchor) if runtime.roster.is_present(anchor) else None
    if place is None and (geometry.has_map or not runtime.roster.is_present(anchor)):
        return
    creatures = list(firing.reachable(step.who))
    if geometry.has_map:
        # The one in front goes first, so that creatures in a row do not block each other.
        creatures.sort(key=lambda creature: geometry.gap_to(creature, place), reverse=kind in ("push", "flee"))
    for creature in creatures:
        move = Displacement(creature, kind, feet, anchor, place)
        move.safely = bool(getattr(step, "safely", False))
        yield from displacement.impose(runtime, move)


@BEHAVIORS
def _push(step: words.Push, firing: Firing) -> Act[None]:
    return _displace(step, firing, "push", step.feet)


@BEHAVIORS
def _pull(step: words.Pull, firing: Firing) -> Act[None]:
    return _displace(step, firing, "pull", step.feet)


@BEHAVIORS
def _compel(step: words.Compel, firing: Firing) -> Act[None]:
    if step.has_anchor:
        yield from _displace(step, firing, "flee" if step.direction == "away" else "approach", None)
        return
    for creature in firing.reachable(step.who):
        move = Displacement(creature, "flee", None, None, firing.runtime.geometry.position(creature))
        move.direction, move.safely = step.direction, bool(step.safely)
        if step.direction == "random":
            move.direction = get_args(Direction)[(yield from roll_plainly(firing, Dice(((1, 8),)), creature)) - 1]
        yield from displacement.impose(firing.runtime, move)


@BEHAVIORS
def _walk(step: words.Walk, firing: Firing) -> Act[None]:
    runtime, other = firing.runtime, firing.one(step.near) if step.near else None
    for creature in firing.reachable(step.who) if not step.near or runtime.roster.is_present(other) else ():
        yield from displacement.stroll(runtime, creature, step.percent, other, firing.source)


@BEHAVIORS
def _follow(step: words.Follow, firing: Firing) -> Act[None]:
    if isinstance(firing.verdict, Step) and firing.runtime.roster.is_present(firing.actor):
        for creature in firing.reachable(step.who):
            move = Displacement(creature, "pull", 5, firing.actor, firing.verdict.origin)
            yield from displacement.impose(firing.runtime, move)


@BEHAVIORS
def _teleport(step: words.Teleport, firing: Firing) -> Act[None]:
    for creature in firing.reachable(step.who):
        request = Displacement(creature, "teleport", step.feet, firing.owner, firing.place)
        request._unseen, request.mode = bool(step.unseen), "slide" if step.slides else "teleport"
        request._within = firing.casting.entry.range.feet if step.slides else 0
        if step.to:
            request.place, request._unseen = _beside(firing, creature, firing.one(step.to)), True
            if request.place is None or not can_land(firing.runtime, creature, request.place, step.feet, unseen=True):
                continue
        yield from displacement.impose(firing.runtime, request)


def _beside(firing: Firing, traveler: Creature, other: Creature | None) -> Place | None:
    """The free place nearest to a creature that has room for another."""
    runtime, geometry = firing.runtime, firing.runtime.geometry
    if (
        other is None
        or runtime.host.relocation is None
        or not runtime.ledger.off_map.keys().isdisjoint((traveler, other))
    ):
        return None
    places = (place for place in runtime.host.relocation.landings(other, 30) if geometry.has_room(traveler, place))
    return min(places, key=lambda place: geometry.gap(other, traveler, place), default=None)


def _drifted(firing: Firing, shape: Shape, feet: int) -> Shape:
    """A shape, moved straight away from the owner as far as all of its ends can go."""
    runtime, compass = firing.runtime, firing.runtime.host.compass
    start = runtime.geometry.position(firing.owner)
    assert compass is not None
    ends = [shape.origin, *([] if shape.toward is None else [shape.toward])]
    middle = (way := runtime.geometry.way(ends[0], ends[-1]))[len(way) // 2]
    if start is None or start == middle:
        return shape
    direction = compass.direction(start, middle)
    steps = list(islice(zip(*(displacement.ray(runtime, end, direction) for end in ends), strict=False), feet // 5))
    return Shape(shape.kind, shape.size, *steps[-1]) if steps else shape


@BEHAVIORS
def _move_zone(step: words.MoveZone, firing: Firing) -> Act[None]:
    runtime, casting, goal = firing.runtime, firing.casting, firing.place
    shape, shapes = casting.shape, runtime.host.shapes
    if shape is None or casting.ended:
        return
    if step.away:
        moved = _drifted(firing, shape, step.feet or 0)
    elif goal is None or shape.kind == "wall" or (shape.toward is not None and firing.owner in runtime.ledger.off_map):
        return
    elif shape.toward is not None:
        moved = shape._replace(origin=runtime.geometry.edge(firing.owner, goal), toward=goal)
    else:
        moved = shape._replace(origin=goal)
    bumped = []
    if step.on_bump and shapes is not None and shape.toward is None:
        way, moved = shapes.line(shape.origin, moved.origin), shape
        for place in way:
            if bumped := runtime.geometry.standing_on(place):
                break
            moved = shape._replace(origin=place)
    if casting.entry.zone and runtime.zones.applies(casting.entry.zone.vacant) and not step.on_bump and moved != shape:
        moved = displacement.off_creatures(runtime, moved, firing.owner)
    # A zone that sweeps over creatures passes every place on its way.
    passed = (
        runtime.geometry.way(shape.origin, moved.origin)[1:-1] if casting.entry.sweeps and moved.toward is None else ()
    )
    for stage in (*(moved._replace(origin=place) for place in passed), moved) if moved != shape else ():
        if casting.ended:
            return
        before = runtime.zones.occupants(casting) if casting.entry.sweeps else ()
        register.set_shape(runtime, casting, stage)
        grants.take_zone_bound(runtime, casting)
        yield from displacement.clear_walls(runtime, casting)
        yield from dispatch(runtime, movement.swept(runtime, casting.id, before))
    yield from run_for(firing, step.on_bump, "selected", runtime.roster.in_turn_order(bumped))
