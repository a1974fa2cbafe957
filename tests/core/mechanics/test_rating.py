"""Elo's worked values, its properties, and matchmaking."""

import math
from collections import Counter
from itertools import permutations
from statistics import NormalDist, fmean

import numpy as np
import pytest

from game.core.mechanics.rating import (
    Gaussian,
    Logistic,
    career,
    fairest_teams,
    k_factor,
    nearest_opponent,
    performance,
    replay,
    tier_of,
)
from tests.core.mechanics.cases import LIBRARY

RULES = [Logistic(), Gaussian()]


def random_log(count, seed=0):
    rng = np.random.default_rng(seed)
    pairs = (rng.choice(list("abcdef"), 2, replace=False) for _ in range(count))
    return [(str(a), str(b), rng.integers(3) / 2) for a, b in pairs]


def test_logistic_worked_values():
    assert Logistic(k=25).expected(1200, 1000) == pytest.approx(0.759747, abs=1e-6)
    assert Logistic(k=25).expected(1400, 1000) == pytest.approx(0.909091, abs=1e-6)
    ratings = 1000, 1500
    for score in (1, 0, 0.5, 0, 1, 0.5, 1, 0):
        ratings = Logistic(k=25).update(*ratings, score)
    assert ratings == pytest.approx((1083.2051, 1416.7949), abs=1e-4)


def test_curves_equal_their_textbook_forms():
    for lead in range(-2000, 2001, 37):
        assert Logistic().expected(lead, 0) == pytest.approx(1 / (1 + 10 ** (-lead / 400)))
        assert Gaussian().expected(lead, 0) == pytest.approx(NormalDist(0, 500).cdf(lead))


@pytest.mark.parametrize(
    ("wins", "final"),
    [
        ([(0, 2), (1, 0), (2, 1)], [999.6876, 1184.3018, 816.0105]),
        ([(2, 1), (0, 2), (1, 0)], [999.6623, 1185.5315, 814.8062]),
    ],
)
def test_gaussian_exercise(wins, final):
    ratings = [1000, 1200, 800]
    for a, b in wins:
        ratings[a], ratings[b] = Gaussian(alpha=0.07, beta=500).update(ratings[a], ratings[b], 1)
    assert ratings == pytest.approx(final, abs=1e-4)


def test_the_ranking_articles_tables():
    """The article's library truncates, counts the winner's game early and allows self-matches."""
    names = "Mario Luigi Zelda Bowser Yoshi Wario Fox Pikachu Kong Samus".split()  # noqa: SIM905
    ratings, wins, losses = dict.fromkeys(names, 1000), Counter(), Counter()

    def after(name, opponent, score):
        k = k_factor(wins[name] + losses[name], ratings[name], placement=0)
        return int(Logistic(k).update(ratings[name], ratings[opponent], score)[0])

    def play(winner, loser, times=1):
        for _ in range(times):
            wins[winner] += 1
            ratings[winner], ratings[loser] = after(winner, loser, 1), after(loser, winner, 0)
            losses[loser] += 1

    def by_elo():
        return " ".join(f"{n} {ratings[n]}" for n in sorted(names, key=ratings.get, reverse=True))

    rng = np.random.RandomState(666)
    for _ in range(1000):
        pair, winner = (names[rng.randint(10)], names[rng.randint(10)]), rng.randint(2)
        play(pair[winner], pair[1 - winner])
    assert [wins[name] for name in names] == [101, 95, 81, 82, 112, 102, 95, 105, 117, 110]
    assert [losses[name] for name in names] == [102, 91, 79, 104, 111, 95, 113, 104, 100, 101]
    assert by_elo() == (
        "Pikachu 851 Zelda 847 Samus 842 Luigi 841 Wario 824 "
        "Mario 820 Yoshi 803 Kong 802 Bowser 785 Fox 754"
    )
    play("Zelda", "Samus", times=10)
    assert by_elo() == (
        "Zelda 904 Pikachu 851 Luigi 841 Wario 824 Mario 820 "
        "Yoshi 803 Kong 802 Bowser 785 Samus 775 Fox 754"
    )
    play("Fox", "Pikachu", times=10)
    assert by_elo() == (
        "Zelda 904 Luigi 841 Fox 829 Wario 824 Mario 820 "
        "Yoshi 803 Kong 802 Bowser 785 Samus 775 Pikachu 766"
    )


