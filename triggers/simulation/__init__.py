"""Many seeded fights, and their statistics. What this package exports is public."""

from triggers.simulation.errors import SimulationError
from triggers.simulation.fights import play_out
from triggers.simulation.report import Report
from triggers.simulation.runner import simulate
from triggers.simulation.tactics import simple_tactics

__all__ = ["Report", "SimulationError", "play_out", "simple_tactics", "simulate"]
