"""Confidence intervals and the fit of ratings, against published values and known truths."""

import numpy as np
import pytest

from game.core.mechanics.rating import Logistic
from game.lab.fit import fit_ratings
from game.lab.intervals import average, share
from game.lab.verdict import judge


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
    ratings = fit_ratings([("a", ["b"], 0)] * 1000 + [("a", ["b"], 1)] * 100, anchors=["a"])
    assert ratings["a"] == (1000, 1000, 1000)
    assert ratings["b"].value == pytest.approx(1400, abs=0.5)


def test_a_side_that_never_loses_gets_a_finite_rating_and_a_wide_interval():
    rating = fit_ratings([("a", ["b"], 0)] * 40, anchors=["a"])["b"]
    assert 1600 < rating.value < 2200
    assert rating.high - rating.low > 800


def test_the_fits_intervals_hold_the_hidden_ratings_95_times_in_100():
    bots, warlords = {"novice": 1000, "expert": 1500}, {"x": 900, "y": 1200, "z": 1550}
    rng, held = np.random.default_rng(0), []
    for _ in range(100):
        results = [
            (bot, [warlord], float(luck < Logistic().expected(bots[bot], warlords[warlord])))
            for bot in bots
            for warlord in warlords
            for luck in rng.random(40)
        ]
        fitted = fit_ratings(results, anchors=["novice"])
        held += [fitted[name].admits(rating) for name, rating in warlords.items()]
    assert 0.92 < np.mean(held) < 0.985


@pytest.mark.parametrize(
    ("changes", "verdict"),
    [
        ([1] * 5, ("unsettled", 6)),  # five heads or five tails come one time in sixteen
        ([1] * 6, ("better", 6)),
        ([-0.5] * 6, ("worse", 6)),
        ([0] * 40, ("unsettled", 120)),
        ([0] * 120, ("alike", 120)),
        ([1] * 12 + [-1] * 8 + [0] * 20, ("unsettled", 395)),  # 2.8016² × 0.50256 ÷ 0.1²
    ],
)
def test_a_verdict(changes, verdict):
    assert judge(changes) == verdict


def test_chance_is_seldom_called_real_and_the_seeds_asked_for_settle_a_true_change():
    rng = np.random.default_rng(0)

    def share_real(seeds, odds):
        return np.mean(
            [judge(rng.choice([1, -1, 0], seeds, p=odds).tolist()).real for _ in range(500)]
        )

    assert all(share_real(seeds, [0.25, 0.25, 0.5]) < 0.075 for seeds in (2, 4, 10, 40))
    asked = judge([1] * 7 + [-1] * 3 + [0] * 10).seeds
    assert 0.72 < share_real(asked, [0.35, 0.15, 0.5]) < 0.9
