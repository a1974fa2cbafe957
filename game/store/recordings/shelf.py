"""The recordings in the data folder.

A rated match's file has its own suffix until the match is over. So whatever cuts the match short
leaves it suspended: it can be resumed, but not watched, so that nobody rehearses it.
"""

from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

lazy from filelock import BaseFileLock, FileLock, Timeout

from game.store.errors import UserError, not_saved
from game.store.folders import data_folder
from game.store.ladder import Ladder, LadderError, Match
from game.store.recordings.chunks import RecordingError
from game.store.recordings.header import Header, read_header
lazy from game.store.recordings.recording import Recording

SUFFIX, SUSPENDED = ".shieldfall", ".suspended"
_TOKEN_LETTERS = 12


class Listed(NamedTuple):
    path: Path
    size: int
    header: Header | None
    """None if it cannot be read."""


def folder() -> Path:
    return data_folder() / "recordings"


def listing() -> list[Listed]:
    """All that is not suspended, newest first."""
    found = _listed(SUFFIX)
    return sorted(found, key=lambda each: -each.header.made_at if each.header else 0)


def space_used() -> int:
    return sum(map(_size, [*_files(SUFFIX), *_files(SUSPENDED)]))


def delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"{path}: cannot be deleted ({error.strerror}).") from error


def new_path(match: Match, *, rated: bool) -> Path:
    name = f"{datetime.now():%Y-%m-%d %H.%M.%S} {match.token[:_TOKEN_LETTERS]}"
    return folder() / (name + (SUSPENDED if rated else SUFFIX))


def find(token: str, suffix: str = SUFFIX) -> Path | None:
    """The recording of the ladder's match with this token, if it is here."""
    ending = token[:_TOKEN_LETTERS]
    return next((path for path in _files(suffix) if path.stem.endswith(ending)), None)


def open_recording(path: Path) -> Recording:
    """For watching or exporting. A suspended match is refused, and so is any copy of it."""
    header = read_header(path)
    if header.match and find(header.match.token, SUSPENDED) and _can_go_on(header):
        raise RecordingError(
            f"{path}: this rated match is not over, so it cannot be watched yet. "
            "Start the game, and resume it or concede it."
        )
    return Recording(path)


def suspended() -> list[Listed]:
    """The matches to offer, oldest first. Those that cannot go on become ordinary recordings."""
    offers = []
    for each in _listed(SUSPENDED):
        with suppress(UserError):  # another window is playing it
            claim = Claim(each.path)
            if each.header and _can_go_on(each.header):
                offers.append(each)
            elif each.header or _can_be_read(each.path):
                claim.retire()
            claim.release()
    return offers


class Claim:
    """The sole right to a rated match's file. The system takes it back from a killed process."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock: BaseFileLock = FileLock(path.with_suffix(".lock"), blocking=False)
        try:
            self._lock.acquire()
        except Timeout as error:
            raise UserError("That match is being played in another window.") from error
        except OSError as error:
            raise not_saved(path, error) from error

    def release(self) -> None:
        self._lock.release()

    def retire(self) -> Path:
        """Makes it an ordinary recording, which can never be resumed. Gives its new path."""
        names = (f"{self.path.stem}{f' ({n})' * (n > 1)}{SUFFIX}" for n in count(1))
        free = next(path for path in map(self.path.with_name, names) if not path.exists())
        with suppress(OSError):  # it is tried again at the next start
            self.path = self.path.rename(free)
        self.release()
        with suppress(OSError):
            Path(self._lock.lock_file).unlink()
        return self.path


def _can_go_on(header: Header) -> bool:
    if not (header.rated and header.match and header.plays_the_same):
        return False
    with suppress(LadderError):  # it may be mended
        entered = Ladder(warlords={}).session_of(header.match.token)
        return not (entered and entered.finished)
    return True


def _can_be_read(path: Path) -> bool:
    """Tells a spoilt file from one that the disk will not give just now."""
    with suppress(OSError), path.open("rb") as file:
        file.read(1)
        return True
    return False


def _files(suffix: str) -> list[Path]:
    return sorted(folder().glob(f"*{suffix}"))


def _size(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_size
    return 0


def _listed(suffix: str) -> list[Listed]:
    found = []
    for path in _files(suffix):
        header = None
        with suppress(RecordingError):
            header = read_header(path)
        found.append(Listed(path, _size(path), header))
    return found
