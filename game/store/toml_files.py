"""Reads the TOML files that people edit, and changes them as a careful person would."""

import json
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

lazy import tomlkit
lazy from tomlkit.exceptions import TOMLKitError

from game.core.rules.tables import Table, difference, merge
from game.store.errors import UserError
from game.store.text_files import read_text

MAX_BYTES = 1_000_000


def text_to_edit(path: Path, fresh: str) -> str:
    """What the file holds now, or `fresh` if it holds nothing."""
    text = read_text(path, MAX_BYTES, may_be_empty=True) if path.is_file() else ""
    return text.replace("\r\n", "\n") if text.strip() else fresh


@contextmanager
def table_in(path: Path, text: str | None = None) -> Iterator[Table]:
    """The table in the file, or in a text meant for it. A mistake in it gets the file's name."""
    text = read_text(path, MAX_BYTES) if text is None else text
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UserError(
            f"{path}: not valid TOML: {error}. Set each key once, as key = value, "
            'with text in "straight quotes", decimals as 0.5, and true or false in lower case.'
        ) from error
    try:
        yield table
    except UserError as error:
        raise UserError(f"{path}: {error}") from None
    except RecursionError:
        raise UserError(f"{path}: a key has too many dots. Shorten it.") from None


def edited(text: str, old: Table, new: Table) -> str:
    """The text with the changes from `old` to `new` made in it, and all else as it was."""
    wanted = tomllib.loads(text)
    _apply(wanted, old, new, dict)
    # tomlkit may put a new [header] among dotted keys, where it captures those below it.
    for make_table in (dict, _inline_table):
        with suppress(ValueError, LookupError, TOMLKitError):
            document = tomlkit.parse(text)
            _apply(document, old, new, make_table)
            result = tomlkit.dumps(document)
            if _meaning(old, tomllib.loads(result)) == _meaning(old, wanted):
                return result + _lost_comments(text, result)
    raise UserError("the changes cannot be fitted into this file. Save under another name.")


def _apply(
    document: Any, old: Table, new: Table, make_table: Callable[[Table], object], *where: str
) -> None:
    def table() -> Any:  # tomlkit's view of a scattered table is stale after one change
        return reduce(getitem, where, document)

    for key in old.keys() - new.keys():
        table().pop(key, None)
    for key, change in difference(old, new).items():
        if not isinstance(change, dict):
            table()[key] = change
        elif key in table():
            _apply(document, old.get(key, {}), new[key], make_table, *where, key)
        else:
            table()[key] = make_table(change)


def _inline_table(values: Table) -> object:
    table = tomlkit.inline_table()
    table.update(values)
    return table


def _lost_comments(before: str, after: str) -> str:
    """A table or list that goes takes with it the comments up to the next one."""
    kept = set(map(str.strip, after.splitlines()))
    lines = map(str.strip, before.splitlines())
    return "".join(f"\n{line}\n" for line in lines if line.startswith("#") and line not in kept)


def _meaning(base: Table, table: Table) -> str:
    return json.dumps(merge(base, table), sort_keys=True)
