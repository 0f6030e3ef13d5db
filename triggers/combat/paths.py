"""Finding the cheapest path between two squares, and the straightest of those."""

import heapq
from collections.abc import Callable

from triggers.combat.grid import Grid
from triggers.combat.squares import DIRECTIONS, Square, distance, line

SEARCH_LIMIT = 20_000
"""Squares looked at before a search gives up. No creature walks that far in a turn."""

Cost = Callable[[Square], int | None]
"""The feet that stepping onto a square costs, or `None` if it cannot be entered."""


def find_path(grid: Grid, start: Square, goal: Square, cost: Cost) -> list[Square] | None:
    """The squares from `start` to `goal`, without `start`."""
    straight = line(start, goal)
    if all(grid.can_step(a, b) and cost(b) == 5 for a, b in zip([start, *straight], straight, strict=False)):
        return straight
    across, down = goal.column - start.column, goal.row - start.row
    best: dict[Square, tuple[int, int]] = {start: (0, 0)}
    came_from: dict[Square, Square] = {}
    frontier = [(distance(start, goal), 0, 0, start)]
    while frontier and len(best) < SEARCH_LIMIT:
        _, bend, spent, here = heapq.heappop(frontier)
        if here == goal:
            path = [goal]
            while path[-1] in came_from:
                path.append(came_from[path[-1]])
            return path[-2::-1]
        if best[here] != (spent, bend):
            continue
        for offset in DIRECTIONS.values():
            there = grid.beside(here, *offset)
            feet = cost(there) if there is not None and grid.can_step(here, there) else None
            if there is None or feet is None:
                continue
            drift = abs((there.column - start.column) * down - (there.row - start.row) * across)
            score = spent + feet, bend + drift
            if there not in best or score < best[there]:
                best[there], came_from[there] = score, here
                heapq.heappush(frontier, (score[0] + distance(there, goal), score[1], score[0], there))
    return None
