"""The statistics of a scale: a summary of its scores, and the mean change with its interval."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import exp, lgamma, pi, sqrt
from statistics import fmean, stdev

_CONFIDENCE = 0.95
_WIDEST_MARGIN = 13  # The 95% margin for two answers is 12.7 standard errors.
_SLICES = 200


@dataclass(frozen=True)
class Scores:
    n: int
    mean: float
    sd: float | None


@dataclass(frozen=True)
class Change:
    n: int
    mean: float
    low: float | None
    high: float | None


def summarise(scores: Sequence[float]) -> Scores | None:
    return Scores(len(scores), fmean(scores), stdev(scores) if len(scores) > 1 else None) if scores else None


def mean_change(n: int, total: int, squares: int, parts_of_a_point: int) -> Change:
    """Return the mean change and its 95% interval, from the sum of the changes and the sum of their squares."""
    mean = total / n / parts_of_a_point
    if n == 1:
        return Change(n, mean, None, None)
    standard_error = sqrt((n * squares - total**2) / (n - 1)) / n / parts_of_a_point
    margin = students_t(n - 1) * standard_error
    return Change(n, mean, mean - margin, mean + margin)


@lru_cache(maxsize=256)
def students_t(degrees_of_freedom: int) -> float:
    """Return how many standard errors the interval reaches on either side, found by bisection."""
    low, high = 0.0, float(_WIDEST_MARGIN)
    while high - low > 1e-9:
        middle = (low + high) / 2
        low, high = (middle, high) if _share_within(middle, degrees_of_freedom) < _CONFIDENCE else (low, middle)
    return high


def _share_within(t: float, freedom: int) -> float:
    """Return the area of Student's distribution between -t and t, by Simpson's rule."""
    peak, width = exp(lgamma((freedom + 1) / 2) - lgamma(freedom / 2)) / sqrt(freedom * pi), t / _SLICES
    heights = [pow(1 + (at * width) ** 2 / freedom, -(freedom + 1) / 2) for at in range(_SLICES + 1)]
    weighted: float = heights[0] + 4 * sum(heights[1::2]) + 2 * sum(heights[2:-1:2]) + heights[-1]
    return 2 * peak * weighted * width / 3
