"""Fits ratings to a set of results all at once, so that their order does not matter.

This is the Bradley–Terry model on Elo's scale: the ratings under which the results are likeliest.
"""

from collections.abc import Mapping, Sequence
from math import log

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from game.core.mechanics.rating import START
from game.lab.intervals import Estimate, Z

PRIOR_SPREAD = 800
"""How far from the anchor a rating is thought to lie, before any result: one standard deviation.

Without it, a side that never lost would be infinitely strong.
"""

_POINTS = 400 / log(10)  # Elo points to one unit of log odds

Vector = NDArray[np.float64]


def fit_ratings(
    results: Sequence[tuple[str, str, float]],
    anchor: str,
    known: Mapping[str, float] = frozendict(),
) -> dict[str, Estimate]:
    """Ratings from (player, opponent, player's score), with the anchor held at 1000.

    Those `known` are held too, but their uncertainty still widens the others' intervals.
    """
    names = list(dict.fromkeys(name for result in results for name in result[:2]))
    if anchor not in names:
        raise ValueError(f"the anchor, {anchor}, must have played")
    names.remove(anchor)
    # A row for each match: +1 under the player and −1 under the opponent.
    sides: Vector = np.array(
        [[(name == a) - (name == b) for name in names] for a, b, _ in results], float
    )
    scores: Vector = np.array([score for _, _, score in results])
    prior = (_POINTS / PRIOR_SPREAD) ** 2

    given: Vector = np.array([(known.get(name, START) - START) / _POINTS for name in names])
    free = np.array([name not in known for name in names])
    free_sides: Vector = sides[:, free]
    head_starts: Vector = sides @ given

    def surprise(strengths: Vector) -> float:
        leads = head_starts + free_sides @ strengths
        misfit = np.logaddexp(0, leads) - scores * leads
        return float(misfit.sum() + prior * strengths @ strengths / 2)

    def slope(strengths: Vector) -> Vector:
        expected: Vector = expit(head_starts + free_sides @ strengths)
        return free_sides.T @ (expected - scores) + prior * strengths

    def curvature(strengths: Vector, sides: Vector = free_sides) -> Vector:
        expected: Vector = expit(head_starts + free_sides @ strengths)
        return (sides.T * expected * (1 - expected)) @ sides + prior * np.eye(sides.shape[1])

    first: Vector = given[free]
    best = minimize(surprise, first, method="trust-exact", jac=slope, hess=curvature).x
    given[free] = best
    ratings = (START + _POINTS * given).tolist()
    reaches = (Z * _POINTS * np.sqrt(np.linalg.inv(curvature(best, sides)).diagonal())).tolist()
    return {anchor: Estimate(START, START, START)} | {
        name: Estimate(rating, rating - reach, rating + reach)
        for name, rating, reach in zip(names, ratings, reaches, strict=True)
    }
