"""For a host's own tests: the conformance check of its world. The pytest plugin is in `plugin`."""

from triggers.testing.conformance import ConformanceError, check_world

__all__ = ["ConformanceError", "check_world"]
