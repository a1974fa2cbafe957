"""Tiers, recent form, and the opponent or teams that give the most even match.

Under either rule the expected score is nearest ½ where the gap in rating is least.
"""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import combinations, pairwise
from statistics import fmean
from typing import NamedTuple

from game.core.mechanics.checks import number
from game.core.mechanics.rating.rules import SCORES, START, Logistic, checked_score

MAX_TEAM = 6
FORM_K, LONGEST_RUN = 275, 3


class Teams(NamedTuple):
    """Two sides, as indices into the ratings, and each side's mean rating."""

    first: tuple[int, ...]
    second: tuple[int, ...]
    first_rating: float
    second_rating: float


def _ratings(ratings: Iterable[float]) -> list[float]:
    values = (
        [number("a rating", value) for value in ratings] if hasattr(ratings, "__iter__") else []
    )
    if not values:
        raise ValueError(f"ratings must be a list of one or more numbers, not {ratings!r}")
    return values


def tier_boundaries(yardsticks: Iterable[float]) -> list[float]:
    """Where each tier gives way to the next, so that every tier holds one yardstick.

    >>> tier_boundaries([900, 1100, 1400])
    [1000.0, 1250.0]
    """
    return [(low + high) / 2 for low, high in pairwise(sorted(_ratings(yardsticks)))]


def tier_of(rating: float, yardsticks: Iterable[float]) -> int:
    """The rating's tier, from 0 for the lowest. A boundary belongs to the tier above it."""
    return bisect_right(tier_boundaries(yardsticks), number("rating", rating))


def nearest_opponent(rating: float, opponents: Iterable[float]) -> int:
    """The index of the opponent nearest to even odds; of two as near, the first.

    >>> nearest_opponent(1180, [900, 1100, 1400])
    1
    """
    rating = number("rating", rating)
    gaps = [abs(opponent - rating) for opponent in _ratings(opponents)]
    return gaps.index(min(gaps))


def recent_form(log: Iterable[tuple[float, float]], opponents: Iterable[float]) -> float:
    """A quick rating for choosing opponents, after the matches (opponent's rating, score).

    It is Elo with a large K, which grows along a run of wins or of losses. It stays within the
    opponents' ratings, so that no run leaves a lead that takes many matches to undo.

    >>> round(recent_form([(1000, 1), (1200, 1)], opponents=[1000, 1200, 1400, 1600]))
    1461
    """
    ratings, rule = _ratings(opponents), Logistic()
    lowest, highest = min(ratings), max(ratings)
    form, last, run = min(max(START, lowest), highest), None, 0
    for opponent, score in log:
        run = min(run + 1, LONGEST_RUN) if score == last != SCORES["draw"] else 1
        form += run * FORM_K * (checked_score(score) - rule.expected(form, opponent))
        form, last = min(max(form, lowest), highest), score
    return form


def fairest_teams(ratings: Iterable[float]) -> Teams:
    """Of all splits into two sides as equal in number as can be, the one nearest to even odds.

    >>> fairest_teams([1400, 1300, 1100, 1000])
    Teams(first=(0, 3), second=(1, 2), first_rating=1200.0, second_rating=1200.0)
    """
    values = _ratings(ratings)
    if not 2 <= len(values) <= 2 * MAX_TEAM:
        raise ValueError(f"teams need from 2 to {2 * MAX_TEAM} players, not {len(values)}")
    everyone = range(len(values))

    def split(first: tuple[int, ...]) -> Teams:
        second = tuple(index for index in everyone if index not in first)
        means = (fmean(values[index] for index in side) for side in (first, second))
        return Teams(first, second, *means)

    splits = map(split, combinations(everyone, len(values) // 2))
    return min(splits, key=lambda teams: abs(teams.first_rating - teams.second_rating))
