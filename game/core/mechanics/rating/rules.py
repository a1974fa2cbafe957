"""How a gap in rating becomes odds, and how a result moves the ratings."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass

from game.core.mechanics.checks import number, positive

START = 1000.0
SCORES = {"win": 1.0, "draw": 0.5, "loss": 0.0}
PLACEMENT_MATCHES = 10

_TANH_SCALE = math.log(10) / 800
_ROOT_TWO = math.sqrt(2)


def checked_score(score: float) -> float:
    value = number("score", score)
    if value not in SCORES.values():
        raise ValueError(f"score must be 1, 0.5 or 0, not {score!r}")
    return value


class Rule(ABC):
    """A rating moves by K × (score − expected score). Rules differ in the curve and in K."""

    @property
    @abstractmethod
    def stake(self) -> float:
        """K: the most that one match can move a rating."""

    @abstractmethod
    def curve(self, lead: float) -> float:
        """The expected score of a player who leads by so many points. Checks nothing."""

    def expected(self, rating: float, opponent: float) -> float:
        """The first player's expected score, from 0 to 1."""
        return self.curve(number("rating", rating) - number("opponent", opponent))

    def update(self, rating: float, opponent: float, score: float) -> tuple[float, float]:
        """Both new ratings, after the first player scores 1, 0.5 or 0."""
        change = self.stake * (checked_score(score) - self.expected(rating, opponent))
        return rating + change, opponent - change


@dataclass(frozen=True)
class Logistic(Rule):
    """Elo as chess uses it: E = 1 / (1 + 10^(−lead / 400)).

    >>> round(Logistic(k=25).expected(1200, 1000), 6)
    0.759747
    """

    k: float = 25.0

    def __post_init__(self) -> None:
        positive("k", self.k)

    @property
    def stake(self) -> float:
        return self.k

    def curve(self, lead: float) -> float:
        # The same curve as 1 / (1 + 10^(−lead / 400)), in a form that no lead overflows.
        return 0.5 + 0.5 * math.tanh(lead * _TANH_SCALE)


@dataclass(frozen=True)
class Gaussian(Rule):
    """Elo with normally distributed form: Δ = αβ (score − Φ(lead / β)).

    >>> [round(rating, 2) for rating in Gaussian(alpha=0.07, beta=500).update(1000, 800, score=1)]
    [1012.06, 787.94]
    """

    alpha: float = 0.07
    beta: float = 500.0

    def __post_init__(self) -> None:
        positive("alpha", self.alpha)
        positive("beta", self.beta)
        positive("alpha × beta", self.stake)

    @property
    def stake(self) -> float:
        return self.alpha * self.beta

    def curve(self, lead: float) -> float:
        return 0.5 * math.erfc(-lead / (self.beta * _ROOT_TWO))


def k_factor(played: int, peak: float, placement: int = PLACEMENT_MATCHES) -> float:
    """K for the next match of a player who has `played` so many, and at best ended one at `peak`.

    >>> [k_factor(played, peak=1000) for played in (0, 9, 10, 29, 30)], k_factor(30, peak=2400)
    ([60.0, 60.0, 25.0, 25.0, 15.0], 10.0)
    """
    try:  # quicker than checking first, and a replay asks twice for every match
        if played >= 0 and peak >= 2400:
            return 10.0
        if played >= 0 and peak < 2400:
            return 60.0 if played < placement else 25.0 if played < 30 else 15.0
    except TypeError:
        pass
    raise ValueError(f"played must be 0 or more and peak a number, not {played!r} and {peak!r}")


def performance(opponent: float, score: float) -> float:
    """What one match says alone: the opponent's rating, plus 400 for a win, minus 400 for a loss.

    >>> performance(1200, score=1), performance(1200, score=0.5)
    (1600.0, 1200.0)
    """
    return number("opponent", opponent) + 800 * (checked_score(score) - 0.5)
