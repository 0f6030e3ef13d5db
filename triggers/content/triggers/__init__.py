"""Triggers: the moments at which an effect can fire. Each is declared here, and published in `engine.acts`."""

from triggers.content.triggers import attacks, casting, health, movement, rolls, turns  # noqa: F401
from triggers.content.triggers.base import TRIGGERS

AnyTrigger = TRIGGERS.union()
