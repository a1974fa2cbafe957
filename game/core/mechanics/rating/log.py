"""Turns a log of matches into every player's record."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import isfinite

from game.core.mechanics.rating.rules import PLACEMENT_MATCHES, SCORES, START, Rule

Schedule = Callable[[int, float], float]
"""K, from the number of matches played and the highest rating held."""

_SCORES = frozenset(SCORES.values())


@dataclass(slots=True)
class Record:
    """One player's matches and ratings."""

    history: list[float] = field(default_factory=lambda: [START])
    """The rating at the start, and after each match."""
    scores: list[float] = field(default_factory=list)
    rating: float = START
    peak: float = START
    games: int = 0

    def add(self, score: float, change: float) -> None:
        """Count one more match, which moved the rating by `change`."""
        self.rating = rating = self.rating + change
        if rating > self.peak:
            self.peak = rating
        self.games += 1
        self.history.append(rating)
        self.scores.append(score)

    @property
    def wins(self) -> int:
        return self.scores.count(SCORES["win"])

    @property
    def draws(self) -> int:
        return self.scores.count(SCORES["draw"])

    @property
    def losses(self) -> int:
        return self.scores.count(SCORES["loss"])

    @property
    def provisional(self) -> bool:
        return self.games < PLACEMENT_MATCHES


def replay(
    log: Iterable[tuple[str, str, float]], rule: Rule, schedule: Schedule | None = None
) -> dict[str, Record]:
    """Everyone's record after the matches (player, opponent, player's score), taken in order.

    A schedule, such as `k_factor`, gives each player a K of their own in place of the rule's.

    >>> from game.core.mechanics.rating import Logistic
    >>> records = replay([("Ana", "Bo", 1), ("Bo", "Cy", 0.5)], Logistic(k=25))
    >>> records["Ana"].rating, round(records["Bo"].rating, 1), records["Bo"].draws
    (1012.5, 987.9, 1)
    """
    records: defaultdict[str, Record] = defaultdict(Record)
    curve, k = _parts(rule)
    other_k = k
    match: object = log
    try:
        for match in log:
            name, opponent, score = match
            if score not in _SCORES or name == opponent:
                raise ValueError
            player, other = records[name], records[opponent]
            if schedule:
                k, other_k = schedule(player.games, player.peak), schedule(other.games, other.peak)
            surprise = score - curve(player.rating - other.rating)
            player.add(score, k * surprise)
            other.add(1.0 - score, -other_k * surprise)
    except (TypeError, ValueError) as error:
        raise ValueError(f"a match must be two names and 1, 0.5 or 0, not {match!r:.60}") from error
    return dict(records)


def career(
    log: Iterable[tuple[float, float]], rule: Rule, schedule: Schedule | None = None
) -> Record:
    """One player's record after the matches (opponent's rating, score), against fixed yardsticks.

    >>> from game.core.mechanics.rating import Logistic, k_factor
    >>> [round(rating) for rating in career([(1000, 1), (1400, 0)], Logistic(), k_factor).history]
    [1000, 1030, 1024]
    """
    # Plain variables are twice as quick as a Record's fields, and a ladder waits on this loop.
    rating = peak = START
    history, scores = [rating], []
    curve, k = _parts(rule)
    try:
        for played, (opponent, score) in enumerate(log):
            if score not in _SCORES or not isfinite(opponent):
                raise ValueError(f"found {(opponent, score)}")
            if schedule:
                k = schedule(played, peak)
            rating += k * (score - curve(rating - opponent))
            if rating > peak:
                peak = rating
            history.append(rating)
            scores.append(score)
    except (TypeError, ValueError) as error:
        raise ValueError(f"a match must be a finite rating and 1, 0.5 or 0: {error}") from error
    return Record(history, scores, rating, peak, len(scores))


def _parts(rule: Rule) -> tuple[Callable[[float], float], float]:
    if not isinstance(rule, Rule):
        raise ValueError(f"rule must be a rule such as Logistic(), not {rule!r:.60}")
    return rule.curve, rule.stake
