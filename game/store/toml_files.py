"""Reads the TOML files that people edit."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from game.core.rules.validation import Table
from game.store.errors import UserError
from game.store.text_files import read_text

MAX_BYTES = 1_000_000


def read_table(path: Path) -> Table:
    text = read_text(path, MAX_BYTES)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UserError(
            f"{path}: not valid TOML: {error}. Set each key once, as key = value, "
            'with text in "straight quotes", decimals as 0.5, and true or false in lower case.'
        ) from error


@contextmanager
def table_in(path: Path) -> Iterator[Table]:
    """The file's table. A mistake found in it gets the file's name."""
    table = read_table(path)
    try:
        yield table
    except UserError as error:
        raise UserError(f"{path}: {error}") from None
    except RecursionError:
        raise UserError(f"{path}: a key has too many dots. Shorten it.") from None
