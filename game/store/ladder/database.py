"""The ladder's file: its schema, its transactions, and what people are told when it fails."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from game.store.errors import UserError
from game.store.ladder.sessions import TIE_BREAK
from game.store.outputs import is_read_only

VERSION = 1
APPLICATION_ID = int.from_bytes(b"Shld")
PATIENCE_SECONDS = 20
MOMENT_SECONDS = 0.2

SCHEMA = (
    """CREATE TABLE profiles (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        key TEXT NOT NULL UNIQUE,  -- the name without its case, spacing or Unicode form
        chosen INTEGER NOT NULL DEFAULT 0
    )""",
    """CREATE TABLE matches (
        id INTEGER PRIMARY KEY,  -- the order in which matches are rated
        token TEXT NOT NULL UNIQUE,
        profile INTEGER NOT NULL REFERENCES profiles,
        warlord TEXT NOT NULL,
        warlord_name TEXT NOT NULL,
        warlord_rating REAL NOT NULL,
        score REAL NOT NULL CHECK (score = 0 OR score = 0.5 OR score = 1),
        performance REAL NOT NULL,
        seed INTEGER NOT NULL,
        arena TEXT NOT NULL,
        saved INTEGER NOT NULL,
        villagers INTEGER NOT NULL,
        ticks INTEGER NOT NULL,
        played_at INTEGER NOT NULL,  -- seconds since 1970, UTC
        bot TEXT,
        finished INTEGER NOT NULL,  -- 0: entered as a loss at the first blow, and not yet settled
        undone INTEGER NOT NULL DEFAULT 0
    )""",
    "CREATE INDEX careers ON matches (undone, profile, id, warlord_rating, score)",
    "CREATE INDEX tallies ON matches (undone, warlord, score)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
)
# With these, every column has a copy in an index, against which SQLite's check compares it.
# They change no table, so a file that lacks them gains them at a write and stays version 1.
INDEXES = (
    "DROP INDEX IF EXISTS ranking",
    f"""CREATE INDEX IF NOT EXISTS places ON matches (
        undone, performance DESC, {TIE_BREAK} DESC,
        saved, villagers, ticks, seed, arena, played_at, bot, finished, warlord_name
    )""",
    "CREATE INDEX IF NOT EXISTS names ON profiles (name, chosen)",
)

_DAMAGED = "is damaged, or is not a ladder. Restore a copy, or move it away to start afresh."
_NEWER = "was saved by a newer Shieldfall. Update the game to use it."
_READ_ONLY = "is read-only. Allow writing to the file and its folder."
_TROUBLES = {
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_FULL: "cannot be written, because the disk is full. Free some space.",
    sqlite3.SQLITE_IOERR: "cannot be read or written. Check that the disk works and is not full.",
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that program and try again.",
    sqlite3.SQLITE_CANTOPEN: (
        "cannot be opened. Check that it is a file, that you may write in its folder, "
        "and that the disk is not full."
    ),
}


class LadderError(UserError):
    """The ladder's file cannot be used. It has been left as it was."""


class Database:
    """Each transaction has a connection of its own, so no lock outlives a call."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._inspected = False
        self._found_locked = False
        """Until a write gets through, a lock that outlasted one wait is not waited for again."""

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view. A ladder that does not exist reads as empty, and is not created."""
        with self._explained():
            if self.path.exists():
                with self._transaction(self.path, "BEGIN") as connection:
                    if self._has_schema(connection):
                        self._inspect(connection)
                        yield connection
                        return
            with self._transaction(":memory:", "BEGIN") as connection:
                _create(connection)
                yield connection

    @contextmanager
    def writing(self, *, patient: bool = True) -> Iterator[sqlite3.Connection]:
        """Changes that are all on the disk when the block ends, or else not made at all."""
        with self._explained():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if is_read_only(self.path):
                raise self._error(_READ_ONLY)
            with self._transaction(self.path, "BEGIN IMMEDIATE", patient=patient) as connection:
                if not self._has_schema(connection):
                    _create(connection)
                self._inspect(connection)
                for statement in INDEXES:
                    connection.execute(statement)
                yield connection
            self._found_locked = False

    def check_writable(self) -> None:
        """Raise LadderError unless a change can be made. The trial change is taken back."""
        with self.writing() as connection:
            connection.execute(f"PRAGMA user_version = {VERSION}")
            connection.execute("ROLLBACK")

    @contextmanager
    def _transaction(
        self, target: Path | str, begin: str, *, patient: bool = True
    ) -> Iterator[sqlite3.Connection]:
        seconds = PATIENCE_SECONDS if patient and not self._found_locked else MOMENT_SECONDS
        connection = sqlite3.connect(target, timeout=seconds, isolation_level=None)
        try:
            with closing(connection), connection:
                # Deleting the journal is what commits, and only EXTRA waits for that to be on disk.
                connection.execute("PRAGMA synchronous = EXTRA")
                # On macOS, a plain sync leaves the data in the drive's own cache.
                connection.execute("PRAGMA fullfsync = ON")
                connection.execute(begin)
                yield connection
        except sqlite3.OperationalError as error:
            self._found_locked |= patient and _primary_code(error) == sqlite3.SQLITE_BUSY
            raise

    def _inspect(self, connection: sqlite3.Connection) -> None:
        """Damage may give a query wrong rows and no error. Only the full check compares indexes."""
        if not self._inspected:
            if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise self._error(_DAMAGED)
            self._inspected = True

    def _has_schema(self, connection: sqlite3.Connection) -> bool:
        application, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if version > VERSION and application == APPLICATION_ID:
            raise self._error(_NEWER)
        if (application, version) == (APPLICATION_ID, VERSION):
            return True
        # SQLite takes a file of a single byte for an empty one.
        if application or version or tables or self.path.stat().st_size:
            raise self._error(_DAMAGED)
        return False

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            raise self._error(_TROUBLES.get(_primary_code(error), _DAMAGED)) from error
        except OSError as error:
            raise self._error(
                f"cannot be reached ({error.strerror}). Set SHIELDFALL_HOME to a folder of yours."
            ) from error
        except UserError:
            raise
        except (ValueError, TypeError, LookupError, OverflowError) as error:
            # Callers check their own arguments first, so the nonsense came from the file.
            raise self._error(_DAMAGED) from error

    def _error(self, trouble: str) -> LadderError:
        return LadderError(f"The ladder {self.path} {trouble}")


def _primary_code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _create(connection: sqlite3.Connection) -> None:
    for statement in SCHEMA:
        connection.execute(statement)
