"""Finding the cheapest path between two squares, and the straightest of those."""

import heapq
from collections.abc import Callable

from triggers.combat.grid import Grid
from triggers.combat.squares import DIRECTIONS, Square, distance, line, square_at
from triggers.content import limits

Cost = Callable[[Square, Square], int | None]
"""The feet that stepping onto a square from another costs, or `None` if it cannot be entered from any."""

_POCKET = 400
"""How many squares around a goal are looked at, to see whether it is walled in."""
_Cell = tuple[int, int]


class GaveUp(Exception):
    """A search came to its limit. Any path that there is takes at least `feet`."""

    def __init__(self, feet: int) -> None:
        self.feet = feet


class Search:
    """The searches of one move, which share a limit and what they have found."""

    def __init__(self, grid: Grid, side: int, cost: Cost) -> None:
        self._grid, self._cost, self._left = grid._for_side(side), cost, limits.SEARCH
        self._is_bulky = side > 1
        """If so, a cost depends on which squares are newly entered."""
        self._costs: dict[_Cell, int | None] = {}
        self._legs: dict[tuple[Square, Square], list[Square] | None] = {}

    @property
    def has_worked_hard(self) -> bool:
        """Whether it has looked at more squares than any ordinary move needs."""
        return len(self._costs) > 2 * _POCKET

    def path(self, start: Square, goal: Square) -> list[Square] | None:
        """The squares from `start` to `goal`, without `start`, or `None` if there is no way. Raises `GaveUp`."""
        if (start, goal) not in self._legs:
            straight, grid = line(start, goal), self._grid
            steps = zip([start, *straight], straight, strict=False)
            is_open = all(grid.can_step(a, b) and self._cost(b, a) == 5 for a, b in steps)
            self._legs[start, goal] = straight if is_open else self._cheapest(start, goal)
        return self._legs[start, goal]

    def _steps(self, column: int, row: int) -> list[tuple[int, int, int]]:
        """The column, row and cost of each square that one step reaches."""
        grid, costs, walls, found = self._grid, self._costs, self._grid._walls, []
        for across, down in DIRECTIONS.values():
            x, y = cell = column + across, row + down
            if cell not in costs:
                is_open = 0 < x <= grid.width and 0 < y <= grid.height and cell not in walls
                costs[cell] = self._cost(square_at(x, y), square_at(column, row)) if is_open else None
            elif self._is_bulky and costs[cell] is not None:
                costs[cell] = self._cost(square_at(x, y), square_at(column, row))
            if (feet := costs[cell]) is not None and not (
                across and down and ((x, row) in walls or (column, y) in walls)
            ):
                found.append((x, y, feet))
        return found

    def _is_walled_in(self, goal: _Cell, start: _Cell) -> bool:
        seen, edge = {goal}, [goal]
        while edge and len(seen) < _POCKET:
            fresh = {(x, y) for x, y, _ in self._steps(*edge.pop())} - seen
            seen |= fresh
            edge += fresh
        return not edge and start not in seen

    def _cheapest(self, start: Square, goal: Square) -> list[Square] | None:
        first, last = (start.column, start.row), (goal.column, goal.row)
        across, down = last[0] - first[0], last[1] - first[1]
        best: dict[_Cell, tuple[int, int]] = {first: (0, 0)}
        came_from: dict[_Cell, _Cell] = {}
        frontier = [(distance(start, goal), 0, 0, start)]
        for looked in range(8 * self._left):
            if not frontier or (looked == _POCKET and self._is_walled_in(last, first)):
                return None
            _, bend, spent, square = heapq.heappop(frontier)
            if (here := (square.column, square.row)) == last:
                self._left -= len(best)
                path = [last]
                while path[-1] in came_from:
                    path.append(came_from[path[-1]])
                return [square_at(*cell) for cell in path[-2::-1]]
            if len(best) > self._left:
                break
            for x, y, feet in self._steps(*here) if best[here] == (spent, bend) else ():
                score = spent + feet, bend + abs((x - first[0]) * down - (y - first[1]) * across)
                if (x, y) not in best or score < best[x, y]:
                    best[x, y], came_from[x, y] = score, here
                    to_go = 5 * max(abs(last[0] - x), abs(last[1] - y))
                    heapq.heappush(frontier, (score[0] + to_go, score[1], score[0], square_at(x, y)))
        raise GaveUp(frontier[0][0] if frontier else 0)
