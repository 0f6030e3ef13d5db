"""Conditions: the tests in an effect's `when`. Each is declared here, and tested in `engine.effects.conditions`."""

from triggers.content.conditions import casting, creatures, logic, places  # noqa: F401
from triggers.content.conditions.base import CONDITIONS

AnyCondition = CONDITIONS.union()
