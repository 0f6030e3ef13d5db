"""Moves that are imposed: a push, a pull, a compelled run or a teleport."""

from collections.abc import Sequence
from itertools import islice

from triggers.engine.acts import movement
from triggers.engine.errors import HostError
from triggers.engine.questions import Option
from triggers.engine.runtime import Runtime
from triggers.engine.verdicts import Act, Displacement, Step
from triggers.world import Creature, Place, Relocation


def impose(runtime: Runtime, move: Displacement) -> Act[None]:
    """Carry out a move that content imposes, or hand it to the host."""
    if runtime.roster.is_present(move.creature):
        is_the_hosts = "move" in runtime.host_resolves and not runtime.now.is_rehearsal
        yield from runtime.request(move) if is_the_hosts else carry_out(runtime, move)


def carry_out(runtime: Runtime, move: Displacement) -> Act[None]:
    """Move a creature step by step, up to the first obstacle."""
    ground, geometry, mover = runtime.host.relocation, runtime.geometry, move.creature
    if ground is None or not geometry.has_map:
        raise HostError("The standard push, pull and teleport need a world with Positions and Relocation.")
    path = (yield from _landing(runtime, ground, move)) if move.kind == "teleport" else _path(runtime, ground, move)
    walked = [geometry.position(mover)]
    for count, place in enumerate(path, 1):
        step = yield from movement.declare(runtime, Step(mover, None, place, move.movement_type, move.mode))
        is_passing = count < len(path) and _only_allies(runtime, mover, place)
        if step.stopped or not (is_passing or geometry.has_room(mover, place)):
            break
        ground.relocate(mover, place)
        walked.append(place)
        if (yield from movement.report(runtime, step)).stopped or geometry.position(mover) != place:
            break
    if geometry.position(mover) == walked[-1]:
        movement.fall_back(runtime, mover, walked)


def _path(runtime: Runtime, ground: Relocation, move: Displacement) -> Sequence[Place]:
    """The places that the move would take. A creature on its own legs may pass allies, but not stop on one."""
    terrain, mover, walks = runtime.terrain, move.creature, move.mode == "walk"
    if move.place is None:
        return ()
    geometry, bodies, away = runtime.geometry, runtime.host.bodies, move.kind in ("push", "flee")
    if bodies is not None and (mover in runtime.ledger.bulky or move.anchor in runtime.ledger.bulky):
        heading = bodies.course(mover, geometry.body(move.anchor, move.place), away)
    else:
        heading = ground.heading(mover, move.place, away)
    path: list[Place] = []
    used = length = 0
    for place in heading if walks else islice(heading, (move.feet or 0) // 5):
        if walks:
            origin = path[-1] if path else None
            is_rough = any(map(ground.is_difficult, geometry.entered(mover, origin, place)))
            is_rough |= runtime.settings.allies_are_difficult and _only_allies(runtime, mover, place)
            used += terrain.step_cost(mover, place, is_rough, origin)
            if used > terrain.speed(mover, ground.speed(mover), origin):
                break
        path.append(place)
        if geometry.has_room(mover, place):
            length = len(path)
        elif not (walks and _only_allies(runtime, mover, place)):
            break
    return path[:length]


def _only_allies(runtime: Runtime, mover: Creature, place: Place) -> bool:
    there = runtime.geometry.in_the_way(mover, place)
    return bool(there) and all(runtime.roster.on_side(other, "ally", mover) for other in there)


def _landing(runtime: Runtime, ground: Relocation, move: Displacement) -> Act[Sequence[Place]]:
    places = ground.landings(move.creature, move.feet or 0)
    if move.place is not None and move.place in places:
        return (move.place,)
    if not places or not (runtime.roster.is_up(move.anchor) and runtime.terrain.has_sight(move.anchor)):
        return ()
    options = [Option(str(place), str(place), value=place) for place in places]
    text = f"Where does {runtime.roster.name(move.creature)} teleport to?"
    choice = (yield from runtime.ask("place", move.anchor, text, options, about=(move.creature,))).choice
    return () if choice is None else (places[choice],)
