"""Steps that move a creature or a zone."""

from triggers.content.steps import movement as words
from triggers.engine.acts import displacement, grants, register
from triggers.engine.acts.running import BEHAVIORS, run_for
from triggers.engine.effects.firing import Firing
from triggers.engine.verdicts import Act, Displacement, Step


def _displace(step: words.Displacing, firing: Firing, kind: str, feet: int | None) -> Act[None]:
    runtime, geometry = firing.runtime, firing.runtime.geometry
    if step.anchor == "zone":
        shape = runtime.zones.shape(firing.casting)
        anchor, place = None, shape.origin if shape else None
    else:
        anchor = firing.one(step.anchor)
        place = geometry.position(anchor) if runtime.roster.is_present(anchor) else None
    if place is None and not runtime.roster.is_present(anchor):
        return
    creatures = list(firing.reachable(step.who))
    if geometry.has_map:
        # The one in front goes first, so that creatures in a row do not block each other.
        creatures.sort(key=lambda creature: geometry.gap_to(creature, place), reverse=kind in ("push", "flee"))
    for creature in creatures:
        yield from displacement.impose(runtime, Displacement(creature, kind, feet, anchor, place))


@BEHAVIORS
def _push(step: words.Push, firing: Firing) -> Act[None]:
    return _displace(step, firing, "push", step.feet)


@BEHAVIORS
def _pull(step: words.Pull, firing: Firing) -> Act[None]:
    return _displace(step, firing, "pull", step.feet)


@BEHAVIORS
def _compel(step: words.Compel, firing: Firing) -> Act[None]:
    return _displace(step, firing, "flee" if step.direction == "away" else "approach", None)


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
        yield from displacement.impose(firing.runtime, request)


@BEHAVIORS
def _move_zone(step: words.MoveZone, firing: Firing) -> Act[None]:
    runtime, casting, goal = firing.runtime, firing.casting, firing.place
    shape, shapes = casting.shape, runtime.host.shapes
    if shape is None or goal is None or casting.ended or shape.kind == "wall":
        return
    bumped = []
    if step.on_bump and shapes is not None:
        way, goal = shapes.line(shape.origin, goal), shape.origin
        for place in way:
            if bumped := runtime.geometry.standing_on(place):
                break
            goal = place
    turned = shape._replace(toward=goal) if shape.toward is not None else shape._replace(origin=goal)
    if turned != shape:
        register.set_shape(runtime, casting, turned)
        grants.take_zone_bound(runtime, casting)
    yield from run_for(firing, step.on_bump, "selected", runtime.roster.in_turn_order(bumped))
