"""Tying each `run` step to the routine that it names."""

from collections.abc import Mapping, Sequence

from triggers.content import limits
from triggers.content.steps.base import BaseStep
from triggers.content.steps.branching import Run


def bind(routines: Mapping[str, Sequence[BaseStep]], *lists: Sequence[BaseStep]) -> None:
    """Bind the `run` steps of some lists. Raises `ValueError` if they would go round in a circle, or past a limit."""
    sizes: dict[str, tuple[int, int]] = {}

    def measure(nested: Sequence[BaseStep], open_now: tuple[str, ...], level: int) -> tuple[int, int]:
        """How many steps a list stands for, and how deep they nest."""
        count, depth = len(nested), 0
        for step in nested if level <= limits.NESTING else ():
            if isinstance(step, Run) and (name := step.routine) in routines:
                if name in open_now:
                    circle = " -> ".join((*open_now[open_now.index(name) :], name))
                    raise ValueError(f"These routines would run each other without end: {circle}")
                sizes[name] = sizes.get(name) or measure(routines[name], (*open_now, name), level + 1)
                inner = [sizes[name]]
                step.bind(routines[name])
            else:
                inner = [measure(branch.steps, open_now, level + 1) for branch in step.branches()]
            count += sum(size for size, _ in inner)
            depth = max([depth, *(deep + 1 for _, deep in inner)])
        if count > limits.STEPS or level + depth > limits.NESTING:
            most = f"{limits.STEPS:,} steps, or {limits.NESTING} levels"
            raise ValueError(f"With its routines written out, the file would pass the limit of {most}")
        return count, depth

    measure([step for nested in lists for step in nested], (), 0)
