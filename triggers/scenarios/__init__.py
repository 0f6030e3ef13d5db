"""Scenarios: encounters with steps, played as stories or as tests."""
