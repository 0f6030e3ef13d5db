"""What each step does. The modules mirror `content.steps`, and file their behaviours as they are imported."""

from triggers.engine.steps import (  # noqa: F401
    actions,
    branching,
    casting,
    creatures,
    health,
    hits,
    interrupts,
    lasting,
    movement,
    offers,
    rolls,
    weapons,
)
