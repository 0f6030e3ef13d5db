"""Steps that move a creature or a zone."""

from triggers.content import steps
from triggers.engine.firing import Firing
from triggers.engine.steps.runner import behavior, run_for
from triggers.engine.verdicts import Act, Displacement


def _displace(step: steps.Displacing, firing: Firing, kind: str, feet: int | None) -> Act[None]:
    runtime = firing.runtime
    view = runtime.view
    if step.anchor == "zone":
        shape = runtime.zones.shape(firing.casting)
        anchor, place = None, shape.origin if shape else None
    else:
        anchor = firing.one(step.anchor)
        place = view.position(anchor) if view.present(anchor) else None
    if place is None and not view.present(anchor):
        return
    creatures = list(firing.living(step.who))
    if (grid := view.map) is not None:
        # The one in front goes first, so that creatures in a row do not block each other.
        creatures.sort(key=lambda c: grid.measure(place, grid.position(c)), reverse=kind in ("push", "flee"))
    for creature in creatures:
        yield from runtime.engine.movement._displace(Displacement(creature, kind, feet, anchor, place))


@behavior
def _push(step: steps.Push, firing: Firing) -> Act[None]:
    return _displace(step, firing, "push", step.feet)


@behavior
def _pull(step: steps.Pull, firing: Firing) -> Act[None]:
    return _displace(step, firing, "pull", step.feet)


@behavior
def _compel(step: steps.Compel, firing: Firing) -> Act[None]:
    return _displace(step, firing, "flee" if step.direction == "away" else "approach", None)


@behavior
def _teleport(step: steps.Teleport, firing: Firing) -> Act[None]:
    for creature in firing.living(step.who):
        request = Displacement(creature, "teleport", step.feet, firing.owner, firing.place)
        yield from firing.runtime.engine.movement._displace(request)


@behavior
def _move_zone(step: steps.MoveZone, firing: Firing) -> Act[None]:
    runtime, casting, goal = firing.runtime, firing.casting, firing.place
    view, shape = runtime.view, casting.shape
    if shape is None or goal is None or casting.ended:
        return
    bumped = []
    if step.on_bump and view.shapes is not None:
        way, goal = view.shapes.line(shape.origin, goal), shape.origin
        for place in way:
            if bumped := view.standing_on(place):
                break
            goal = place
    turned = shape._replace(toward=goal) if shape.toward is not None else shape._replace(origin=goal)
    if turned != shape:
        runtime.castings.move_zone(casting, turned)
    yield from run_for(firing, step.on_bump, "selected", view.in_turn_order(bumped))
