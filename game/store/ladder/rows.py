"""What goes into the ladder, and the rows that come out of it."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple, Protocol, Self
from uuid import uuid4

from msgspec import Struct

from game.core.mechanics.rating import SCORES, Logistic, Record, k_factor
from game.store.ladder.names import checked_name


class Warlord(Protocol):
    """What the ladder needs of a warlord's rules."""

    @property
    def name(self) -> str: ...
    @property
    def tier(self) -> str: ...
    @property
    def rating(self) -> float: ...


class Tier(NamedTuple):
    name: str
    low: float
    high: float


@dataclass(frozen=True)
class Match:
    """What is known of a match before it starts."""

    player: str
    warlord: str
    """A key of the rules' warlords."""
    seed: int
    arena: str
    bot: str | None = None
    """The bot that plays the captain, if a person does not."""
    token: str = field(default_factory=lambda: uuid4().hex)
    """Tells this match from all others, so that recording it twice changes nothing."""


@dataclass(frozen=True)
class Played:
    """A match and how it stands: all that the log keeps of it."""

    match: Match
    warlord_name: str
    warlord_rating: float
    result: str
    saved: int
    villagers: int
    ticks: int
    finished: bool
    at: float
    """Seconds since 1970."""

    def __post_init__(self) -> None:
        if self.result not in SCORES:
            raise ValueError(f"result must be win, draw or loss, not {self.result!r}")
        counts_fit = 0 <= self.saved <= self.villagers and self.ticks >= 0
        if not (counts_fit and 0 <= self.match.seed < 2**63):
            raise ValueError("saved, villagers, ticks or the seed is out of range")
        checked_name(self.match.player)


@dataclass(frozen=True)
class Standing:
    """A row of the players table."""

    place: int
    name: str
    rating: float
    tier: str
    wins: int
    draws: int
    losses: int
    provisional: bool = False
    warlord: str | None = None
    """The warlord's key; None for a player."""
    history: list[float] = field(default_factory=list, repr=False)
    """A player's rating at the start, and after each match."""

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def net_wins(self) -> int:
        return self.wins - self.losses


class Session(Struct, frozen=True):
    """A row of the sessions table: one match. A Struct, since thousands are made at once."""

    id: int
    place: int | None
    """By performance, then villagers saved or, for a loss, length. An undone match has none."""
    player: str
    warlord: str
    warlord_name: str
    warlord_rating: float
    result: str
    performance: float
    seed: int
    arena: str
    saved: int
    """Villagers alive at the end, even of a loss."""
    villagers: int
    ticks: int
    played_at: datetime
    bot: str | None
    finished: bool
    """False for a match that is still being played, or whose game was closed."""
    undone: bool

    @property
    def player_text(self) -> str:
        mark = "bot" if self.bot == self.player else f"{self.bot} bot"
        return f"{self.player} ({mark})" if self.bot else self.player

    @property
    def saved_text(self) -> str:
        """A loss saves nobody, however many were alive when it came."""
        return f"{0 if self.result == 'loss' else self.saved}/{self.villagers}"

    @property
    def verdict(self) -> str:
        """The result in words, with the reason if it does not count or was not played out."""
        mark = "undone" if self.undone else "" if self.finished else "unfinished"
        return f"{self.result} ({mark})" if mark else self.result


@dataclass(frozen=True)
class Stakes:
    """What a player stands to win or lose against a warlord."""

    rating: float
    opponent: float
    expected: float
    k: float
    games: int
    """How many matches the player had before this one."""

    @classmethod
    def of(cls, record: Record, opponent: float) -> Self:
        expected = Logistic().expected(record.rating, opponent)
        k = k_factor(record.games, record.peak)
        return cls(record.rating, opponent, expected, k, record.games)

    def change(self, score: float) -> float:
        return self.k * (score - self.expected)


@dataclass(frozen=True)
class Outcome:
    """What a recorded match did to the ladder."""

    session: Session
    expected: float
    before: float
    after: float
    tier_before: str
    standing: Standing
    """The player's row in the players table."""
    field_size: int
    """How many rows that table has."""

    @property
    def change(self) -> float:
        return self.after - self.before
