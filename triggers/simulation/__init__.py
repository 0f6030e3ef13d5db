"""Many seeded fights, and their statistics."""

from triggers.simulation.tactics import simple_tactics

__all__ = ["simple_tactics"]