def test_the_ranking_articles_tables_of_wins_minus_losses():
    names = "Mario Luigi Zelda Bowser Yoshi Wario Fox Pikachu Kong Samus".split()  # noqa: SIM905
    rng, log = np.random.RandomState(666), []
    for _ in range(1000):
        first, second, winner = rng.randint(10), rng.randint(10), rng.randint(2)
        if first != second:  # A self-match adds a win and a loss, which cancel.
            log.append((names[first], names[second], 1 - winner))

    def net():
        records = replay(log, Logistic())
        return [records[name].wins - records[name].losses for name in names]

    assert net() == [-1, 4, 2, -22, 1, 7, -18, 1, 17, 9]
    log += [("Samus", "Wario", 1)] * 10
    assert net() == [-1, 4, 2, -22, 1, -3, -18, 1, 17, 19]
    log += [("Bowser", "Kong", 1)] * 10
    assert net() == [-1, 4, 2, -12, 1, -3, -18, 1, 7, 19]


@pytest.mark.parametrize("rule", RULES)
def test_replay_equals_one_update_at_a_time_and_conserves_the_total(rule):
    log, ratings = random_log(2000), dict.fromkeys("abcdef", 1000)
    for a, b, score in log:
        ratings[a], ratings[b] = rule.update(ratings[a], ratings[b], score)
    records = replay(log, rule)
    assert {name: record.rating for name, record in records.items()} == pytest.approx(ratings)
    assert sum(record.rating for record in records.values()) == pytest.approx(6000, abs=1e-8)
    assert sum(r.wins + r.draws + r.losses for r in records.values()) == 4000


@pytest.mark.parametrize("rule", RULES)
def test_a_draw_is_half_to_each(rule):
    assert rule.update(1000, 1000, 0.5) == (1000, 1000)
    win, draw, loss = (rule.update(1000, 1300, score)[0] for score in (1, 0.5, 0))
    assert draw == pytest.approx((win + loss) / 2)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("gap", [1e4, 1e6, 9e307])
def test_no_gap_overflows(rule, gap):
    assert rule.expected(gap, -gap) == pytest.approx(1)
    assert rule.expected(-gap, gap) == pytest.approx(0)
    assert all(map(math.isfinite, rule.update(-gap, gap, 1)))


def test_k_falls_after_placement_and_after_thirty_matches():
    record = career([(1e9, 1)] * 32, Logistic(), k_factor)
    assert np.diff(record.history).tolist() == [60] * 10 + [25] * 20 + [15] * 2


def test_k_stays_at_ten_after_a_fall_from_2400():
    record = career([(1e9, 1)] * 50 + [(-1e9, 0)] * 3, Logistic(), k_factor)
    assert record.history[-5:] == [2385, 2400, 2390, 2380, 2370]


def test_each_side_has_its_own_k():
    records = replay([("old", "rival", 0.5)] * 30 + [("new", "old", 1)], Logistic(), k_factor)
    assert (records["new"].rating, records["old"].rating) == (1030, 992.5)
    assert (records["new"].provisional, records["old"].provisional) == (True, False)


def test_a_career_equals_the_replay_of_the_same_matches():
    scores = np.random.default_rng(3).integers(3, size=60) / 2
    records = replay([("a", "b", score) for score in scores], Logistic(), k_factor)
    log = zip(records["b"].history[:-1], scores, strict=True)
    assert career(log, Logistic(), k_factor) == records["a"]


def test_each_tier_holds_its_yardstick():
    yardsticks = [800, 900, 1300]
    assert [tier_of(rating, yardsticks) for rating in yardsticks] == [0, 1, 2]
    assert [tier_of(r, yardsticks) for r in (-5, 849.99, 850, 1099.99, 9e9)] == [0, 0, 1, 1, 2]


