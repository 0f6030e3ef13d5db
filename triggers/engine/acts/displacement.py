"""Moves that are imposed: a push, a pull, a compelled run or a teleport."""

import heapq
import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import islice
from math import inf
from typing import get_args

from triggers.content import limits
from triggers.content.creatures import side_of
from triggers.content.words import Direction
from triggers.engine.acts import movement
from triggers.engine.effects.aiming import can_land
from triggers.engine.errors import HostError
from triggers.engine.questions import Option
from triggers.engine.runtime import Runtime
from triggers.engine.state.casting import Casting
from triggers.engine.verdicts import Act, Displacement, Step
from triggers.world import Creature, Place, Relocation, Shape


def impose(runtime: Runtime, move: Displacement) -> Act[None]:
    """Carry out a move that content imposes, or hand it to the host. One at 0 hit points cannot be made to walk."""
    can_go = runtime.roster.is_up if move.mode == "walk" else runtime.roster.is_present
    if can_go(move.creature) and move.creature not in runtime.ledger.off_map:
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
    if move.place is None or move._way:
        return move._way
    geometry, bodies, away = runtime.geometry, runtime.host.bodies, move.kind in ("push", "flee")
    if move.safely and move.direction is None and runtime.host.compass is not None:
        return _safest_path(runtime, ground, move)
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
            used += _step_cost(runtime, ground, mover, origin, place)
            if used > terrain.speed(mover, ground.speed(mover), origin) or (
                move.safely and _is_perilous(runtime, mover, place)
            ):
                break
        path.append(place)
        if geometry.has_room(mover, place):
            length = len(path)
        elif not (walks and _only_allies(runtime, mover, place)):
            break
    return path[:length]


def _step_cost(runtime: Runtime, ground: Relocation, mover: Creature, origin: Place | None, place: Place) -> int:
    is_rough = any(map(ground.is_difficult, runtime.geometry.entered(mover, origin, place)))
    is_rough |= runtime.settings.allies_are_difficult and _only_allies(runtime, mover, place)
    return runtime.terrain.step_cost(mover, place, is_rough, origin)


def _is_perilous(runtime: Runtime, mover: Creature, place: Place) -> bool:
    """Whether a place lies in a zone that deals damage, and that a creature is not in already."""
    entered = (casting for casting in runtime.zones.on(mover, place) if not runtime.zones.holds(casting, mover))
    return any("damage" in step.does() for casting in entered for step in casting.entry.steps)


def _safest_path(runtime: Runtime, ground: Relocation, move: Displacement) -> Sequence[Place]:
    """The cheapest way to the best place that a runner can come to, and of those as good, the most straight ahead."""
    geometry, compass, mover = runtime.geometry, runtime.host.compass, move.creature
    assert compass is not None
    start, directions, sign = geometry.position(mover), get_args(Direction), 1 if move.kind == "flee" else -1
    ahead = directions.index(compass.direction(*(move.place, start)[::sign]))
    turns = [(directions[(ahead + turn) % 8], abs(turn)) for turn in (0, 1, -1, 2, -2, 3, -3, 4)]
    ways = _ways(runtime, ground, mover, turns)

    def gap(place: Place) -> float:
        return geometry.between(move.place, place) if move.anchor is None else geometry.gap(move.anchor, mover, place)

    return ways[max(ways, key=lambda place: sign * gap(place))]


