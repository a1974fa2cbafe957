"""What a recording says of itself. It is the first record, so listing a folder is quick."""

import time
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct, field, msgpack

from game import __version__
from game.store.folders import ASSETS, CODE
from game.store.ladder import Match
from game.store.recordings.chunks import Record, RecordingError, damaged, newer, records_in

HEADER, SNAPSHOT, COMMAND, MARKS = b"H", b"S", b"C", b"M"
MAX_TITLE, MAX_NOTE = 200, 600
MAX_SMALL_RECORD = 2**14  # bytes, in any record but a snapshot

Release = Annotated[str, Meta(pattern=r"^\d{1,9}\.\d{1,9}\.\d{1,9}$")]


@cache
def simulation_digest() -> str:
    """Equal for two copies of the game only if they hold the same simulation and rules."""
    files = [*sorted((CODE / "core").rglob("*.py"), key=Path.as_posix), ASSETS / "rules.toml"]
    return sha256("".join(file.read_text("utf-8") for file in files).encode()).hexdigest()[:16]


class Header(Struct, frozen=True, kw_only=True):
    release: Release = __version__
    simulation: str = field(default_factory=simulation_digest)
    made_at: Annotated[float, Meta(ge=0, le=2**34)] = field(default_factory=time.time)
    """Seconds since 1970."""
    title: Annotated[str, Meta(max_length=MAX_TITLE)] = ""
    note: Annotated[str, Meta(max_length=MAX_NOTE)] = ""
    """A few lines by a scene's author."""
    overlays: tuple[str, ...] = ()
    selected: Annotated[int, Meta(ge=0, le=2**62)] | None = None
    """An agent's id."""
    match: Match | None = None
    """Who played whom. A scene has none."""
    rated: bool = False

    @property
    def plays_the_same(self) -> bool:
        return self.simulation == simulation_digest()


class _ReleaseOnly(Struct):
    """All that a newer release's header is sure to share with this one's."""

    release: Release


def read_header(path: Path) -> Header:
    with records_in(path) as records:
        return take_header(path, records)


def take_header(path: Path, records: Iterator[Record]) -> Header:
    if (record := next(records, None)) is None:
        raise cut_too_short(path)
    kind, content = record
    if kind != HEADER or len(content) > MAX_SMALL_RECORD:
        raise damaged(path)
    if _numbers(msgpack.decode(content, type=_ReleaseOnly).release) > _numbers(__version__):
        raise newer(path)
    return msgpack.decode(content, type=Header)


def cut_too_short(path: Path) -> RecordingError:
    return RecordingError(f"{path}: this recording is cut off before its first moment.")


def _numbers(release: str) -> list[int]:
    return [int(number) for number in release.split(".")]
