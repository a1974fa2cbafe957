"""The retreat curve."""

import numpy as np
import pytest

from game.core.mechanics.morale import fighting_ratio, retreat_chance


@pytest.mark.parametrize(
    ("ratio", "k", "max_chance", "chance"),
    [
        (1, 4, 1.0, 0.316406),
        (1, 6, 0.75, 0.133484),
        (1, 8, 0.5, 0.050056),
        (1.6, 3, 1.0, 0.216),
        (1.6, 4, 1.0, 0.1296),
        (1.4, 4, 1.0, 0.178506),
    ],
)
def test_worked_values(ratio, k, max_chance, chance):
    found = retreat_chance(ratio, k, max_chance)
    assert isinstance(found, float)
    assert found == pytest.approx(chance, abs=5e-7)


def test_the_ratio_is_clamped_so_the_curve_never_rises_again():
    assert retreat_chance([-3, 0, 4, 8, np.inf], max_chance=0.75).tolist() == [0.75, 0.75, 0, 0, 0]
    assert (np.diff(retreat_chance(np.linspace(0, 12, 500))) <= 0).all()


def test_each_monster_can_stand_in_its_own_zone():
    chances = retreat_chance(np.ones(3), k=[4, 6, 8], max_chance=[1, 0.75, 0.5])
    assert chances == pytest.approx([0.316406, 0.133484, 0.050056], abs=5e-7)


def test_nobody_runs_from_nobody():
    ratio = fighting_ratio([3, 0, 3], [0, 0, 2])
    assert ratio.tolist() == [np.inf, np.inf, 1.5]
    assert retreat_chance(ratio)[:2].tolist() == [0, 0]


@pytest.mark.parametrize(
    "nonsense",
    [
        {"ratio": np.nan},
        {"ratio": [1, np.nan]},
        {"ratio": "1"},
        {"ratio": None},
        {"k": 0},
        {"k": np.inf},
        {"k": [1, 2, 3]},
        {"max_chance": 1.1},
        {"max_chance": -0.1},
        {"max_ratio": 0},
        {"max_ratio": np.nan},
    ],
)
def test_nonsense_is_refused(nonsense):
    with pytest.raises(ValueError):
        retreat_chance(**{"ratio": [1, 2]} | nonsense)


@pytest.mark.parametrize("sides", [(-1, 1), (1, -1), (np.nan, 1), (np.inf, np.inf)])
def test_impossible_strengths_are_refused(sides):
    with pytest.raises(ValueError, match="strength"):
        fighting_ratio(*sides)
