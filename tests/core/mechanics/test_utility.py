"""Curves, scores and pickers."""

import itertools

import numpy as np
import pytest
from numpy.random import default_rng

from game.core.mechanics import utility
from game.core.mechanics.utility import (
    Curve,
    pick,
    pick_chances,
    score,
    weighted_mean,
    weighted_sum,
)

VETO = -np.inf


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("shape", utility.SHAPES)
def test_every_curve_is_finite_in_range_monotonic_and_exact_at_its_ends(shape, dtype):
    raw = np.array([-np.inf, -9, *np.linspace(0.1, 7.3, 101), 99, np.inf], dtype)
    points = [(0, -1), (0.3, 0.6), (1, 1)]
    for steepness, midpoint, falling in itertools.product(
        [0.01, 0.5, 2, 12, 1000], [0, 0.2, 0.5, 1], [False, True]
    ):
        found = Curve(shape, 0.1, 7.3, falling, steepness, midpoint, points)(raw)
        rising = -found if falling else found
        assert found.dtype == dtype
        assert rising[:3].tolist() == [-1] * 3
        assert rising[-3:].tolist() == [1] * 3
        assert (np.diff(rising) >= 0).all()


def test_the_six_plain_curves():
    assert utility.linear(0.25) == -0.5
    assert utility.polynomial(0.5, steepness=3) == -0.75
    start, here, end = 1 / (1 + np.exp(-10 * (np.array([0, 0.4, 1]) - 0.3)))
    assert utility.logistic(0.4, 10, 0.3) == pytest.approx(2 * (here - start) / (end - start) - 1)
    assert utility.logit((utility.logistic(0.4, 10, 0.3) + 1) / 2, 10, 0.3) == pytest.approx(-0.2)
    assert utility.step([0.29, 0.3], midpoint=0.3).tolist() == [-1, 1]
    assert utility.piecewise([0, 0.5, 1], [(0.25, 1), (0.75, 0)]).tolist() == [1, 0.5, 0]


def test_worked_sums():
    satisfactions = [[50, -30, 80, 25, -100, 50], [-25, 40, 90, 25, 200, -60]]
    assert weighted_sum([3, 1, 1, 2, 0, 2], satisfactions).tolist() == [350, -15]


def test_more_considerations_do_not_change_a_score():
    assert weighted_mean([1] * 2, [0.6] * 2) == pytest.approx(weighted_mean([3] * 8, [0.6] * 8))


def test_a_veto_beats_the_bonus_and_float32_stays_float32():
    satisfactions = np.float32([[[0.5, 0.5], [1, 0], [1, 1]]] * 2)
    current = np.array([[False, True, False], [False, False, True]])
    scores = score(np.float32([1, -1]), satisfactions, [False, False, True], current, bonus=0.25)
    assert scores.tolist() == [[0, 0.75, VETO], [0, 0.5, VETO]]
    assert scores.dtype == np.float32


def test_the_bonus_stops_noisy_near_ties_from_flickering():
    def switches(bonus):
        rng, choices = default_rng(0), [0]
        for noise in rng.uniform(-0.04, 0.04, (300, 2, 1)):
            current = np.arange(2) == choices[-1]
            choices.append(pick(score([1], noise, current=current, bonus=bonus), rng))
        return np.count_nonzero(np.diff(choices))

    assert switches(0) > 100
    assert switches(0.1) == 0


@pytest.mark.parametrize(
    ("scores", "top", "weighted", "weights"),
    [
        ([1, 3, 2], 1, False, [0, 1, 0]),
        ([3, 1, 3, 3], 1, False, [1, 0, 1, 1]),
        ([1, 4, 2, 3], 2, False, [0, 1, 0, 1]),
        ([1, 4, 1, 1], 2, False, [1, 3, 1, 1]),
        ([1, 4, 2, 3], 3, True, [0, 4, 2, 3]),
        ([1, 4, 2, 3], None, True, [1, 4, 2, 3]),
        ([1, 4], 9, False, [1, 1]),
        ([-2, 0, 1, VETO], None, True, [0, 2, 3, 0]),
        ([-1, -2, -5], 2, True, [4, 3, 0]),
        ([0, VETO, 0], None, True, [1, 0, 1]),
        ([-3, VETO, -3], 3, True, [1, 0, 1]),
        ([VETO, -5, VETO], 3, False, [0, 1, 0]),
        ([VETO, VETO], 1, False, [1, 1]),
        ([VETO, VETO], None, True, [1, 1]),
        ([1.7e308, -1.7e308, 1.7e308], None, True, [1, 0, 1]),
    ],
)
def test_pickers(scores, top, weighted, weights):
    chances = np.divide(weights, sum(weights))
    picks = pick(np.tile(scores, (20_000, 1)), default_rng(0), top, weighted)
    shares = np.bincount(picks, minlength=len(scores)) / len(picks)
    assert shares == pytest.approx(chances, abs=0.012)
    assert not shares[chances == 0].any()
    assert pick_chances(scores, top, weighted) == pytest.approx(chances)


@pytest.mark.parametrize("shape", [(5,), (0, 5), (3, 4, 5)])
def test_picks_keep_the_leading_axes(shape):
    scores = default_rng(0).random(shape)
    assert np.array_equal(pick(scores, default_rng(0)), scores.argmax(axis=-1))
    assert pick(scores, default_rng(0), top=2, weighted=True).shape == shape[:-1]


@pytest.mark.parametrize(
    "nonsense",
    [
        lambda: Curve("wiggly"),
        lambda: Curve("linear", low=1, high=1),
        lambda: Curve("linear", high=np.inf),
        lambda: Curve("logistic", steepness=0),
        lambda: Curve("step", midpoint=2),
        lambda: Curve("piecewise"),
        lambda: Curve("piecewise", points=[(0.5, 0), (0.5, 1)]),
        lambda: Curve("piecewise", points=[(0, 0), (1, 2)]),
        lambda: Curve("step")(np.nan),
        lambda: weighted_sum([1, 2], [1]),
        lambda: weighted_sum(1, 1),
        lambda: weighted_sum([0, 1], [np.nan, 1]),
        lambda: score([1], [[1]], vetoed=[0.5]),
        lambda: score([1], [[1]], bonus=np.nan),
        lambda: pick([], default_rng(0)),
        lambda: pick([1, np.nan], default_rng(0)),
        lambda: pick([1, np.inf], default_rng(0)),
        lambda: pick([1, 2], default_rng(0), top=0),
        lambda: pick([1, 2], default_rng(0), top=1.5),
        lambda: pick([1, 2], None),
    ],
)
def test_nonsense_is_refused(nonsense):
    with pytest.raises(ValueError):
        nonsense()


def test_a_word_does_not_pass_for_true():
    with pytest.raises(ValueError, match="weighted"):
        pick([1, 2], np.random.default_rng(1), weighted="no")
    with pytest.raises(ValueError, match="falling"):
        Curve("linear", falling="no")
