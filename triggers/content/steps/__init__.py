"""Steps: what an effect does. Each is declared here, and behaves in the module of the same name in `engine.steps`."""

from triggers.content.steps import (  # noqa: F401
    actions,
    branching,
    casting,
    creatures,
    health,
    interrupts,
    lasting,
    movement,
    rolls,
    weapons,
)
from triggers.content.steps.base import STEPS

AnyStep = STEPS.union()
