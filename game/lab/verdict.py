"""Whether a difference between two rows is real, and how many seeds would settle it."""

from collections.abc import Sequence
from math import ceil
from statistics import NormalDist, fmean, stdev
from typing import Literal, NamedTuple

from game.lab.intervals import Z, average

SLIGHT = 0.05
"""A change of score that is too small to chase."""
FEWEST_DIFFERING = 6
"""Fewer seeds than this fall all one way, by chance, more than one time in twenty."""
_POWER = NormalDist().inv_cdf(0.8)


class Verdict(NamedTuple):
    finding: Literal["better", "worse", "alike", "unsettled"]
    seeds: int
    """About how many show a change of this size, or else a slight one, four times in five."""

    @property
    def real(self) -> bool:
        return self.finding in ("better", "worse")


def judge(changes: Sequence[float]) -> Verdict:
    """From the change of score on each seed."""
    count, change = len(changes), average(changes)
    differing = sum(each != 0 for each in changes)
    size = max(abs(fmean(changes)), SLIGHT)
    to_outweigh_noise = ((Z + _POWER) * stdev(changes) / size) ** 2
    to_differ_enough = FEWEST_DIFFERING / max(differing / count, size)
    seeds = ceil(max(to_outweigh_noise, to_differ_enough))
    if differing >= FEWEST_DIFFERING and not change.admits(0):
        return Verdict("better" if change.value > 0 else "worse", seeds)
    if count >= FEWEST_DIFFERING / SLIGHT and -SLIGHT < change.low <= change.high < SLIGHT:
        return Verdict("alike", seeds)
    return Verdict("unsettled", max(seeds, count + 1))
