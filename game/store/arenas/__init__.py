"""Arenas are Tiled maps: those that ship with the game, by name, and anyone's, by path."""

from hashlib import sha256
from pathlib import Path

from game.core.rules import Rules
from game.core.sim.terrain.arena import Arena
from game.store.arenas.art import keep_art
from game.store.arenas.report import read_map
from game.store.errors import UserError
from game.store.folders import ASSETS
from game.store.rules import load_rules

DEFAULT_ARENA = "greenvale"
SHIPPED = ASSETS / "arenas"
# Each shipped arena and its digest. A map that was edited, or added to the folder, is custom.
DIGESTS = {
    "greenvale": "0e938402baa1086e",
    "highpass": "d209a670daaf737b",
    "thornwood": "770a4c8c44e5e42b",
}


def shipped_arenas() -> list[str]:
    """The names of the game's own arenas, the default first."""
    return list(DIGESTS)


def digest(path: Path) -> str:
    """The same whatever line ends a checkout has given the file."""
    return sha256(b"\n".join([*path.read_bytes().splitlines(), b""])).hexdigest()[:16]


def is_shipped(name: str) -> bool:
    """Whether this names one of the game's own arenas, as it was shipped."""
    path = SHIPPED / f"{name.lower()}.tmx"
    return name.lower() in DIGESTS and path.is_file() and digest(path) == DIGESTS[name.lower()]


def find_arena(name_or_path: str | Path) -> Path:
    name = str(name_or_path).lower()
    if name in (path.stem for path in SHIPPED.glob("*.tmx")):
        return SHIPPED / f"{name}.tmx"
    path = Path(name_or_path)
    if not path.suffix and not path.is_file():
        raise UserError(
            f"There is no arena {str(name_or_path)!r}. "
            f"Choose {', '.join(shipped_arenas())}, or give the path of a Tiled map."
        )
    return path


def arena_files(name_or_path: str | Path) -> frozenset[Path]:
    """The map, and the tilesets, templates and pictures that it uses."""
    return read_map(find_arena(name_or_path), None).files


def load_arena(name_or_path: str | Path = DEFAULT_ARENA, rules: Rules | None = None) -> Arena:
    """An arena that is fit for a match. Any other raises UserError, with all that is wrong."""
    path = find_arena(name_or_path)
    rules = rules or load_rules()
    # The tests check that the game's own arenas can be walked, so a match need not wait for that.
    trusted = is_shipped(str(name_or_path)) and rules.bodies == load_rules().bodies
    report = read_map(path, None if trusted else rules)
    arena = report.require_playable()
    keep_art(arena, report.art)
    return arena
