"""Events in plain words, and event logs on disk."""

from triggers.narration.log import read_log, write_log
from triggers.narration.narrator import Line, Narrator

__all__ = ["Line", "Narrator", "read_log", "write_log"]
