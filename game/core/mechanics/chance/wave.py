"""A wave: a value that drifts up and down a banded line, so that results come in streaks."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from game.core.mechanics.checks import floats, generator


def check_wave(edges: Sequence[float], step: Sequence[float]) -> None:
    """Refuse settings that make no sense, or under which one step could skip a band.

    >>> check_wave([0, 1, 2, 9], step=(0.5, 1.5))
    Traceback (most recent call last):
    ValueError: a step of 1.5 could skip the band from 1 to 2: shorten the step or widen the band
    """
    line, steps = floats("edges", edges), floats("step", step)
    if line.ndim != 1 or len(line) < 2 or not np.isfinite(line).all() or np.diff(line).min() <= 0:
        raise ValueError(f"edges must be two or more finite, rising numbers, not {edges!r:.60}")
    if steps.shape != (2,) or not 0 <= steps[0] <= steps[1] < np.inf or steps[1] == 0:
        raise ValueError(
            "step must be (shortest, longest), with 0 ≤ shortest ≤ longest and longest above 0, "
            f"not {step!r:.60}"
        )
    # The end bands cannot be skipped: the value stops at the end of the line.
    for low, high in pairwise(line[1:-1]):
        if steps[1] > high - low and not np.isclose(steps[1], high - low, rtol=1e-12, atol=0):
            raise ValueError(
                f"a step of {steps[1]:g} could skip the band from {low:g} to {high:g}: "
                "shorten the step or widen the band"
            )


@dataclass(init=False, eq=False)
class Wave:
    """Starts in the middle, and turns at a random threshold in each half of the line.

    >>> weather = Wave([0, 1, 3, 6, 8, 9], step=(0.25, 1.25), rng=np.random.default_rng(1))
    >>> weather.value, weather.band
    (4.5, 2)
    >>> weather.advance()
    2
    """

    edges: tuple[float, ...]
    step: tuple[float, float]
    rng: np.random.Generator
    value: float
    direction: int
    thresholds: tuple[float, float]

    def __init__(
        self, edges: Sequence[float], step: Sequence[float], rng: np.random.Generator
    ) -> None:
        check_wave(edges, step)
        self.edges = tuple(map(float, edges))
        self.step = (float(step[0]), float(step[1]))
        self.rng = generator(rng)
        self.value = self.middle
        self.direction = 1 if rng.random() < 0.5 else -1
        self.thresholds = (self._threshold(self.edges[0]), self._threshold(self.edges[-1]))

    @property
    def middle(self) -> float:
        return (self.edges[0] + self.edges[-1]) / 2

    @property
    def band(self) -> int:
        """The index of the band that holds the value. The last band includes its top edge."""
        return bisect_right(self.edges, self.value, hi=len(self.edges) - 1) - 1

    def advance(self) -> int:
        """Take one step, and return the new band."""
        bottom, top = self.edges[0], self.edges[-1]
        low, high = self.thresholds
        self.value = min(max(self.value + self.direction * self._between(*self.step), bottom), top)
        if self.direction > 0 and self.value >= high:
            self.direction, self.thresholds = -1, (low, self._threshold(top))
        elif self.direction < 0 and self.value <= low:
            self.direction, self.thresholds = 1, (self._threshold(bottom), high)
        return self.band

    def reshape(self, edges: Sequence[float], step: Sequence[float]) -> None:
        """Take new bands and steps. The value keeps its band, and nothing is drawn anew."""
        check_wave(edges, step)
        old, self.edges = self.edges, tuple(map(float, edges))
        self.step = (float(step[0]), float(step[1]))
        if self.edges != old:
            self.value = float(np.interp(self.value, old, self.edges))
            ends = (old[0], old[-1]), (self.edges[0], self.edges[-1])
            low, high = np.interp(self.thresholds, *ends).tolist()
            self.thresholds = low, high

    def _threshold(self, end: float) -> float:
        return self._between(self.middle, end)

    def _between(self, start: float, end: float) -> float:
        return start + (end - start) * self.rng.random()
