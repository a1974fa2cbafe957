"""Turns a log of matches into every player's record."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from math import inf, isfinite

from game.core.mechanics.checks import number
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
    log: Iterable[tuple[str, str, float]],
    rule: Rule,
    schedule: Schedule | None = None,
    *,
    start: Mapping[str, float] = frozendict(),
) -> dict[str, Record]:
    """Everyone's record after the matches (player, opponent, player's score), taken in order.

    A schedule, such as `k_factor`, gives each player a K of their own in place of the rule's.
    `start` holds starting ratings; everyone else starts at 1000.

    >>> from game.core.mechanics.rating import Logistic
    >>> records = replay([("Ana", "Bo", 1), ("Bo", "Cy", 0.5)], Logistic(k=25))
    >>> records["Ana"].rating, round(records["Bo"].rating, 1), records["Bo"].draws
    (1012.5, 987.9, 1)
    """
    records: defaultdict[str, Record] = defaultdict(Record)
    if not isinstance(start, Mapping):
        raise ValueError(f"start must map names to ratings, not {start!r:.60}")
    for name, given in start.items():
        rating = number(f"the starting rating of {name!r:.60}", given)
        records[name] = Record([rating], [], rating, rating)
    curve, k = _parts(rule, schedule)
    other_k = k
    for match in _matches(log):
        try:
            name, opponent, score = match
            if score not in _SCORES or name == opponent:
                raise ValueError
            player, other = records[name], records[opponent]
        except TypeError, ValueError:
            raise ValueError(
                f"a match must be two names and 1, 0.5 or 0, not {match!r:.60}"
            ) from None
        if schedule:
            k, other_k = schedule(player.games, player.peak), schedule(other.games, other.peak)
            if not (
                isinstance(k, float)
                and isinstance(other_k, float)
                and 0.0 <= k < inf
                and 0.0 <= other_k < inf
            ):
                k, other_k = _checked_k(k), _checked_k(other_k)
        surprise = score - curve(player.rating - other.rating)
        player.add(score, k * surprise)
        other.add(1.0 - score, -other_k * surprise)
    return dict(records)


def career(
    log: Iterable[tuple[float, float]],
    rule: Rule,
    schedule: Schedule | None = None,
    *,
    start: float = START,
) -> Record:
    """One player's record after the matches (opponent's rating, score), against fixed yardsticks.

    >>> from game.core.mechanics.rating import Logistic, k_factor
    >>> [round(rating) for rating in career([(1000, 1), (1400, 0)], Logistic(), k_factor).history]
    [1000, 1030, 1024]
    """
    # Plain variables are twice as quick as a Record's fields, and a ladder waits on this loop.
    rating = peak = number("start", start)
    history, scores = [rating], []
    curve, k = _parts(rule, schedule)
    for played, match in enumerate(_matches(log)):
        try:
            opponent, score = match
            if score not in _SCORES or not isfinite(opponent):
                raise ValueError
        except TypeError, ValueError:
            raise ValueError(
                f"a match must be a finite rating and 1, 0.5 or 0, not {match!r:.60}"
            ) from None
        if schedule:
            k = schedule(played, peak)
            if not (isinstance(k, float) and 0.0 <= k < inf):
                k = _checked_k(k)
        rating += k * (score - curve(rating - opponent))
        if rating > peak:
            peak = rating
        history.append(rating)
        scores.append(score)
    return Record(history, scores, rating, peak, len(scores))


def _matches[Match](log: Iterable[Match]) -> Iterable[Match]:
    if not isinstance(log, Iterable):
        raise ValueError(f"a match log must be a list of matches, not {log!r:.60}")
    return log


def _parts(rule: Rule, schedule: Schedule | None) -> tuple[Callable[[float], float], float]:
    if not isinstance(rule, Rule):
        raise ValueError(f"rule must be a rule such as Logistic(), not {rule!r:.60}")
    if not (schedule is None or callable(schedule)):
        raise ValueError(f"schedule must be a function such as k_factor, not {schedule!r:.60}")
    return rule.curve, rule.stake


def _checked_k(k: float) -> float:
    """Too slow for every match, so the loops call it only when their quick test fails."""
    return number("the K that a schedule gives", k, low=0)
