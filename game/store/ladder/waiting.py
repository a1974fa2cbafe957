"""Results that the ladder could not take when they came, kept until it can."""

from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec
import platformdirs

from game.store.errors import UserError
from game.store.ladder.rows import Played
from game.store.outputs import write_atomically

_in_memory: dict[Path, Played] = {}
"""What no disk would take, under the path that it should have had."""


class WaitingRoom:
    """A small file for each result: beside the ladder or, failing that, in the user's cache."""

    def __init__(self, ladder: Path) -> None:
        name = sha256(bytes(ladder.absolute())).hexdigest()[:16]
        cache = platformdirs.user_cache_path("shieldfall", appauthor=False)
        self.folders = ladder.with_name(f"{ladder.name}-waiting"), cache / f"waiting-{name}"

    def keep(self, played: Played) -> bool:
        """True if it is on a disk. Otherwise it lasts as long as this process."""
        name = f"{played.match.token}-{'end' if played.finished else 'start'}.json"
        for folder in self.folders:
            with suppress(UserError):
                write_atomically(folder / name, msgspec.json.encode(played))
                return True
        _in_memory[self.folders[0] / name] = played
        return False

    def results(self) -> Iterator[Played]:
        """Oldest first. Each is forgotten only when the next one is asked for."""
        found = {path: kept for path, kept in _in_memory.items() if path.parent in self.folders}
        for folder in self.folders:
            for path in folder.glob("*.json"):
                with suppress(OSError, ValueError):  # another game may have just taken it
                    found[path] = msgspec.json.decode(path.read_bytes(), type=Played)
        for path in sorted(found, key=lambda path: found[path].at):
            yield found[path]
            _in_memory.pop(path, None)
            with suppress(OSError):  # entering it a second time would change nothing
                path.unlink()
                path.parent.rmdir()