def _ways(
    runtime: Runtime, ground: Relocation, mover: Creature, turns: Sequence[tuple[str, int]], percent: int = 100
) -> dict[Place, tuple[Place, ...]]:
    """The cheapest safe way to each place where a walker can stop. `turns` are the directions, each with its bend."""
    geometry, compass, start = runtime.geometry, runtime.host.compass, runtime.geometry.position(mover)
    assert compass is not None
    ways: dict[Place, tuple[Place, ...]] = {}
    frontier: list[tuple[float, int, int, Place, tuple[Place, ...]]] = [(0, 0, 0, start, ())]
    serial, is_bulky = itertools.count(1), mover in runtime.ledger.bulky

    @cache
    def cost_of(place: Place, origin: Place | None) -> float:
        is_open = geometry.has_room(mover, place) or (not is_bulky and _only_allies(runtime, mover, place))
        is_safe = is_open and not _is_perilous(runtime, mover, place)
        return _step_cost(runtime, ground, mover, origin, place) if is_safe else inf

    while frontier and len(ways) < limits.SEARCH // 10:
        used, bend, _, here, way = heapq.heappop(frontier)
        if here in ways:
            continue
        ways[here], speed = way, runtime.terrain.speed(mover, ground.speed(mover), here) * percent // 100
        for direction, turn in turns:
            there = compass.beside(here, direction)
            if there is None or there in ways:
                continue
            # Only a large body's step depends on where it comes from.
            if (cost := used + cost_of(there, here if is_bulky else None)) <= speed:
                heapq.heappush(frontier, (cost, bend + turn, next(serial), there, (*way, there)))
    return {place: way for place, way in ways.items() if place == start or geometry.has_room(mover, place)}


def stroll(runtime: Runtime, mover: Creature, percent: int, near: Creature | None, source: str) -> Act[None]:
    """Ask a creature where it walks with a part of its speed, and take it there."""
    ground, geometry = runtime.host.relocation, runtime.geometry
    if ground is None or geometry.position(mover) is None or not runtime.roster.is_able(mover):
        return
    ways = _ways(runtime, ground, mover, [(direction, 0) for direction in get_args(Direction)], percent)
    reach = max((weapon.reach or 5 for weapon in runtime.sheets.weapons(mover)), default=5)
    ends = [end for end, way in ways.items() if way and (near is None or geometry.gap(near, mover, end) <= reach)]
    if not ends:
        return
    options = [Option(str(place), str(place), source, value=place) for place in ends]
    text = f"Where does {runtime.roster.name(mover)} move to?"
    if (choice := (yield from runtime.ask("place", mover, text, options, about=(mover,))).choice) is not None:
        way = ways[ends[choice]]
        move = Displacement(mover, "approach", 5 * len(way), None, way[-1])
        move.safely, move.movement_type, move._way = True, "willing", way
        yield from impose(runtime, move)


def off_creatures(runtime: Runtime, shape: Shape, owner: Creature) -> Shape:
    """A shape whose center has been drawn back toward its owner until no creature is on it, if that can be."""
    way = runtime.geometry.way(shape.origin, runtime.geometry.position(owner) or shape.origin)
    if runtime.host.compass is not None:
        way = [*way, *filter(None, (runtime.host.compass.beside(shape.origin, one) for one in get_args(Direction)))]
    free = [place for place in way if not runtime.geometry.standing_on(place)]
    return shape._replace(origin=min(free, key=partial(runtime.geometry.between, shape.origin), default=shape.origin))


def ray(runtime: Runtime, place: Place, direction: str) -> Iterator[Place]:
    """The places in one direction, up to the first wall."""
    assert runtime.host.compass is not None
    while (place := runtime.host.compass.beside(place, direction)) is not None:
        yield place


def nearest_room(
    runtime: Runtime, creature: Creature, place: Place, feet: int, wall: Casting | None = None
) -> Place | None:
    """The free place nearest to another that a creature could be put on. Of equals, one beyond a `wall`."""
    ground, geometry = runtime.host.relocation, runtime.geometry
    assert ground is not None

    def rank(free: Place) -> tuple[float, ...]:
        if wall is None:
            return (geometry.between(place, free),)
        is_beyond = runtime.zones.is_between(wall, geometry.position(wall.owner) or free, free)
        return geometry.between(place, free), not is_beyond, -geometry.gap_to(wall.owner, free)

    return min(ground.landings(creature, feet), key=rank, default=None)


def _room_beside(runtime: Runtime, creature: Creature, wall: Casting | None = None) -> Place | None:
    origin = runtime.geometry.position(creature)
    found = (nearest_room(runtime, creature, origin, feet, wall) for feet in (10, 30, 120))
    return None if runtime.host.relocation is None else next((place for place in found if place is not None), None)


