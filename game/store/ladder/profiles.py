"""The table of profiles."""

from sqlite3 import Connection

from game.store.errors import UserError
from game.store.ladder.names import checked_name, name_key


def find(db: Connection, name: str) -> int | None:
    key = name_key(checked_name(name))
    row = db.execute("SELECT id FROM profiles WHERE key = ?", [key]).fetchone()
    return row[0] if row else None


def require_free(db: Connection, name: str, owner: int | None = None) -> None:
    if find(db, name) not in (None, owner):
        raise UserError(f"Another player is already called {name.strip()}. Choose another name.")


def enrol(db: Connection, name: str) -> int | None:
    db.execute("INSERT OR IGNORE INTO profiles (name, key) VALUES (?, ?)", [name, name_key(name)])
    return find(db, name)


def chosen(db: Connection) -> str | None:
    row = db.execute("SELECT name FROM profiles WHERE chosen").fetchone()
    return row[0] if row else None


def choose(db: Connection, name: str) -> None:
    db.execute("UPDATE profiles SET chosen = (id = ?)", [enrol(db, name)])
