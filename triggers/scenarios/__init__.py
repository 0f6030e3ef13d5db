"""Scenarios: encounters with steps, played as stories or as tests."""

from triggers.scenarios.coverage import unfired_effects
from triggers.scenarios.runner import Outcome, Played, find_scenarios, run_scenario
from triggers.scenarios.validation import validate

__all__ = ["Outcome", "Played", "find_scenarios", "run_scenario", "unfired_effects", "validate"]
