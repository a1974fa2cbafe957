"""Writes files without risk of half a file, and never over one that must be kept."""

import os
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from game.store.errors import UserError, not_saved
from game.store.folders import ASSETS, CODE, data_folder


def check_outputs(*outputs: Path | None, inputs: Iterable[Path | None] = ()) -> None:
    """Refuses a command's outputs, before it works for them, if writing one would lose a file."""
    stored = data_folder() / "ladder.sqlite3", data_folder() / "settings.toml"
    taken = dict.fromkeys(filter(None, inputs), "is also an input")
    taken |= dict.fromkeys(stored, "holds the game's saved data")
    for path in filter(None, outputs):
        _require_replaceable(path)
        for other, why in taken.items():
            both_exist = path.exists() and other.exists()
            if path.samefile(other) if both_exist else path.resolve() == other.resolve():
                raise UserError(f"{path}: this file {why}. Choose another name.")
        taken[path] = "is given for two outputs"


def require_suffix(path: Path, what: str, *suffixes: str) -> None:
    if path.suffix.lower() not in suffixes:
        raise UserError(f"{path}: end the {what}'s name with {' or '.join(suffixes)}.")


def escape_formula(text: str) -> str:
    """Text for a CSV cell. A spreadsheet would run what starts in these ways as a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t", "\r")) else text


def is_read_only(path: Path) -> bool:
    # The system lets an administrator write to a file marked read-only. We do not.
    return path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))


def write_atomically(path: Path, content: str | bytes) -> None:
    """Write beside the file and then swap, so that a power cut leaves the old or the new."""
    mode, encoding = ("w", "utf-8") if isinstance(content, str) else ("wb", None)
    try:
        _require_replaceable(path)
        if path.exists() and not path.is_file():  # a swap would destroy a device or a pipe
            with path.open(mode, encoding=encoding) as file:
                file.write(content)
            return
        target = path.resolve()  # a link stays a link
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".saving-") as folder:
            draft = Path(folder, target.name)
            with draft.open(mode, encoding=encoding) as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise not_saved(path, error) from error


def _require_replaceable(path: Path) -> None:
    # By identity, since a disk may ignore the case of a name.
    folders = filter(Path.exists, path.resolve().parents)
    if any(folder.samefile(own) for folder in folders for own in (ASSETS, CODE)):
        raise UserError(f"{path}: this is among the game's own files. Choose another folder.")
    if path.is_dir():
        raise UserError(f"{path}: this is a folder. Name a file in it.")
    if is_read_only(path):
        raise UserError(f"{path}: the file is read-only, so it is not saved. Allow writing to it.")
