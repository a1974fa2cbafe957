"""Confidence intervals and the fit of ratings, against published values and known truths."""

import numpy as np
import pytest

from game.core.mechanics.rating import Logistic
from game.lab.fit import fit_ratings
from game.lab.intervals import average, share


@pytest.mark.parametrize(
    ("wins", "count", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1))],
)
def test_wilsons_interval(wins, count, interval):
    estimate = share([1] * wins + [0] * (count - wins))
    assert estimate == pytest.approx((wins / count, *interval), abs=1e-4)
    assert estimate.admits(wins / count)


def test_students_interval():
    assert average([1, 2, 3, 4, 5]) == pytest.approx((3, 1.0368, 4.9632), abs=1e-4)
    assert average([0, 0, 9], least=0, most=9) == (3, 0, 9)


def test_the_fit_gives_the_gap_that_the_odds_mean():
    ratings = fit_ratings([("a", "b", 0)] * 1000 + [("a", "b", 1)] * 100, anchor="a")
    assert ratings["a"] == (1000, 1000, 1000)
    assert ratings["b"].value == pytest.approx(1400, abs=0.5)


def test_a_side_that_never_loses_gets_a_finite_rating_and_a_wide_interval():
    rating = fit_ratings([("a", "b", 0)] * 40, anchor="a")["b"]
    assert 1600 < rating.value < 2200
    assert rating.high - rating.low > 800


def test_the_fits_intervals_hold_the_hidden_ratings_95_times_in_100():
    bots, warlords = {"novice": 1000, "expert": 1500}, {"x": 900, "y": 1200, "z": 1550}
    rng, held = np.random.default_rng(0), []
    for _ in range(100):
        results = [
            (bot, warlord, float(luck < Logistic().expected(bots[bot], warlords[warlord])))
            for bot in bots
            for warlord in warlords
            for luck in rng.random(40)
        ]
        fitted = fit_ratings(results, anchor="novice")
        held += [fitted[name].admits(rating) for name, rating in warlords.items()]
    assert 0.92 < np.mean(held) < 0.985
