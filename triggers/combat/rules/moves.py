"""Walking: planning a path, and taking it one step at a time."""

from functools import partial
from itertools import pairwise
from typing import NamedTuple

from triggers import commands, events
from triggers.combat.combatant import Combatant
from triggers.combat.fight import Fight, ended, occupied, require_here, require_up, rule, several
from triggers.combat.paths import GaveUp, Search
from triggers.combat.squares import DIRECTIONS, Square, body, distance
from triggers.content import limits
from triggers.content.errors import did_you_mean
from triggers.engine import Act, Refusal
from triggers.world import SIZES


class Walk(NamedTuple):
    """How a move went."""

    mover: Combatant
    origin: Square
    used: int
    stopped: str | None


def allowance(fight: Fight, mover: Combatant, at: Square | None = None) -> int:
    """The feet that a creature may use in all this turn, were it standing on a square."""
    return fight.engine.speed(mover.id, mover._sheet.speed, at) * (1 + mover._dashes) if mover.hp else 0


def movement_left(fight: Fight, mover: Combatant) -> int:
    """The feet that a creature may still move this turn."""
    left = allowance(fight, mover) - mover._moved
    return left if left > 0 else 0


def step_cost(fight: Fight, mover: Combatant, place: Square, origin: Square | None = None) -> int | None:
    """The feet that a step onto a square costs, from `origin` or from where it is, or `None` if another bars it."""
    field = fight.field
    if mover.side == 1 and place not in field.occupants:
        return fight.engine.step_cost(mover.id, place, difficult=place in field.grid.difficult)
    return _crowded_step_cost(fight, mover, place, origin)


def _crowded_step_cost(fight: Fight, mover: Combatant, place: Square, origin: Square | None) -> int | None:
    field = fight.field
    filled, before = body(place, mover.side), body(origin or mover.at, mover.side) if mover.side > 1 else ()
    if any(_slows(fight, mover, other) is None for other in field.others_on(filled, mover)):
        return None
    entered = [one for one in filled if one not in before]
    is_crowded = any(_slows(fight, mover, other) for other in field.others_on(entered, mover))
    difficult = is_crowded or not field.grid.difficult.isdisjoint(entered)
    return fight.engine.step_cost(mover.id, place, difficult=difficult, origin=origin)


def _slows(fight: Fight, mover: Combatant, other: Combatant) -> bool | None:
    """Whether another's square is difficult terrain for a mover, or `None` if it cannot be crossed."""
    rule = fight.settings.through_enemies
    if fight.engine.has_flag(mover.id, "passes_through"):
        return False
    if fight.engine.has_flag(mover.id, "wades_through"):
        return True
    if other.team == mover.team:
        return fight.settings.allies_are_difficult
    if rule == "never":
        return None
    is_lenient = rule == "by_size_or_incapacitated"
    if is_lenient and other.profile.size == "tiny":
        return False
    apart = abs(SIZES.index(mover.profile.size) - SIZES.index(other.profile.size))
    return apart >= 2 or (is_lenient and not fight.engine.actions.can_pay(other.id, "free")) or None


def plan(fight: Fight, mover: Combatant, command: commands.Move, moved: int) -> list[tuple[Square, int]]:
    """Each square of a move and its cost, for a creature that has already `moved` some feet, or `Refusal`."""
    if fight.field.over:
        raise ended()
    if not mover.hp or mover.presence != "here":
        require_up(mover)
        require_here(mover)
    steps = []
    here, spent, path = mover.at, moved, _path(fight, mover, command)
    for place in path:
        cost = step_cost(fight, mover, place, here) or 0
        spent += cost
        # A zone can change a creature's speed on the way, so each step is checked where it starts.
        if spent > allowance(fight, mover, here):
            raise _too_far(fight, mover, path, max(allowance(fight, mover, here) - moved, 0))
        if "frightened" in mover.conditions:
            fight.engine.movement.require_willing(mover.id, here, place)
        steps.append((place, cost))
        here = place
    return steps


def _too_far(fight: Fight, mover: Combatant, path: list[Square], left: int) -> Refusal:
    need = sum(step_cost(fight, mover, there, here) or 0 for here, there in pairwise([mover.at, *path]))
    return Refusal("insufficient_movement", f"That takes {need} feet, and {mover.name} has {left} left.")


