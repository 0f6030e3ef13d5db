"""Steps: what an effect does. Each is declared here, and behaves in the module of the same name in `engine.steps`."""

from triggers.content.steps import branching, casting, health, interrupts, lasting, movement, rolls  # noqa: F401
from triggers.content.steps.base import STEPS

AnyStep = STEPS.union()