def test_the_nearest_opponent_has_the_most_even_odds():
    opponents = [1500, 700, 1010, 1290]
    for rating in range(503, 1700, 50):
        odds = [abs(Logistic().expected(rating, other) - 0.5) for other in opponents]
        assert nearest_opponent(rating, opponents) == np.argmin(odds)


@pytest.mark.parametrize("count", range(2, 8))
def test_no_other_split_is_fairer(count):
    ratings = np.random.default_rng(count).normal(1200, 300, count)
    teams, half = fairest_teams(ratings), count // 2
    least = min(abs(fmean(o[:half]) - fmean(o[half:])) for o in permutations(ratings.tolist()))
    assert sorted(teams.first + teams.second) == list(range(count))
    gap = ratings[list(teams.first)].mean() - ratings[list(teams.second)].mean()
    assert abs(gap) == pytest.approx(least)


@pytest.mark.parametrize(
    "nonsense",
    [
        lambda: Logistic(k=0),
        lambda: Logistic(k=math.nan),
        lambda: Gaussian(beta=-1),
        lambda: Gaussian(alpha="0.07"),
        lambda: Gaussian(alpha=1e300, beta=1e300),
        lambda: Logistic().expected(math.nan, 1000),
        lambda: Logistic().expected(10**400, 1000),
        lambda: Gaussian().expected(1000, math.inf),
        lambda: Logistic().expected(None, 1000),
        lambda: Logistic().update(1000, 1000, 2),
        lambda: Gaussian().update(1000, 1000, math.nan),
        lambda: k_factor(-1, 1000),
        lambda: k_factor(3, math.nan),
        lambda: performance(1000, 0.7),
        lambda: replay([("a", "a", 1)], Logistic()),
        lambda: career([(math.nan, 1)], Logistic()),
        lambda: career([(1000, 2)], Logistic()),
        lambda: career([("a", 1)], Logistic()),
        lambda: replay([("a", "b", 3)], Logistic()),
        lambda: replay([("a", "b")], Logistic()),
        lambda: replay(None, Logistic()),
        lambda: tier_of(1000, []),
        lambda: nearest_opponent(1000, 5),
        lambda: fairest_teams([1000]),
        lambda: fairest_teams([1000] * 13),
    ],
)
def test_nonsense_is_refused(nonsense):
    with pytest.raises(ValueError, match=r"must|need"):
        nonsense()


def test_a_rule_or_a_count_of_the_wrong_type_is_refused():
    with pytest.raises(ValueError, match="rule"):
        replay([], "logistic")
    with pytest.raises(ValueError, match="played"):
        k_factor("3", 1000)


@pytest.mark.parametrize("case", LIBRARY["rating"], ids=lambda case: case["says"])
def test_starting_ratings(case):
    records = replay(case["log"], Logistic(k=25), start=case["start"])
    assert {name: record.rating for name, record in records.items()} == case["ratings"]


def test_a_start_begins_the_history_and_counts_as_a_peak():
    records = replay([("Ana", "Bo", 0)], Logistic(), k_factor, start={"Ana": 2500, "Cy": 800})
    assert [records[name].history[0] for name in ("Ana", "Bo", "Cy")] == [2500, 1000, 800]
    assert records["Cy"].peak == 800
    assert records["Ana"].rating == pytest.approx(2490, abs=0.01)
    assert career([(1000, 0)], Logistic(), k_factor, start=2500) == records["Ana"]


@pytest.mark.parametrize("start", [{"Ana": float("nan")}, {"Ana": "1500"}, 1500])
def test_a_start_that_is_no_rating_is_refused(start):
    with pytest.raises(ValueError, match="start"):
        replay([], Logistic(), start=start)


@pytest.mark.parametrize("k", [float("nan"), float("inf"), -1.0, None, "25"])
def test_a_schedule_that_gives_no_k_is_refused(k):
    def schedule(played, peak):
        return k if played else 25

    for second in [("Ana", "Cy", 1), ("Cy", "Ana", 1)]:
        with pytest.raises(ValueError, match="schedule gives"):
            replay([("Ana", "Bo", 1), second], Logistic(), schedule)
    with pytest.raises(ValueError, match="schedule gives"):
        career([(1000, 1)] * 2, Logistic(), schedule)
