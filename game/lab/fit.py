"""Fits ratings to a set of results all at once, so that their order does not matter.

This is the Bradley–Terry model on Elo's scale: the ratings under which the results are likeliest.
"""

from collections.abc import Collection, Mapping, Sequence
from math import log

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from game.core.mechanics.rating import START
from game.lab.intervals import Estimate, Z

PRIOR_SPREAD = 800
"""How far from its start a rating is thought to lie, before any result: one standard deviation.

Without it, a side that never lost would be infinitely strong.
"""

_POINTS = 400 / log(10)  # Elo points to one unit of log odds

Vector = NDArray[np.float64]


def fit_ratings[Name](
    results: Sequence[tuple[Name, Collection[Name], float]],
    anchors: Collection[Name],
    starts: Mapping[Name, float] = frozendict(),
    known: Mapping[Name, float] = frozendict(),
) -> dict[Name, Estimate]:
    """Ratings from (player, what it faced, its score). The ratings of all that it faced add up.

    A rating starts at 1000 unless `starts` says otherwise, and `anchors` stay at their starts.
    Those `known` are held too, but their uncertainty still widens the others' intervals.
    """
    names = list(dict.fromkeys(name for player, faced, _ in results for name in (player, *faced)))
    # A row for each match: +1 under the player and −1 under all that it faced.
    sides: Vector = np.array(
        [[(name == player) - (name in faced) for name in names] for player, faced, _ in results],
        float,
    )
    scores: Vector = np.array([score for _, _, score in results])
    prior = (_POINTS / PRIOR_SPREAD) ** 2

    ratings: Vector = np.array([known.get(name, starts.get(name, START)) for name in names], float)
    uncertain = np.array([name not in anchors for name in names])
    free = uncertain & [name not in known for name in names]
    free_sides: Vector = sides[:, free]
    starting_leads: Vector = sides @ ratings / _POINTS

    def loss(shifts: Vector) -> float:
        leads = starting_leads + free_sides @ shifts
        cross_entropy = np.logaddexp(0, leads) - scores * leads
        return float(cross_entropy.sum() + prior * shifts @ shifts / 2)

    def gradient(shifts: Vector) -> Vector:
        expected: Vector = expit(starting_leads + free_sides @ shifts)
        return np.asarray(free_sides.T @ (expected - scores) + prior * shifts)

    def hessian(shifts: Vector, sides: Vector = free_sides) -> Vector:
        expected: Vector = expit(starting_leads + free_sides @ shifts)
        curvature = (sides.T * expected * (1 - expected)) @ sides
        return np.asarray(curvature + prior * np.eye(sides.shape[1]))

    unshifted: Vector = np.zeros(free.sum())
    best = minimize(loss, unshifted, method="trust-exact", jac=gradient, hess=hessian).x
    ratings[free] += _POINTS * best
    variances = np.zeros(len(names))
    variances[uncertain] = np.linalg.inv(hessian(best, sides[:, uncertain])).diagonal()
    margins = Z * _POINTS * np.sqrt(variances)
    return {
        name: Estimate(rating, rating - margin, rating + margin)
        for name, rating, margin in zip(names, ratings.tolist(), margins.tolist(), strict=True)
    }
