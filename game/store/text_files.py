"""Reading the text files that people edit."""

from pathlib import Path

from game.store.errors import UserError


def read_text(path: Path, max_bytes: int, *, may_be_empty: bool = False) -> str:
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
    if not (text.strip() or may_be_empty):
        raise UserError(f"{path}: the file is empty. Fill it in, or do without it.")
    return text
