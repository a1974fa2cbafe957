"""Scores: how much an agent wants each option, from its preferences and satisfactions."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.core.mechanics.checks import Floats, floats, number, require


def weighted_sum(preferences: ArrayLike, satisfactions: ArrayLike) -> Floats:
    """Σ preference × satisfaction over the last axis; the other axes broadcast.

    >>> print(weighted_sum([3, 1, 1, 2, 0, 2], [50, -30, 80, 25, -100, 50]))
    350.0
    """
    weights, values = floats("preferences", preferences), floats("satisfactions", satisfactions)
    if not weights.ndim or weights.shape[-1:] != values.shape[-1:]:
        raise ValueError(
            "preferences and satisfactions must have last axes of the same length, "
            f"not shapes {weights.shape} and {values.shape}"
        )
    total: Floats = np.einsum("...c,...c->...", weights, values)
    # Any NaN or infinity reaches the total, so one check there covers both inputs.
    require(np.isfinite(total), "preferences and satisfactions must be finite")
    return total


def weighted_mean(preferences: ArrayLike, satisfactions: ArrayLike) -> Floats:
    """The weighted sum over Σ |preference|, or 0 where there are no preferences.

    Options with few and with many considerations then share one scale.

    >>> weighted_mean([[1, 1, 0], [2, 2, -4], [0, 0, 0]], [0.5, 0.5, -0.5]).tolist()
    [0.5, 0.5, 0.0]
    """
    weights = floats("preferences", preferences)
    total = weighted_sum(weights, satisfactions)
    weight: Floats = np.einsum("...c->...", abs(weights))
    mean: Floats = total / (weight + (weight == 0))
    return mean


def score(
    preferences: ArrayLike,
    satisfactions: ArrayLike,
    vetoed: ArrayLike | None = None,
    current: ArrayLike | None = None,
    bonus: float = 0.0,
) -> Floats:
    """The weighted mean, plus `bonus` for the `current` option, and −inf where `vetoed`.

    Preferences and satisfactions are (..., options, considerations). The masks and the result
    are (..., options).

    >>> score([1], [[0.5], [0.25], [1]], [False, False, True], [False, True, False], 0.5).tolist()
    [0.5, 0.75, -inf]
    """
    scores = weighted_mean(preferences, satisfactions)
    bonus = number("bonus", bonus)
    if current is not None:
        scores = scores + _mask("current", current) * scores.dtype.type(bonus)
    if vetoed is not None:
        scores = np.where(_mask("vetoed", vetoed), -np.inf, scores)
    return scores


def _mask(name: str, values: ArrayLike) -> NDArray[np.bool_]:
    mask = np.asarray(values)
    if mask.dtype != np.bool_:
        raise ValueError(f"{name} must be true or false for each option, not {values!r:.60}")
    return mask
