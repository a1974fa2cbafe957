"""Loads and saves the rules."""

from functools import cache
from pathlib import Path

import msgspec

from game.core.rules import Rules
from game.core.rules.changes import as_table, difference, with_changes, with_table
from game.core.rules.validation import validated
from game.store.folders import ASSETS
from game.store.text_files import write_atomically
from game.store.toml_files import table_in

__all__ = ["load_rules", "save_changes", "with_changes"]


def load_rules(path: str | Path | None = None) -> Rules:
    """The game's rules, with whatever the file at `path` changes."""
    defaults = _default_rules()
    if path is None:
        return defaults
    with table_in(Path(path)) as table:
        return with_table(defaults, table)


def save_changes(rules: Rules, path: str | Path) -> None:
    """Write a rules file that holds only what differs from the game's own."""
    changes = msgspec.toml.encode(difference(as_table(_default_rules()), as_table(rules))).decode()
    write_atomically(Path(path), f"# Whatever is not set here keeps its default.\n{changes}")


@cache
def _default_rules() -> Rules:
    with table_in(ASSETS / "rules.toml") as table:
        # A second pass makes 0.0 of a default written as 0, as any later change would.
        return with_table(validated(table, Rules), {})
