"""Moves that are imposed: a push, a pull, a compelled run or a teleport."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from triggers.engine.acts import movement
from triggers.engine.effects.aiming import can_land
from triggers.engine.errors import HostError
from triggers.engine.questions import Option
from triggers.engine.runtime import Runtime
from triggers.engine.state.casting import Casting
from triggers.engine.verdicts import Act, Displacement, Step
from triggers.world import Creature, Place, Relocation


def impose(runtime: Runtime, move: Displacement) -> Act[None]:
    """Carry out a move that content imposes, or hand it to the host."""
    if runtime.roster.is_present(move.creature) and move.creature not in runtime.ledger.off_map:
        is_the_hosts = "move" in runtime.host_resolves and not runtime.now.is_rehearsal
        yield from runtime.request(move) if is_the_hosts else carry_out(runtime, move)


def carry_out(runtime: Runtime, move: Displacement) -> Act[None]:
    """Move a creature step by step, up to the first obstacle."""
    ground, geometry, mover = runtime.host.relocation, runtime.geometry, move.creature
    if ground is None or not geometry.has_map:
        raise HostError("The standard push, pull and teleport need a world with Positions and Relocation.")
    if mover in runtime.ledger.off_map:
        return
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
    if move.direction is not None:
        heading: Iterable[Place] = ray(runtime, geometry.position(mover), move.direction)
    elif bodies is not None and (mover in runtime.ledger.bulky or move.anchor in runtime.ledger.bulky):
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


def ray(runtime: Runtime, place: Place, direction: str) -> Iterator[Place]:
    """The places in one direction, up to the first wall."""
    assert runtime.host.compass is not None
    while (place := runtime.host.compass.beside(place, direction)) is not None:
        yield place


def nearest_room(
    runtime: Runtime, creature: Creature, place: Place, feet: int, away_from: Creature | None = None
) -> Place | None:
    """The free place nearest to another that a creature could be put on, and of equals, the furthest from someone."""
    ground, geometry = runtime.host.relocation, runtime.geometry
    assert ground is not None

    def rank(free: Place) -> tuple[float, float]:
        return geometry.between(place, free), 0 if away_from is None else -geometry.gap_to(away_from, free)

    return min(ground.landings(creature, feet), key=rank, default=None)


def put_aside(runtime: Runtime, creature: Creature, away_from: Creature | None = None) -> None:
    """Put a creature that has no room where it is on the nearest free place, if there is one."""
    origin, ground = runtime.geometry.position(creature), runtime.host.relocation
    found = (nearest_room(runtime, creature, origin, feet, away_from) for feet in (10, 30, 120))
    if ground is not None and (free := next((place for place in found if place is not None), None)) is not None:
        ground.relocate(creature, free)
        movement.placed(runtime, creature, origin)


def clear_walls(runtime: Runtime, casting: Casting) -> None:
    """Put those on whom a casting's solid zone lies beside it, on the side away from its owner."""
    shape, geometry = casting.shape, runtime.geometry
    if shape and casting.entry.zone and casting.entry.zone.solid:
        inside = [
            c for c in geometry.around(shape.origin, 2 * shape.size) if geometry.is_in(shape, c, geometry.position(c))
        ]
        for creature in runtime.roster.in_turn_order(inside):
            put_aside(runtime, creature, casting.owner)


def _only_allies(runtime: Runtime, mover: Creature, place: Place) -> bool:
    there = runtime.geometry.in_the_way(mover, place)
    return bool(there) and all(runtime.roster.on_side(other, "ally", mover) for other in there)


def _landing(runtime: Runtime, ground: Relocation, move: Displacement) -> Act[Sequence[Place]]:
    if move.place is not None and can_land(runtime, move.creature, move.place, move.feet or 0, unseen=move._unseen):
        return (move.place,)
    places = ground.landings(move.creature, move.feet or 0)
    if runtime.ledger.screens:
        places = [place for place in places if not runtime.terrain.is_veiled(move.creature, place)]
    if not places or not (runtime.roster.is_up(move.anchor) and runtime.terrain.has_sight(move.anchor)):
        return ()
    options = [Option(str(place), str(place), value=place) for place in places]
    text = f"Where does {runtime.roster.name(move.creature)} teleport to?"
    choice = (yield from runtime.ask("place", move.anchor, text, options, about=(move.creature,))).choice
    return () if choice is None else (places[choice],)
