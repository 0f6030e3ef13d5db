"""Walking toward a creature."""

from collections.abc import Sequence

from triggers.combat.combat import Combat
from triggers.combat.combatant import Combatant
from triggers.combat.paths import find_path
from triggers.combat.squares import Square, distance

CONSIDERED = 4
"""How many goals are tried before giving up. A search that fails is the dearest thing that the tactics do."""


def route(combat: Combat, mover: Combatant, goals: Sequence[Combatant]) -> list[Square]:
    """The free squares on the way to the first goal that has room beside it, or else as far as the queue for one."""
    others = {one.at: one.team for one in combat.creatures if one.hp and one is not mover}
    for queueing in False, True:
        for goal in goals[:CONSIDERED]:
            if (path := _path(combat, mover, goal.at, others, queueing)) is not None:
                return [place for place in path[:-1] if place not in others]
    return []


def _path(
    combat: Combat, mover: Combatant, goal: Square, others: dict[Square, str], queueing: bool
) -> list[Square] | None:
    grid = combat.grid

    def cost(place: Square) -> int | None:
        taken = place in others and place != goal
        if taken and (others[place] != mover.team or (not queueing and distance(place, goal) == 5)):
            return None
        return 10 if place in grid.difficult else 5

    beside = (place for place in grid.around(goal, 5) if place != goal and grid.can_step(place, goal))
    return find_path(grid, mover.at, goal, cost) if any(map(cost, beside)) else None