def _put(runtime: Runtime, creature: Creature, place: Place | None) -> None:
    origin, ground = runtime.geometry.position(creature), runtime.host.relocation
    if ground is not None and place is not None:
        ground.relocate(creature, place)
        movement.placed(runtime, creature, origin)


def put_aside(runtime: Runtime, creature: Creature) -> None:
    """Put a creature that has no room where it is on the nearest free place, if there is one."""
    _put(runtime, creature, _room_beside(runtime, creature))


def clear_walls(runtime: Runtime, casting: Casting) -> Act[None]:
    """Put those on whom a casting's solid zone lies beside it: on the side away from its owner, or the one picked."""
    shape, zone, geometry = casting.shape, casting.entry.zone, runtime.geometry
    if not (shape and zone and zone.solid):
        return
    near = geometry.around(shape.origin, 2 * shape.size)
    for creature in runtime.roster.in_turn_order([c for c in near if geometry.is_in(shape, c, geometry.position(c))]):
        place = _room_beside(runtime, creature, casting)
        if place is not None and runtime.zones.applies(zone.picks_side) and runtime.roster.is_present(casting.owner):
            place = yield from _pick_side(runtime, casting, creature, place)
        _put(runtime, creature, place)


def _pick_side(runtime: Runtime, wall: Casting, creature: Creature, nearest: Place) -> Act[Place]:
    """The nearest free place, or if there is room just across the wall from it, whichever its owner picks."""
    ground, geometry, origin = runtime.host.relocation, runtime.geometry, runtime.geometry.position(creature)
    assert ground is not None
    reach = 5 * side_of(runtime.sheets.profile(creature).size)
    across = [place for place in ground.landings(creature, reach) if runtime.zones.is_between(wall, nearest, place)]
    if not across:
        return nearest
    other = min(across, key=lambda place: (geometry.between(origin, place), geometry.gap_to(wall.owner, place)))
    owner = geometry.position(wall.owner)
    is_beyond = [owner is None or runtime.zones.is_between(wall, owner, place) for place in (nearest, other)]
    far, near = (other, nearest) if is_beyond == [False, True] else (nearest, other)
    options = [
        Option(side, f"the {side} side, at {place}", wall.entry.id, value=place)
        for side, place in (("far", far), ("near", near))
    ]
    text = f"{wall.entry.name}: on which side is {runtime.roster.name(creature)} put?"
    reply = yield from runtime.ask(
        "choice", wall.owner, text, options, can_decline=False, default="far", about=(creature,)
    )
    return (far, near)[reply.choice or 0]


def _only_allies(runtime: Runtime, mover: Creature, place: Place) -> bool:
    there = runtime.geometry.in_the_way(mover, place)
    return bool(there) and all(runtime.roster.on_side(other, "ally", mover) for other in there)


def _landing(runtime: Runtime, ground: Relocation, move: Displacement) -> Act[Sequence[Place]]:
    def is_in_range(place: Place) -> bool:
        return not move._within or runtime.geometry.gap(move.anchor, move.creature, place) <= move._within

    if (
        move.place is not None
        and is_in_range(move.place)
        and can_land(runtime, move.creature, move.place, move.feet or 0, unseen=move._unseen)
    ):
        return (move.place,)
    places = list(filter(is_in_range, ground.landings(move.creature, move.feet or 0)))
    if runtime.ledger.screens:
        places = [place for place in places if not runtime.terrain.is_veiled(move.creature, place)]
    if not places or not (runtime.roster.is_up(move.anchor) and runtime.terrain.has_sight(move.anchor)):
        return ()
    options = [Option(str(place), str(place), value=place) for place in places]
    text = f"Where does {runtime.roster.name(move.creature)} teleport to?"
    choice = (yield from runtime.ask("place", move.anchor, text, options, about=(move.creature,))).choice
    return () if choice is None else (places[choice],)
