"""Response curves: each maps a raw input to a satisfaction from −1 to 1, exactly at its ends."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from game.core.mechanics.checks import Floats, flag, floats, number, require

STEEPNESS_RANGE = (0.01, 1000.0)

Points = Sequence[Sequence[float]]


@dataclass(frozen=True)
class Curve:
    """Rises from −1 at `low` to 1 at `high`, or the reverse if `falling`. Inputs are clamped.

    `steepness` is a polynomial's exponent, and the slope of a logistic or logit. `midpoint`, as a
    share of the way from low to high, is where a logistic is steepest and where a step jumps.
    A piecewise curve joins its `points`, which are (share of the way, satisfaction) pairs.

    >>> danger = Curve("linear", low=0, high=200, falling=True)
    >>> danger([0, 50, 200, np.inf]).tolist()
    [1.0, 0.5, -1.0, -1.0]
    """

    shape: str
    low: float = 0.0
    high: float = 1.0
    falling: bool = False
    steepness: float = 2.0
    midpoint: float = 0.5
    points: Points = ()

    def __post_init__(self) -> None:
        if self.shape not in SHAPES:
            raise ValueError(f"shape must be one of {', '.join(SHAPES)}, not {self.shape!r:.60}")
        if number("low", self.low) >= number("high", self.high):
            raise ValueError(f"low ({self.low}) must be below high ({self.high})")
        flag("falling", self.falling)
        number("steepness", self.steepness, *STEEPNESS_RANGE)
        number("midpoint", self.midpoint, 0, 1)
        if self.shape == "piecewise":
            object.__setattr__(self, "points", _checked_points(self.points))

    def __call__(self, raw: ArrayLike) -> Floats:
        """The satisfaction for each raw input, in the input's shape."""
        satisfaction: Floats = respond([self], floats("a curve's input", raw)[None])[0]
        return satisfaction


def respond(curves: Sequence[Curve], raw: ArrayLike) -> Floats:
    """Each curve's satisfactions for its own row of `raw`. Quicker than calling each in turn.

    >>> respond([Curve("linear"), Curve("step", falling=True)], [[0, 0.75], [0, 0.75]]).tolist()
    [[-1.0, 0.5], [1.0, -1.0]]
    """
    raw = floats("a curve's input", raw)
    require(raw == raw, "a curve's input must not be NaN")
    if raw.shape[:1] != (len(curves),):
        raise ValueError(f"raw must have a row for each of {len(curves)} curves, not {raw.shape}")
    ends = np.array([(each.low, each.high, 1 - 2 * each.falling) for each in curves], raw.dtype)
    low, high, sign = ends.T.reshape(3, len(curves), *[1] * (raw.ndim - 1))
    shares = (np.minimum(np.maximum(raw, low), high) - low) / (high - low)
    for row, curve in enumerate(curves):
        shares[row] = _FORMULAS[curve.shape](shares[row], curve)
    satisfactions: Floats = np.minimum(np.maximum(shares, -1), 1) * sign + 0  # never −0
    return satisfactions


def linear(x: ArrayLike) -> Floats:
    """A straight line. Like all six plain curves, it takes x from 0 to 1."""
    return Curve("linear")(x)


def polynomial(x: ArrayLike, steepness: float = 2.0) -> Floats:
    """x to the power `steepness`: slow then quick above 1, quick then slow below."""
    return Curve("polynomial", steepness=steepness)(x)


def logistic(x: ArrayLike, steepness: float = 2.0, midpoint: float = 0.5) -> Floats:
    """An S: a soft threshold at `midpoint`, stretched to meet its ends.

    >>> logistic([0, 0.5, 1], steepness=10).tolist()
    [-1.0, 0.0, 1.0]
    """
    return Curve("logistic", steepness=steepness, midpoint=midpoint)(x)


def logit(x: ArrayLike, steepness: float = 2.0, midpoint: float = 0.5) -> Floats:
    """The logistic's inverse: flat in the middle, so that only extremes matter."""
    return Curve("logit", steepness=steepness, midpoint=midpoint)(x)


def step(x: ArrayLike, midpoint: float = 0.5) -> Floats:
    """−1 below `midpoint`, and 1 from there on."""
    return Curve("step", midpoint=midpoint)(x)


def piecewise(x: ArrayLike, points: Points) -> Floats:
    """Straight lines between (x, satisfaction) points; level before the first and past the last."""
    return Curve("piecewise", points=points)(x)


def _checked_points(points: Points) -> Points:
    pairs = floats("points", points)
    if pairs.ndim != 2 or pairs.shape[1] != 2 or len(pairs) < 2:
        raise ValueError("a piecewise curve needs two or more (x, satisfaction) points")
    x, satisfaction = pairs.T
    require((x >= 0) & (x <= 1), "each point's x must be from 0 to 1")
    require(np.diff(x) > 0, "each point's x must be above the one before")
    require(abs(satisfaction) <= 1, "each point's satisfaction must be from -1 to 1")
    return tuple(map(tuple, pairs.tolist()))


@lru_cache(maxsize=1024)
def _columns(points: Points) -> tuple[Floats, Floats]:
    knots, satisfactions = np.array(points).T.copy()
    return knots, satisfactions


def _sigmoid_ends(curve: Curve) -> tuple[float, float]:
    """The raw S at 0 and 1. tanh(z / 2) is 2 / (1 + e^−z) − 1 in a form that cannot overflow."""
    slope = curve.steepness / 2
    return math.tanh(-slope * curve.midpoint), math.tanh(slope * (1 - curve.midpoint))


def _logistic(x: Floats, curve: Curve) -> Floats:
    start, end = _sigmoid_ends(curve)
    sigmoid = np.tanh(curve.steepness / 2 * (x - curve.midpoint))
    return _pinned(x, (sigmoid - start) / (end - start))


def _logit(x: Floats, curve: Curve) -> Floats:
    start, end = _sigmoid_ends(curve)
    limit = np.nextafter(x.dtype.type(1), x.dtype.type(0))  # arctanh(±1) is infinite
    sigmoid = (start + x * (end - start)).clip(-limit, limit)
    return _pinned(x, curve.midpoint + np.arctanh(sigmoid) * 2 / curve.steepness)


def _pinned(x: Floats, rise: Floats) -> Floats:
    """A rise from 0 to 1 as a satisfaction, with rounding errors at its ends removed."""
    pinned: Floats = np.minimum(np.maximum(rise, x == 1), x > 0)
    return 2 * pinned - 1


def _piecewise(x: Floats, curve: Curve) -> Floats:
    joined: Floats = np.interp(x, *_columns(curve.points))
    return joined


_FORMULAS: dict[str, Callable[[Floats, Curve], Floats]] = {
    "linear": lambda x, curve: 2 * x - 1,
    "polynomial": lambda x, curve: 2 * x**curve.steepness - 1,
    "logistic": _logistic,
    "logit": _logit,
    "step": lambda x, curve: np.where((x >= curve.midpoint) & (x > 0), 1.0, -1.0),
    "piecewise": _piecewise,
}
SHAPES = tuple(_FORMULAS)
