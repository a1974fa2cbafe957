"""Reading the text files that people edit, and replacing them without risk of half a file."""

import os
import tempfile
from pathlib import Path

from game.store.errors import UserError, not_saved


def read_text(path: Path, max_bytes: int) -> str:
    """The text of a UTF-8 file. A missing, empty or oversized one raises UserError."""
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
        if len(data) > max_bytes:
            raise UserError(f"{path}: the file is over the limit of {max_bytes:,} bytes. Trim it.")
        text = data.decode("utf-8-sig")
    except OSError as error:
        raise UserError(f"{path}: cannot be read ({error.strerror}). Check the path.") from error
    except UnicodeDecodeError as error:
        raise UserError(f"{path}: this is not UTF-8 text. Save it as UTF-8.") from error
    if not text.strip():
        raise UserError(f"{path}: the file is empty. Fill it in, or do without it.")
    return text


def write_atomically(path: Path, text: str) -> None:
    """Write beside the file and then swap, so that a power cut leaves the old or the new."""
    try:
        if path.exists() and not path.is_file():  # a swap would destroy a device or a pipe
            path.write_text(text, encoding="utf-8")
            return
        target = path.resolve()  # a link stays a link
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".saving-") as folder:
            draft = Path(folder, target.name)
            with draft.open("w", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise not_saved(path, error) from error
