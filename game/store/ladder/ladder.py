"""Profiles, the log of matches, and the players table. No rating is ever stored."""

import time
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from math import inf
from pathlib import Path
from sqlite3 import Connection

from game.core.mechanics.rating import (
    SCORES,
    Gaussian,
    Logistic,
    Record,
    career,
    k_factor,
    nearest_opponent,
    performance,
    tier_boundaries,
    tier_of,
)
from game.store.errors import UserError
from game.store.folders import data_folder
from game.store.ladder import sessions
from game.store.ladder.database import Database
from game.store.ladder.names import checked_name, name_key
from game.store.ladder.rows import Match, Outcome, Session, Stakes, Standing, Tier, Warlord

DEFAULT_PLAYER = "Captain"
RULES = {"logistic": Logistic(), "gaussian": Gaussian()}


class Ladder:
    """One ladder file. Any method raises LadderError if the file cannot serve it."""

    def __init__(self, warlords: Mapping[str, Warlord], path: Path | None = None) -> None:
        self.warlords = warlords
        self.database = Database(path or data_folder() / "ladder.sqlite3")

    def profiles(self) -> list[str]:
        """Every player's name, in alphabetical order."""
        with self.database.reading() as db:
            return [name for (name,) in db.execute("SELECT name FROM profiles ORDER BY key")]

    def chosen(self) -> str:
        """The profile that was last chosen, or the default name."""
        with self.database.reading() as db:
            return _chosen(db) or DEFAULT_PLAYER

    def choose(self, name: str) -> str:
        """Make this the profile that plays, creating it if need be. Gives its name as stored."""
        name = checked_name(name)
        with self.database.writing() as db:
            _choose(db, name)
        return self.chosen()

    def create(self, name: str) -> str:
        """Choose a name that nobody has yet."""
        with self.database.reading() as db:
            _require_free(db, name)
        return self.choose(name)

    def rename(self, old: str, new: str) -> str:
        """Give a profile a new name; its matches follow."""
        new = checked_name(new)
        with self.database.writing() as db:
            # Until a profile is chosen the default one plays, whether or not it has a row yet.
            if name_key(old) == name_key(DEFAULT_PLAYER) and not _chosen(db):
                _choose(db, DEFAULT_PLAYER)
            profile = _find(db, old)
            if profile is None:
                raise UserError(f"No player is called {old}.")
            _require_free(db, new, owner=profile)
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
    ) -> int:
        """Put a match in the log, and give its id. Once it is finished, nothing rewrites it."""
        if result not in SCORES:
            raise ValueError(f"result must be win, draw or loss, not {result!r}")
        if not (0 <= saved <= villagers and ticks >= 0 and 0 <= match.seed < 2**63):
            raise ValueError("saved, villagers, ticks or the seed is out of range")
        name, warlord = checked_name(match.player), self.warlord(match.warlord)
        row = {
            "token": match.token,
            "warlord": match.warlord,
            "warlord_name": warlord.name,
            "warlord_rating": float(warlord.rating),
            "seed": int(match.seed),
            "arena": match.arena,
            "bot": match.bot,
            "played_at": int(time.time()),
            "score": SCORES[result],
            "performance": performance(warlord.rating, SCORES[result]),
            "saved": int(saved),
            "villagers": int(villagers),
            "ticks": int(ticks),
            "finished": finished,
        }
        with self.database.writing() as db:
            known = db.execute("SELECT id FROM matches WHERE token = :token", row).fetchone()
            if known:
                db.execute(
                    "UPDATE matches SET (score, performance, saved, villagers, ticks, finished)"
                    " = (:score, :performance, :saved, :villagers, :ticks, :finished)"
                    " WHERE token = :token AND NOT finished",
                    row,
                )
                return int(known[0])
            row["profile"] = _enrol(db, name)
            insert = f"INSERT INTO matches ({', '.join(row)}) VALUES (:{', :'.join(row)})"
            return int(db.execute(f"{insert} RETURNING id", row).fetchone()[0])

    def set_undone(self, match_id: int, undone: bool) -> str:
        """Leave a match out of the ratings, or count it again, and say what that did."""
        match = self.session(match_id)
        if match.undone == undone:
            raise UserError(f"Match {match_id} is {'already' if undone else 'not'} undone.")
        before = self.career(match.player).rating
        with self.database.writing() as db:
            db.execute("UPDATE matches SET undone = ? WHERE id = ?", [undone, match_id])
        return (
            f"Match {match_id}, {match.player}'s {match.result} against {match.warlord_name}, "
            f"{'is undone' if undone else 'counts again'}. "
            f"The rating goes from {before:.0f} to {self.career(match.player).rating:.0f}."
        )

    def session(self, match_id: int) -> Session:
        with self.database.reading() as db:
            return sessions.one(db, match_id)

    def sessions(
        self, limit: int | None = None, offset: int = 0, *, newest_first: bool = False
    ) -> list[Session]:
        """A page of the sessions table: the best performances first, and undone matches last."""
        if offset < 0 or (limit is not None and limit < 0):
            raise ValueError(f"limit and offset cannot be negative, as in {limit} and {offset}")
        with self.database.reading() as db:
            return sessions.page(db, limit, offset, newest_first=newest_first)

    def session_count(self) -> int:
        with self.database.reading() as db:
            return int(db.execute("SELECT count(*) FROM matches").fetchone()[0])

    def players(self, rule: str = "logistic", including: str | None = None) -> list[Standing]:
        """The players table, with the warlords among them, best first.

        `including` is a name to list even if it has no profile yet.
        """
        if rule not in RULES:
            raise UserError(f"There is no rule {rule!r}. Use {' or '.join(RULES)}.")
        with self.database.reading() as db:
            return self._players(db, rule, including)

    def tier(self, rating: float) -> str:
        return self.tiers()[tier_of(rating, self._ratings())].name

    def tiers(self) -> list[Tier]:
        """Each tier and the ratings that it spans, lowest first."""
        warlords = sorted(self.warlords.values(), key=lambda warlord: warlord.rating)
        spans = pairwise([-inf, *tier_boundaries(self._ratings()), inf])
        return [Tier(lord.tier, *span) for lord, span in zip(warlords, spans, strict=True)]

    def career(self, player: str) -> Record:
        """A player's record. A name that is not on the ladder has a newcomer's."""
        with self.database.reading() as db:
            return _career(db, _find(db, player), "logistic")

    def stakes(self, player: str) -> dict[str, Stakes]:
        """The player's odds against each warlord, and what a result would change."""
        record = self.career(player)
        return {key: Stakes.of(record, lord.rating) for key, lord in self.warlords.items()}

    def fairest_warlord(self, player: str) -> str:
        """The key of the warlord nearest to even odds."""
        return list(self.warlords)[nearest_opponent(self.career(player).rating, self._ratings())]

    def outcome(self, match_id: int) -> Outcome:
        """What a match did to its player's rating. An undone match did nothing."""
        with self.database.reading() as db:
            session = sessions.one(db, match_id)
            table = self._players(db, "logistic")
            (earlier,) = db.execute(
                "SELECT count(*) FROM matches WHERE undone = 0 AND profile = ? AND id < ?",
                [_find(db, session.player), match_id],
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

    def _ratings(self) -> list[float]:
        return [warlord.rating for warlord in self.warlords.values()]

    def _players(self, db: Connection, rule: str, including: str | None = None) -> list[Standing]:
        profiles = db.execute("SELECT id, name FROM profiles ORDER BY key").fetchall()
        if including and _find(db, including) is None:
            profiles.append((None, including))
        rows = []
        for profile, name in profiles:
            record = _career(db, profile, rule)
            tally = record.wins, record.draws, record.losses
            row = Standing(0, name, record.rating, self.tier(record.rating), *tally)
            rows.append(replace(row, provisional=record.provisional, history=record.history))
        for key, lord in self.warlords.items():
            # A warlord's wins are the players' losses.
            wins, draws, losses = (
                db.execute(
                    "SELECT count(*) FROM matches WHERE undone = 0 AND warlord = ? AND score = ?",
                    [key, 1 - score],
                ).fetchone()[0]
                for score in SCORES.values()
            )
            rows.append(
                Standing(
                    0, lord.name, float(lord.rating), lord.tier, wins, draws, losses, warlord=key
                )
            )
        rows.sort(key=lambda row: -row.rating)
        places: dict[float, int] = {}
        return [
            replace(row, place=places.setdefault(row.rating, place))
            for place, row in enumerate(rows, start=1)
        ]


def _find(db: Connection, name: str) -> int | None:
    key = name_key(checked_name(name))
    row = db.execute("SELECT id FROM profiles WHERE key = ?", [key]).fetchone()
    return row[0] if row else None


def _require_free(db: Connection, name: str, owner: int | None = None) -> None:
    if _find(db, name) not in (None, owner):
        raise UserError(f"Another player is already called {name.strip()}. Choose another name.")


def _enrol(db: Connection, name: str) -> int | None:
    db.execute("INSERT OR IGNORE INTO profiles (name, key) VALUES (?, ?)", [name, name_key(name)])
    return _find(db, name)


def _chosen(db: Connection) -> str | None:
    row = db.execute("SELECT name FROM profiles WHERE chosen").fetchone()
    return row[0] if row else None


def _choose(db: Connection, name: str) -> None:
    db.execute("UPDATE profiles SET chosen = (id = ?)", [_enrol(db, name)])


def _career(db: Connection, profile: int | None, rule: str) -> Record:
    # Warlords never move, so each player's career can be replayed alone.
    log = db.execute(
        "SELECT warlord_rating, score FROM matches WHERE undone = 0 AND profile = ? ORDER BY id",
        [profile],
    )
    return career(log, RULES[rule], k_factor if rule == "logistic" else None)
