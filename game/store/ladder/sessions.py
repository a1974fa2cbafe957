"""The sessions table: every match, ranked by its performance."""

from datetime import UTC, datetime, timedelta
from sqlite3 import Connection

from game.core.mechanics.rating import SCORES
from game.store.errors import UserError
from game.store.ladder.rows import Session

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_RESULTS = {score: result for result, score in SCORES.items()}
_BEST_FIRST = "undone, performance DESC, saved DESC, id"
_ROW = """
    SELECT name AS player, warlord, warlord_name, warlord_rating, score, performance, seed, arena,
           saved, villagers, ticks, played_at, bot, finished, undone
    FROM matches JOIN profiles ON profiles.id = profile WHERE matches.id = ?
"""


def page(db: Connection, limit: int | None, offset: int, *, newest_first: bool) -> list[Session]:
    order = "id DESC" if newest_first else _BEST_FIRST
    ids = db.execute(
        f"SELECT id FROM matches ORDER BY {order} LIMIT ? OFFSET ?",
        [-1 if limit is None else limit, offset],
    ).fetchall()
    places = _places(db)
    return [_session(db, match_id, places) for (match_id,) in ids]


def one(db: Connection, match_id: int) -> Session:
    return _session(db, match_id, _places(db))


def _places(db: Connection) -> dict[tuple[float, int], int]:
    """The place that each performance and number saved earns. Equal matches share one."""
    places, ahead = {}, 0
    for performance, saved, count in db.execute(
        "SELECT performance, saved, count(*) FROM matches WHERE undone = 0"
        " GROUP BY performance, saved ORDER BY performance DESC, saved DESC"
    ):
        places[performance, saved] = ahead + 1
        ahead += count
    return places


def _session(db: Connection, match_id: int, places: dict[tuple[float, int], int]) -> Session:
    # SQLite cannot even be asked about an id of more than 64 bits.
    cursor = db.execute(_ROW, [match_id if 0 < match_id < 2**63 else 0])
    values = cursor.fetchone()
    if values is None:
        raise UserError(f"There is no match {match_id}. 'ladder --sessions' lists their ids.")
    row = {column[0]: value for column, value in zip(cursor.description, values, strict=True)}
    row |= {
        "result": _RESULTS[row.pop("score")],
        "place": None if row["undone"] else places[row["performance"], row["saved"]],
        "played_at": _EPOCH + timedelta(seconds=row["played_at"]),
        "warlord_rating": float(row["warlord_rating"]),
        "finished": bool(row["finished"]),
        "undone": bool(row["undone"]),
    }
    return Session(id=match_id, **row)
