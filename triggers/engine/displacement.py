"""The standard way of carrying out a push, a pull, a compelled run or a teleport."""

from collections.abc import Sequence
from itertools import islice

from triggers.engine.errors import HostError
from triggers.engine.questions import Option
from triggers.engine.runtime import Runtime
from triggers.engine.verdicts import Act, Displacement
from triggers.world import Creature, Place, Relocation


def carry_out(runtime: Runtime, move: Displacement) -> Act[None]:
    """Move a creature through the movement emitters, up to the first obstacle."""
    view, mover, movement = runtime.view, move.creature, runtime.engine.movement
    ground = view.relocation
    if ground is None or view.map is None:
        raise HostError("The standard push, pull and teleport need a world with Positions and Relocation.")
    path = (yield from _landing(runtime, ground, move)) if move.kind == "teleport" else _path(runtime, ground, move)
    last_free, passing = view.position(mover), None
    for count, place in enumerate(path, 1):
        step = yield from movement.before_step(mover, place, movement_type=move.movement_type, mode=move.mode)
        free = ground.is_free(place)
        if step.stopped or not (free or (count < len(path) and _only_allies(runtime, mover, place))):
            break
        last_free, passing = (place, None) if free else (last_free, place)
        ground.relocate(mover, place)
        if (yield from movement.after_step(step)).stopped or view.position(mover) != place:
            break
    if passing is not None and view.position(mover) == passing and view.is_up(mover):
        ground.relocate(mover, last_free)
        yield from movement.placed(mover, passing)


def _path(runtime: Runtime, ground: Relocation, move: Displacement) -> Sequence[Place]:
    """The places that the move would take. A creature on its own legs may pass allies, but not stop on one."""
    engine, mover, walks = runtime.engine, move.creature, move.mode == "walk"
    if move.place is None:
        return ()
    heading = ground.heading(mover, move.place, move.kind in ("push", "flee"))
    path: list[Place] = []
    used = length = 0
    for place in heading if walks else islice(heading, (move.feet or 0) // 5):
        if walks:
            used += engine.step_cost(mover, place, difficult=ground.is_difficult(place))
            if used > engine.speed(mover, ground.speed(mover), path[-1] if path else None):
                break
        path.append(place)
        if ground.is_free(place):
            length = len(path)
        elif not (walks and _only_allies(runtime, mover, place)):
            break
    return path[:length]


def _only_allies(runtime: Runtime, mover: Creature, place: Place) -> bool:
    view = runtime.view
    there = view.standing_on(place)
    return bool(there) and all(view.on_side(other, "ally", mover) for other in there)


def _landing(runtime: Runtime, ground: Relocation, move: Displacement) -> Act[Sequence[Place]]:
    places = ground.landings(move.creature, move.feet or 0)
    if move.place is not None and move.place in places:
        return (move.place,)
    if not places or not runtime.view.is_up(move.anchor):
        return ()
    options = [Option(str(place), str(place), value=place) for place in places]
    text = f"Where does {runtime.view.name(move.creature)} teleport to?"
    choice = (yield from runtime.ask("place", move.anchor, text, options, about=(move.creature,))).choice
    return () if choice is None else (places[choice],)
