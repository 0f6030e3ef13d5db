"""Averages with 95% confidence intervals, from counts of fights by value."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import sqrt

Z = 1.959963984540054
"""The standard normal's 97.5th percentile."""


@dataclass(frozen=True, slots=True)
class Estimate:
    """An average over the fights, with its 95% confidence interval."""

    value: float
    low: float
    high: float
    counts: Mapping[int, int] = field(repr=False)
    """How many fights gave each value, in rising order. For a rate, 1 is yes."""


def rate(counts: Mapping[int, int]) -> Estimate:
    """A share of the fights, with Wilson's interval."""
    n, hits = sum(counts.values()), counts.get(1, 0)
    center, half = (hits + Z * Z / 2) / (n + Z * Z), Z * sqrt(hits * (n - hits) / n + Z * Z / 4) / (n + Z * Z)
    return Estimate(hits / n, center - half if hits else 0.0, center + half if hits < n else 1.0, counts)


def rate_difference(counts: Mapping[int, int]) -> Estimate:
    """The change in a share over pairs of fights, with Agresti and Min's interval.

    It adds half a pair of each kind, so that a few pairs that all agree do not pass for certainty.
    """
    n, gained, lost = sum(counts.values()), counts.get(1, 0), counts.get(-1, 0)
    center, half = (gained - lost) / (n + 2), Z * sqrt(gained + lost + 1 - (gained - lost) ** 2 / (n + 2)) / (n + 2)
    return Estimate((gained - lost) / n, max(center - half, -1.0), min(center + half, 1.0), counts)


def mean(counts: Mapping[int, int]) -> Estimate:
    """A mean, with the normal interval."""
    n, total, squares = (sum(value**power * fights for value, fights in counts.items()) for power in range(3))
    half = Z * sqrt((n * squares - total * total) / (n - 1)) / n
    return Estimate(total / n, total / n - half, total / n + half, counts)
