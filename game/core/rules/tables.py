"""Nested tables of plain values, as a TOML file holds them."""

from collections.abc import Mapping
from typing import Any

import msgspec

from game.core.errors import UserError
from game.core.rules.words import spell

Table = dict[str, Any]


def as_table(value: msgspec.Struct) -> Table:
    table: Table = msgspec.to_builtins(value, str_keys=True)
    return table


def merge(base: Table, changes: Mapping[str, Any], key: str = "") -> Table:
    """Tables merge key by key; anything else, a list included, is replaced whole."""
    merged = dict(base)
    for name, value in changes.items():
        if not name.strip() or "." in name:  # no dotted key could reach it
            raise UserError(
                f"{key or 'the top'} has an entry {spell(name)}. Give it a name without dots."
            )
        if isinstance(value, Mapping):
            old = base[name] if isinstance(base.get(name), dict) else {}
            value = merge(old, value, f"{key}.{name}" if key else name)
        merged[name] = value
    return merged


def difference(base: Table, changed: Table) -> Table:
    """The least table that `merge` needs to turn the first into the second."""
    return {
        key: difference(base[key], value) if isinstance(base.get(key), dict) else value
        for key, value in changed.items()
        if value != base.get(key)
    }
