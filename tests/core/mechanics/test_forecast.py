"""The forecast against what the wave then does."""

import copy

import numpy as np
import pytest

from game.core.mechanics.chance import Wave

EDGES, STEP, DAYS = (0, 1, 3, 6, 8, 9), (0.25, 1.25), 100_000
PUSHES = [(0, 0), (0.85, 0.6), (0.95, 0), (0.25, 0.95)]


def worst_error(pushes):
    """Of the days that were given about one chance of a band, how far the true share is from it.

    The push changes every fifth day, if there are several, just before that day's forecast.
    """
    rng = np.random.default_rng(1)
    wave, known = Wave(EDGES, STEP, np.random.default_rng(2), pushes[0]), {}
    said, bands, fresh = [], [], []
    for day in range(DAYS):
        if day % 5 == 0:
            wave.set_push(pushes[rng.integers(len(pushes))])
        key = (round(wave.value * 20), wave.direction, wave.push)  # near values share a forecast
        if key not in known:
            known[key] = wave.forecast(2)
        said.append(known[key])
        bands.append(wave.advance())
        fresh.append(len(pushes) == 1 or day % 5 != 4)  # no forecast knows of a push to come
    said, came, errors = np.array(said), np.eye(5)[bands], []
    assert said.sum(axis=2) == pytest.approx(1)
    for chances, truth in ((said[:, 0], came), (said[:-1, 1][fresh[:-1]], came[1:][fresh[:-1]])):
        tenths = (chances * 10).round()
        for tenth in range(11):
            if (given := tenths == tenth).sum() >= 1000:
                errors.append(abs(chances[given].mean() - truth[given].mean()))
    return max(errors)


@pytest.mark.parametrize(
    "pushes", [PUSHES[:1], PUSHES[1:2], PUSHES], ids=["none", "one", "changing"]
)
def test_it_is_within_three_points_of_the_truth(pushes):
    assert worst_error(pushes) < 0.03


def test_it_draws_nothing_and_cannot_see_the_thresholds():
    wave = Wave(EDGES, STEP, np.random.default_rng(3), (0.5, 0.2))
    twin = copy.deepcopy(wave)
    for _ in range(50):
        blind = copy.copy(wave)
        blind.thresholds = (0.0, 9.0)
        assert (wave.forecast(3) == blind.forecast(3)).all()
        start, end = sorted(wave.turning_range)
        assert start <= wave.thresholds[wave.direction > 0] <= end
        assert (wave.advance(), wave.value) == (twin.advance(), twin.value)
