"""Loads and saves the rules."""

import tomllib
from functools import cache
from pathlib import Path

from game.core.rules import Rules
from game.core.rules.changes import with_changes, with_table
from game.core.rules.tables import as_table
from game.core.rules.validation import validated
from game.store.folders import ASSETS
from game.store.outputs import write_atomically
from game.store.toml_files import edited, table_in, text_to_edit

__all__ = ["check_saveable", "load_rules", "save_changes", "with_changes"]

_FRESH = "# Whatever is not set here keeps its default.\n"


def load_rules(path: str | Path | None = None) -> Rules:
    """The game's rules, with whatever the file at `path` changes."""
    defaults = _default_rules()
    if path is None:
        return defaults
    with table_in(Path(path)) as table:
        return with_table(defaults, table)


def save_changes(rules: Rules, path: str | Path, since: Rules | None = None) -> None:
    """Make the file hold these rules, with the least change to it. Its comments stay.

    `since` is what the file held when it was read. Then only what differs from that is written,
    and whatever somebody has changed in the file meanwhile stays too.
    """
    path, defaults = Path(path), _default_rules()
    text = text_to_edit(path, _FRESH)
    with table_in(path, text) as table:
        held = with_table(defaults, table)
        text = edited(text, as_table(since if since and table else held), as_table(rules))
        with_table(defaults, tomllib.loads(text))  # the two sets of changes must agree
    write_atomically(path, text)


def check_saveable(path: Path) -> None:
    """Refuses a file that holds anything but sound rules, before any work is done for it."""
    with table_in(path, text_to_edit(path, _FRESH)) as table:
        with_table(_default_rules(), table)


@cache
def _default_rules() -> Rules:
    with table_in(ASSETS / "rules.toml") as table:
        # A second pass makes 0.0 of a default written as 0, as any later change would.
        return with_table(validated(table, Rules), {})
