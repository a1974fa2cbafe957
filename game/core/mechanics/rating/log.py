"""Turns a log of matches into every player's record."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from math import isfinite

from game.core.mechanics.rating.rules import PLACEMENT_MATCHES, SCORES, START, Rule

Schedule = Callable[[int, float], float]
"""K, from the number of matches played and the highest rating held."""


@dataclass(slots=True)
class Record:
    """One player's career."""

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
    log: Iterable[tuple[str, str | float, float]], rule: Rule, schedule: Schedule | None = None
) -> dict[str, Record]:
    """Everyone's record after the matches (player, opponent, player's score), taken in order.

    An opponent is another player's name, or the rating of a yardstick that never moves.
    A schedule, such as `k_factor`, gives each player a K of their own in place of the rule's.

    >>> from game.core.mechanics.rating import Logistic
    >>> records = replay([("Ana", "Bo", 1), ("Bo", 1387.5, 0.5)], Logistic(k=25))
    >>> records["Ana"].rating, round(records["Bo"].rating, 1), records["Bo"].draws
    (1012.5, 997.7, 1)
    """
    records: defaultdict[str, Record] = defaultdict(Record)
    curve, stake, scores = rule.curve, rule.stake, frozenset(SCORES.values())
    match: object = log
    try:
        for match in log:
            name, opponent, score = match
            if score not in scores or name == opponent:
                raise ValueError
            player = records[name]
            if isinstance(opponent, str):
                other = records[opponent]
                surprise = score - curve(player.rating - other.rating)
                k = schedule(other.games, other.peak) if schedule else stake
                other.add(1.0 - score, -k * surprise)
            elif isfinite(opponent):
                surprise = score - curve(player.rating - opponent)
            else:
                raise ValueError
            k = schedule(player.games, player.peak) if schedule else stake
            player.add(score, k * surprise)
    except (TypeError, ValueError) as error:
        raise ValueError(
            "each match must be (a name, another name or a finite rating, 1 or 0.5 or 0), "
            f"not {match!r}"
        ) from error
    return dict(records)
