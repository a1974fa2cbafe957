"""The log of matches, and the sessions table that ranks them by performance."""

from datetime import UTC, datetime, timedelta
from sqlite3 import Connection
from typing import Any

from game.core.mechanics.rating import SCORES, performance
from game.store.errors import UserError
from game.store.ladder import profiles
from game.store.ladder.names import checked_name
from game.store.ladder.rows import Played, Session

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_RESULTS = {score: result for result, score in SCORES.items()}
# Villagers saved break ties. A loss saves none, so it comes below those, and the longest first.
TIE_BREAK = "iif(score = 0, ticks - (1 << 40), saved)"
_BEST_FIRST = f"undone, performance DESC, {TIE_BREAK} DESC, id"


def insert(db: Connection, played: Played) -> int:
    """Adds the match, or settles its unfinished row, and gives its id."""
    match, score = played.match, SCORES[played.result]
    row = {
        "token": match.token,
        "warlord": match.warlord,
        "warlord_name": played.warlord_name,
        "warlord_rating": played.warlord_rating,
        "seed": match.seed,
        "arena": match.arena,
        "bot": match.bot,
        "played_at": int(played.at),
        "score": score,
        "performance": performance(played.warlord_rating, score),
        "saved": played.saved,
        "villagers": played.villagers,
        "ticks": played.ticks,
        "finished": played.finished,
    }
    if known := db.execute("SELECT id FROM matches WHERE token = :token", row).fetchone():
        db.execute(
            "UPDATE matches SET (score, performance, saved, villagers, ticks, finished)"
            " = (:score, :performance, :saved, :villagers, :ticks, :finished)"
            " WHERE token = :token AND NOT finished",
            row,
        )
        return int(known[0])
    row["profile"] = profiles.enrol(db, checked_name(match.player))
    statement = f"INSERT INTO matches ({', '.join(row)}) VALUES (:{', :'.join(row)}) RETURNING id"
    return int(db.execute(statement, row).fetchone()[0])


def page(db: Connection, limit: int | None, offset: int, *, newest_first: bool) -> list[Session]:
    order = "id DESC" if newest_first else _BEST_FIRST
    ids = f"SELECT id FROM matches ORDER BY {order} LIMIT ? OFFSET ?"
    return _select(db, f"id IN ({ids}) ORDER BY {order}", -1 if limit is None else limit, offset)


def one(db: Connection, match_id: int) -> Session:
    # SQLite cannot even be asked about an id of more than 64 bits.
    if found := _select(db, "id = ?", match_id if 0 < match_id < 2**63 else 0):
        return found[0]
    raise UserError(f"There is no match {match_id}. 'ladder --sessions' lists their ids.")


def _select(db: Connection, condition: str, *arguments: int) -> list[Session]:
    cursor = db.execute(
        f"""SELECT id, (SELECT name FROM profiles WHERE profiles.id = profile) AS player, warlord,
                   warlord_name, warlord_rating, score, performance, seed, arena, saved, villagers,
                   ticks, played_at, bot, finished, undone, {TIE_BREAK} AS tie_break
            FROM matches WHERE {condition}""",
        arguments,
    )
    names = [column[0] for column in cursor.description]
    rows = [dict(zip(names, values, strict=True)) for values in cursor]
    performances = [row["performance"] for row in rows if not row["undone"]]
    places = _places(db, min(performances), max(performances)) if performances else {}
    return [_session(row, places) for row in rows]


def _places(db: Connection, low: float, high: float) -> dict[tuple[float, int], int]:
    """The place for each performance in this span, and tie-break. Equal matches share one."""
    counted = "FROM matches WHERE undone = 0 AND performance"
    places = {}
    (ahead,) = db.execute(f"SELECT count(*) {counted} > ?", [high]).fetchone()
    for level, tie_break, count in db.execute(
        f"SELECT performance, {TIE_BREAK}, count(*) {counted} BETWEEN ? AND ?"
        " GROUP BY 1, 2 ORDER BY 1 DESC, 2 DESC",
        [low, high],
    ):
        places[level, tie_break] = ahead + 1
        ahead += count
    return places


def _session(row: dict[str, Any], places: dict[tuple[float, int], int]) -> Session:
    if row["player"] is None:
        raise LookupError("a match has no player")
    rank = row["performance"], row.pop("tie_break")
    row |= {
        "result": _RESULTS[row.pop("score")],
        "place": None if row["undone"] else places[rank],
        "played_at": _EPOCH + timedelta(seconds=row["played_at"]),
        "warlord_rating": float(row["warlord_rating"]),
        "finished": bool(row["finished"]),
        "undone": bool(row["undone"]),
    }
    return Session(**row)
