"""What each step does. The modules mirror `content.steps`, and register themselves on import."""

from triggers.engine.steps import branching, casting, health, interrupts, lasting, movement  # noqa: F401
from triggers.engine.steps.runner import count_firing, fire, run_sequel

__all__ = ["count_firing", "fire", "run_sequel"]
