"""All that the game asks of a ladder, each as one call. No rating is ever stored."""

import atexit
import time
from collections.abc import Mapping
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from math import inf
from pathlib import Path
from sqlite3 import Connection
from typing import Self

from game.core.mechanics.rating import (
    Record,
    nearest_opponent,
    recent_form,
)
from game.store.errors import UserError
from game.store.folders import data_folder
from game.store.ladder import players, profiles, sessions
from game.store.ladder.database import Database, LadderError
from game.store.ladder.names import checked_name, name_key
from game.store.ladder.players import RULES
from game.store.ladder.rows import Match, Outcome, Played, Session, Standing, Tier, Warlord
from game.store.ladder.waiting import WaitingRoom
lazy from game.core.rules import Rules

DEFAULT_PLAYER = "Captain"


class Ladder:
    """One ladder file. Any method raises LadderError if the file cannot serve it."""

    def __init__(
        self,
        warlords: Mapping[str, Warlord],
        path: Path | None = None,
        arena_offsets: Mapping[str, float] = frozendict(),
    ) -> None:
        self.warlords, self.arena_offsets = warlords, arena_offsets
        self.database = Database(path or data_folder() / "ladder.sqlite3")
        self._waiting = WaitingRoom(self.database.path)

    @classmethod
    def for_rules(cls, rules: Rules) -> Self:
        """The user's own ladder."""
        return cls(rules.warlords, arena_offsets=rules.arena_offsets)

    def profiles(self) -> list[str]:
        """Every player's name, in alphabetical order."""
        with self._reading() as db:
            return [name for (name,) in db.execute("SELECT name FROM profiles ORDER BY key")]

    def chosen(self) -> str:
        """The profile that was last chosen, or the default name."""
        with self._reading() as db:
            return profiles.chosen(db) or DEFAULT_PLAYER

    def is_a_person(self, name: str) -> bool:
        """Whether somebody has chosen this profile, or played a match under it without a bot."""
        with self._reading() as db:
            found = db.execute(
                "SELECT 1 FROM profiles WHERE id = :id AND chosen"
                " UNION ALL SELECT 1 FROM matches WHERE profile = :id AND bot IS NULL LIMIT 1",
                {"id": profiles.find(db, name)},
            )
            return bool(found.fetchone())

    def choose(self, name: str) -> str:
        """Make this the profile that plays, creating it if need be. Gives its name as stored."""
        name = checked_name(name)
        with self._writing() as db:
            profiles.choose(db, name)
        return self.chosen()

    def create(self, name: str) -> str:
        """Choose a name that nobody has yet."""
        with self._reading() as db:
            profiles.require_free(db, name)
        return self.choose(name)

    def rename(self, old: str, new: str) -> str:
        """Give a profile a new name; its matches follow."""
        new = checked_name(new)
        with self._writing() as db:
            # Until a profile is chosen the default one plays, whether or not it has a row yet.
            if name_key(old) == name_key(DEFAULT_PLAYER) and not profiles.chosen(db):
                profiles.choose(db, DEFAULT_PLAYER)
            profile = profiles.find(db, old)
            if profile is None:
                raise UserError(f"No player is called {old}.")
            profiles.require_free(db, new, owner=profile)
            db.execute(
                "UPDATE profiles SET name = ?, key = ? WHERE id = ?", [new, name_key(new), profile]
            )
        return new

    def record(
        self,
        match: Match,
        result: str,
        *,
        saved: int,
        villagers: int,
        ticks: int,
        finished: bool = True,
        or_keep: bool = False,
    ) -> int:
        """Put a match in the log, and give its id. Once it is finished, nothing rewrites it.

        With `or_keep`, a match that raises LadderError is entered at a later use of the ladder.
        """
        lord, match = self.warlord(match.warlord), replace(match, seed=int(match.seed))
        counts = int(saved), int(villagers), int(ticks)
        rating = self.rating_of(match.warlord, match.arena)
        played = Played(match, lord.name, rating, result, *counts, finished, time.time())
        try:
            with self._writing() as db:
                return sessions.insert(db, played)
        except LadderError as error:
            if not or_keep:
                raise
            if self._waiting.keep(played):
                raise LadderError(f"{error} The result is kept, and will be entered.") from error
            atexit.register(self._catch_up)
            raise LadderError(f"{error} The result is kept only until the game closes.") from error

    def set_undone(self, match_id: int, undone: bool) -> str:
        """Leave a match out of the ratings, or count it again, and say what that did."""
        match = self.session(match_id)
        if match.undone == undone:
            raise UserError(f"Match {match_id} is {'already' if undone else 'not'} undone.")
        before = self.career(match.player).rating
        with self._writing() as db:
            db.execute("UPDATE matches SET undone = ? WHERE id = ?", [undone, match_id])
        return (
            f"Match {match_id}, {match.player}'s {match.result} against {match.warlord_name}, "
            f"{'is undone' if undone else 'counts again'}. "
            f"The rating goes from {before:.0f} to {self.career(match.player).rating:.0f}."
        )

    def session(self, match_id: int) -> Session:
        with self._reading() as db:
            return sessions.one(db, match_id)

    def session_of(self, token: str) -> Session | None:
        """The row of the Match that has this token, if it has been entered."""
        with self._reading() as db:
            found = db.execute("SELECT id FROM matches WHERE token = ?", [token]).fetchone()
            return sessions.one(db, found[0]) if found else None

    def token_of(self, match: Session) -> str:
        with self._reading() as db:
            (token,) = db.execute("SELECT token FROM matches WHERE id = ?", [match.id]).fetchone()
            return str(token)

    def sessions(
        self, limit: int | None = None, offset: int = 0, *, newest_first: bool = False
    ) -> list[Session]:
        """A page of the sessions table: the best performances first, and undone matches last."""
        if offset < 0 or (limit is not None and limit < 0):
            raise ValueError(f"limit and offset cannot be negative, as in {limit} and {offset}")
        with self._reading() as db:
            return sessions.page(db, limit, offset, newest_first=newest_first)

    def session_count(self) -> int:
        with self._reading() as db:
            return int(db.execute("SELECT count(*) FROM matches").fetchone()[0])

    def players(self, rule: str = "logistic", including: str | None = None) -> list[Standing]:
        """The players table, with the warlords among them, best first.

        `including` is a name to list even if it has no profile yet.
        """
        if rule not in RULES:
            raise UserError(f"There is no rule {rule!r}. Use {' or '.join(RULES)}.")
        with self._reading() as db:
            return players.table(db, self.warlords, rule, including)

    def tier(self, rating: float) -> str:
        return players.tier(rating, self.warlords)

    def tiers(self) -> list[Tier]:
        """Each tier and the ratings that it spans, lowest first."""
        return players.tiers(self.warlords)

    def career(self, player: str, before: float = inf) -> Record:
        """A player's record, up to a match's id. A name not on the ladder has a newcomer's."""
        with self._reading() as db:
            return players.career_of(db, profiles.find(db, player), "logistic", before)

    def fairest_warlord(self, player: str, arena: str) -> str:
        """The key of the warlord nearest to even odds there, by the player's recent form."""
        ratings = [self.rating_of(key, arena) for key in self.warlords]
        with self._reading() as db:
            form = recent_form(players.log_of(db, profiles.find(db, player)), ratings)
        return list(self.warlords)[nearest_opponent(form, ratings)]

    def outcome(self, match_id: int) -> Outcome:
        """What a match did to its player's rating. An undone match did nothing."""
        with self._reading() as db:
            session = sessions.one(db, match_id)
            table = players.table(db, self.warlords, "logistic")
            (earlier,) = db.execute(
                "SELECT count(*) FROM matches WHERE undone = 0 AND profile = ? AND id < ?",
                [profiles.find(db, session.player), match_id],
            ).fetchone()
        standing = next(row for row in table if row.name == session.player and not row.warlord)
        before = standing.history[earlier]
        after = before if session.undone else standing.history[earlier + 1]
        expected = RULES["logistic"].expected(before, session.warlord_rating)
        return Outcome(session, expected, before, after, self.tier(before), standing, len(table))

    def warlord(self, key: str) -> Warlord:
        if key not in self.warlords:
            raise UserError(f"There is no warlord {key!r}. Use one of {', '.join(self.warlords)}.")
        return self.warlords[key]

    def rating_of(self, warlord: str, arena: str) -> float:
        """The rating that a new match is played against."""
        return float(self.warlord(warlord).rating + self.arena_offsets.get(arena, 0))

    def _reading(self) -> AbstractContextManager[Connection]:
        self._catch_up()
        return self.database.reading()

    def _writing(self) -> AbstractContextManager[Connection]:
        self._catch_up()
        return self.database.writing()

    def _catch_up(self) -> None:
        """Enters the results that are waiting, if the file takes them now."""
        with suppress(LadderError):
            for played in self._waiting.results():
                with self.database.writing(patient=False) as db:
                    sessions.insert(db, played)
