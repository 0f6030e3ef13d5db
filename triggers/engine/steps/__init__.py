"""What each step does. The modules mirror `content.steps`, and file their behaviours as they are imported."""

from triggers.engine.steps import branching, casting, health, hits, interrupts, lasting, movement, offers, rolls  # noqa: F401
