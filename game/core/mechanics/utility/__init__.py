"""Utility after Dave Mark and Kevin Dill: curves feel, scores weigh, pickers choose."""

from game.core.mechanics.utility.curves import (
    SHAPES,
    Curve,
    linear,
    logistic,
    logit,
    piecewise,
    polynomial,
    respond,
    step,
)
from game.core.mechanics.utility.pickers import pick, pick_chances
from game.core.mechanics.utility.scores import score, weighted_mean, weighted_sum

__all__ = [
    "SHAPES",
    "Curve",
    "linear",
    "logistic",
    "logit",
    "pick",
    "pick_chances",
    "piecewise",
    "polynomial",
    "respond",
    "score",
    "step",
    "weighted_mean",
    "weighted_sum",
]