def _path(fight: Fight, mover: Combatant, command: commands.Move) -> list[Square]:
    field, grid = fight.field, fight.field.grid
    if mover.side == 1 and (not command.to if command.direction else type(command.to) is str):
        # Most moves are one step onto open ground.
        goal = _ahead(fight, mover, command.direction) if command.direction else grid.square(command.to)  # type: ignore[arg-type]
        if goal not in field.occupants and distance(mover.at, goal) == 5 and grid.can_step(mover.at, goal):
            return [goal]
    waypoints = (
        [_ahead(fight, mover, command.direction)] if command.direction else [*map(grid.square, several(command.to))]
    )
    if not waypoints or (command.direction and command.to):
        raise Refusal("syntax", "A move needs either squares or a direction.")
    path: list[Square] = []
    here, side, search = mover.at, mover.side, None
    for count, goal in enumerate(waypoints, 1):
        if side > 1 or goal in grid.blocked or goal in field.occupants:
            for other in field.others_on(body(grid._spot(goal, side), side), mover):
                if count == len(waypoints) or _slows(fight, mover, other) is None:
                    raise occupied(other, goal)
        if distance(here, goal) == 5 and (grid if side == 1 else grid._for_side(side)).can_step(here, goal):
            path.append(goal)
        elif command.direction:
            raise Refusal("impassable", f"The step to {goal} would cut a blocked corner.")
        else:
            search = search or Search(grid, side, partial(step_cost, fight, mover))
            path += _leg(fight, mover, search, here, goal, 5 * len(path))
        here = goal
    return path


def _leg(fight: Fight, mover: Combatant, search: Search, start: Square, goal: Square, so_far: int) -> list[Square]:
    """The way to one waypoint. Planning stops early for a move that is far too long."""
    try:
        if (so_far > limits.SPEED or search.has_worked_hard) and so_far > allowance(fight, mover):
            raise GaveUp(0)
        leg = search.path(start, goal)
    except GaveUp as search_end:
        if (least := so_far + search_end.feet) > allowance(fight, mover):
            message = f"That takes at least {least} feet, and {mover.name} has {movement_left(fight, mover)} left."
            raise Refusal("insufficient_movement", message) from None
        message = f"The search for a way to {goal} stopped at its limit of {limits.SEARCH:,} squares. Name waypoints."
        raise Refusal("over_limit", message) from None
    if leg is None:
        raise Refusal("impassable", f"There is no path from {start} to {goal}.")
    return leg


def _ahead(fight: Fight, mover: Combatant, direction: str) -> Square:
    if direction not in DIRECTIONS:
        raise Refusal("syntax", f'"{direction}" is not a direction.{did_you_mean(direction, DIRECTIONS)}')
    place = fight.field.grid.beside(mover.at, *DIRECTIONS[direction])
    if place is None:
        raise Refusal("out_of_bounds", f"The map ends {direction} of {mover.at}.")
    return place


@rule
def _move(fight: Fight, command: commands.Move) -> Act[Walk]:
    mover = fight.on_turn(command.by)
    return _walk(fight, mover, plan(fight, mover, command, mover._moved))


def _walk(fight: Fight, mover: Combatant, steps: list[tuple[Square, int]]) -> Act[Walk]:
    field, movement = fight.field, fight.engine.movement
    origin, moved, stopped, eventful = mover.at, mover._moved, None, False
    for count, (place, planned) in enumerate(steps, 1):
        more = count < len(steps)
        # The plan holds until a trigger fires or a zone is met. From then on, each step is checked as it comes.
        if eventful and _cost_now(fight, mover, place, more) is None:
            stopped = _halt(fight, mover)
            break
        step = yield from movement.before_step(mover.id, place)
        if stopped := step.stopped:
            break
        cost = _cost_now(fight, mover, place, more) if eventful or step.eventful else planned
        if cost is None:
            stopped = _halt(fight, mover, step.event)
            break
        field.relocate(mover.id, place)
        fight.journal.set(mover, "_moved", mover._moved + cost)
        if stopped := (yield from movement.after_step(step, more=more)).stopped:
            break
        eventful = eventful or step.eventful
    if stopped:
        yield from movement.fall_back(mover.id, [origin, *(place for place, _ in steps[:count])])
    return Walk(mover, origin, mover._moved - moved, stopped)


def _cost_now(fight: Fight, mover: Combatant, place: Square, passing: bool) -> int | None:
    """What the next step costs after an interruption, or `None` if it can no longer be taken."""
    field = fight.field
    if field.barriers or mover.side > 1:
        grid = field.grid._for_side(mover.side)
        if not (grid.beside(place, 0, 0) and grid.can_step(mover.at, place)):
            return None
    cost = step_cost(fight, mover, place)
    taken = (
        not passing and (mover.side > 1 or place in field.occupants) and field.others_on(body(place, mover.side), mover)
    )
    return None if cost is None or taken or mover._moved + cost > allowance(fight, mover) else cost


def _halt(fight: Fight, mover: Combatant, cause: int | None = None) -> str:
    fight.engine.record(events.MoveStopped(mover.id, "halted"), cause)
    return "halted"


@rule
def _provoke(fight: Fight, command: commands.Provoke) -> Act[Walk]:
    mover, place = fight.find(command.by), fight.field.grid.square(command.to)
    require_up(mover)
    require_here(mover)
    if distance(mover.at, place) != 5:
        raise Refusal("out_of_range", f"{place} is not one step from {mover.at}.")

    def act() -> "Act[Walk]":
        origin = mover.at
        return Walk(mover, origin, 0, (yield from fight.engine.movement.before_step(mover.id, place)).stopped)

    return act()
