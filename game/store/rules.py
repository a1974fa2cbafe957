"""Loads, changes and saves the rules. Files and sliders take one route: merge, then validate."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from game.core.rules import Rules
from game.store import typed_toml
from game.store.errors import UserError
from game.store.folders import ASSETS


def load_rules(path: str | Path | None = None) -> Rules:
    """The game's rules, with whatever the file at `path` changes."""
    if path is None:
        return _default_rules()
    return _without_strays(typed_toml.load_over(_default_rules(), Path(path)), f"{path}: ")


def with_changes(rules: Rules, changes: Mapping[str, Any]) -> Rules:
    """A copy with new values for dotted keys, such as {"morale.zones.forest.k": 3}."""
    return _without_strays(typed_toml.change(rules, changes), "")


def save_changes(rules: Rules, path: str | Path) -> None:
    """Write a rules file that holds only what differs from the game's own."""
    typed_toml.save_over(_default_rules(), rules, Path(path))


@cache
def _default_rules() -> Rules:
    path = ASSETS / "rules.toml"
    return typed_toml.convert(typed_toml.read_table(path), Rules, path)


def _without_strays(rules: Rules, source: str) -> Rules:
    """Landscapes and raid cards need no keys, so a misspelt one would pass for a new one."""
    defaults = _default_rules()
    walked = {action.landscape for role in rules.roles.values() for action in role.actions.values()}
    dealt = {card for warlord in rules.warlords.values() for card in warlord.deck}
    for key, unused, shipped in (
        ("landscapes", rules.landscapes.keys() - walked, defaults.landscapes),
        ("raids.cards", rules.raids.cards.keys() - dealt, defaults.raids.cards),
    ):
        for name in sorted(unused - shipped.keys()):
            if hint := typed_toml.did_you_mean(name, shipped):
                raise UserError(f"{source}{key}.{name} is new, and nothing uses it.{hint}")
    return rules
