"""A wave: a value that drifts up and down a banded line, so that results come in streaks."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from game.core.mechanics.checks import Floats, floats, generator, whole

Push = tuple[float, float]
MAX_DAYS = 1000
_CELLS, _STEPS = 720, 64  # how finely a forecast divides the line, and the range of a step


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

    `push` keeps the thresholds out of that share of the (low, high) half, from the middle outwards,
    so that the wave swings further that way.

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
    push: Push = (0.0, 0.0)

    def __init__(
        self,
        edges: Sequence[float],
        step: Sequence[float],
        rng: np.random.Generator,
        push: Sequence[float] = (0, 0),
    ) -> None:
        check_wave(edges, step)
        self.edges = tuple(map(float, edges))
        self.step = (float(step[0]), float(step[1]))
        self.rng = generator(rng)
        self.push = _checked_push(push)
        self.value = self.middle
        self.direction = 1 if rng.random() < 0.5 else -1
        self.thresholds = (self._threshold(-1), self._threshold(1))

    @property
    def middle(self) -> float:
        return (self.edges[0] + self.edges[-1]) / 2

    @property
    def band(self) -> int:
        """The index of the band that holds the value. The last band includes its top edge."""
        return bisect_right(self.edges, self.value, hi=len(self.edges) - 1) - 1

    @property
    def turning_range(self) -> tuple[float, float]:
        """Where the threshold ahead can lie, for one who cannot see it; the nearer end first."""
        return self._range(self.direction)

    def advance(self) -> int:
        """Take one step, and return the new band."""
        bottom, top = self.edges[0], self.edges[-1]
        low, high = self.thresholds
        self.value = min(max(self.value + self.direction * self._between(*self.step), bottom), top)
        if self.direction > 0 and self.value >= high:
            self.direction = -1
            self.thresholds = low, self._threshold(1)
        elif self.direction < 0 and self.value <= low:
            self.direction = 1
            self.thresholds = self._threshold(-1), high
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

    def set_push(self, push: Sequence[float]) -> None:
        """Push it anew. A threshold whose range has changed is drawn again."""
        old, self.push = self.push, _checked_push(push)
        low, high = (
            kept if was == now else self._threshold(way)
            for way, kept, was, now in zip((-1, 1), self.thresholds, old, self.push, strict=True)
        )
        self.thresholds = low, high

    def forecast(self, days: int = 2) -> Floats:
        """(days, bands): the chance of each band after each coming step.

        It knows the value, the direction and the push, and not the thresholds. It draws nothing.

        >>> weather = Wave([0, 1, 3, 6, 8, 9], step=(0.25, 1.25), rng=np.random.default_rng(1))
        >>> weather.forecast(1).round(2).tolist()
        [[0.0, 0.0, 1.0, 0.0, 0.0]]
        """
        days = whole("days", days, 0, MAX_DAYS)
        return forecast(self.edges, self.step, self.push, self.value, self.direction, days).copy()

    def _threshold(self, way: int) -> float:
        return self._between(*self._range(way))

    def _range(self, way: int) -> tuple[float, float]:
        start, end = _threshold_range(self.edges, self.push, way)
        if way == self.direction and (self.value - start) * way > 0:  # it has not turned so far
            start = self.value
        return start, end

    def _between(self, start: float, end: float) -> float:
        return start + (end - start) * self.rng.random()


@lru_cache(maxsize=16)
def forecast(
    edges: tuple[float, ...],
    step: tuple[float, float],
    push: Push,
    value: float,
    direction: int,
    days: int,
) -> Floats:
    """Follows every value and direction that the wave could have, each with its chance."""
    bottom, top = edges[0], edges[-1]
    steps = step[0] + (step[1] - step[0]) * (np.arange(_STEPS) + 0.5) / _STEPS
    grid = np.linspace(bottom, top, _CELLS + 1)
    ranges = np.array([_threshold_range(edges, push, way) for way in (-1, 1)])
    values, rising, chances = np.array([value]), np.array([direction > 0], int), np.ones(1)
    table = np.zeros((days, len(edges) - 1))
    for day in table:
        moved = (values[:, None] + np.outer(2 * rising - 1, steps)).clip(bottom, top)
        share = np.broadcast_to(chances[:, None] / _STEPS, moved.shape)
        day[:] = np.histogram(moved, edges, weights=share)[0]

        # It goes on if the threshold, known to lie beyond where it was, lies beyond where it is.
        start, end = ranges[rising].T[..., None]
        was, now = (((end - x) / (end - start)).clip(0, 1) for x in (values[:, None], moved))
        goes_on = now / np.maximum(was, 1e-12)
        cell = np.rint((moved - bottom) / (top - bottom) * _CELLS).astype(int)
        merged = np.zeros((2, _CELLS + 1))
        np.add.at(merged, (rising[:, None], cell), share * goes_on)
        np.add.at(merged, (1 - rising[:, None], cell), share * (1 - goes_on))
        rising, cells = merged.nonzero()
        values, chances = grid[cells], merged[rising, cells]
    table.flags.writeable = False
    return table


def _threshold_range(edges: Sequence[float], push: Push, way: int) -> tuple[float, float]:
    """From its end nearest the middle to the end of the line."""
    middle, end = (edges[0] + edges[-1]) / 2, edges[-1] if way > 0 else edges[0]
    return middle + push[way > 0] * (end - middle), end


def _checked_push(push: Sequence[float]) -> Push:
    shares = floats("push", push)
    if shares.shape != (2,) or not ((shares >= 0) & (shares < 1)).all():
        raise ValueError(f"push must be (low, high), each from 0 to under 1, not {push!r:.60}")
    return float(shares[0]), float(shares[1])
