"""The offer follows recent form, however the warlords' ratings are spread."""

import random

import pytest

from game.core.mechanics.rating import Logistic, career, k_factor, nearest_opponent, recent_form
from game.store.ladder import Ladder
from game.store.rules import load_rules
from tests.store.ladder.household import play

SHIPPED = load_rules().warlords
EVEN = [1000, 1200, 1400, 1600, 1800, 2000, 2200]
SPREADS = [
    sorted(lord.rating for lord in SHIPPED.values()),
    EVEN,
    [1000, 1050, 1100, 1150, 1200, 1250, 1300],
    [1000, 1050, 1100, 1150, 1200, 1250, 2200],
    [1000, 1600, 1700, 1800, 1900, 2050, 2200],
    *([1000, *sorted(random.Random(seed).sample(range(1050, 2200), 6))] for seed in range(20)),
]


def offers(ratings, count, score_against, log=None):
    """The ratings offered to one who takes each offer. The matches are added to `log`."""
    log = [] if log is None else log
    for _ in range(count):
        offered = ratings[nearest_opponent(recent_form(log, ratings), ratings)]
        log.append((offered, score_against(offered)))
    return [offered for offered, _ in log[-count:]]


def test_the_documented_climb():
    assert offers(EVEN, 5, lambda _: 1) == [1000, 1200, 1400, 1800, 2200]


@pytest.mark.parametrize("ratings", SPREADS)
def test_one_who_always_wins_meets_the_strongest_within_eight_and_losses_bring_it_back(ratings):
    log = []
    climb = offers(ratings, 40, lambda _: 1, log)
    assert climb[0] == ratings[0]
    assert climb == sorted(climb)
    assert climb[7] == ratings[-1]
    fall = offers(ratings, 8, lambda _: 0, log)
    assert fall[5] < ratings[-1]
    assert fall[-1] == ratings[0]


@pytest.mark.parametrize("ratings", [each for each in SPREADS if each[-1] - each[-2] < 500])
def test_a_strong_newcomer_meets_a_worthy_warlord_within_five(ratings):
    """It beats all who are weaker, and a worthy one would take a fifth of the points from it."""
    for strength in range(1200, int(ratings[-1]), 100):
        met = offers(ratings, 5, lambda rating, strength=strength: rating < strength)
        assert max(met) > strength - 250, strength


@pytest.mark.parametrize(("ratings", "step"), [(SPREADS[0], 300), (EVEN, 200)])
def test_a_steady_player_is_mostly_offered_a_close_match(ratings, step):
    rng, strength = random.Random(1), ratings[3]

    def result(rating):
        return rng.random() < Logistic().expected(strength, rating)

    met = [rating for _ in range(40) for rating in offers(ratings, 50, result)[10:]]
    assert sum(abs(rating - strength) <= step for rating in met) > 0.7 * len(met)


def test_the_ladder_offers_by_form_and_rates_as_ever(tmp_path):
    ladder, met = Ladder(SHIPPED, tmp_path / "ladder.sqlite3"), []
    for _ in range(8):
        met.append(ladder.fairest_warlord("Ana", "greenvale"))
        play(ladder, warlord=met[-1])
    assert (met[0], met[-1]) == ("grub", "morrow")
    log = [(SHIPPED[key].rating, 1) for key in met]
    assert ladder.career("Ana") == career(log, Logistic(), k_factor)
    for session in ladder.sessions():
        ladder.set_undone(session.id, True)
    assert ladder.fairest_warlord("Ana", "greenvale") == "grub"
