"""95% confidence intervals for what matches measure."""

from collections.abc import Sequence
from math import inf, sqrt
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

from scipy.special import stdtrit

_UPPER_TAIL = 0.975
Z = NormalDist().inv_cdf(_UPPER_TAIL)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def admits(self, value: float) -> bool:
        return self.low <= value <= self.high


def share(scores: Sequence[float]) -> Estimate:
    """The mean of scores from 0 to 1, by Wilson's interval, which stays honest at 0% and 100%."""
    count, mean = len(scores), fmean(scores)
    pull = Z**2 / count
    centre = (mean + pull / 2) / (1 + pull)
    margin = sqrt(pull * mean * (1 - mean) + pull**2 / 4) / (1 + pull)
    low, high = max(0.0, centre - margin), min(1.0, centre + margin)
    return Estimate(mean, min(low, mean), max(high, mean))


def average(values: Sequence[float], least: float = -inf, most: float = inf) -> Estimate:
    """The mean of two or more values, by Student's interval, cut to what the mean can be."""
    count, mean = len(values), fmean(values)
    margin = float(stdtrit(count - 1, _UPPER_TAIL)) * stdev(values) / sqrt(count)
    return Estimate(mean, max(least, mean - margin), min(most, mean + margin))
