"""Trying a spell or feature out on dummies, with no scenario written for it. What this package exports is public."""

from triggers.trial.search import Row, Trial, Unfired, try_out

__all__ = ["Row", "Trial", "Unfired", "try_out"]
