"""The designer's rules: what they have changed, and the file that is watched for more."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from game.core.rules import Rules
from game.core.rules.rule_list import Rule, list_rules
from game.store.errors import UserError
from game.store.rules import load_rules, save_changes, with_changes


class RuleBook:
    """It stands outside the timeline, so that rewinding never loses a change."""

    def __init__(self, path: Path | None = None) -> None:
        self.trouble = ""
        """What is wrong with the file. The last good rules stay until it is mended."""
        self.worth_saving = False
        """Whether the changes are design work, and not just an exhibit's controls being tried."""
        self.open(path)

    def open(self, path: Path | None) -> None:
        """Raises UserError, and keeps what it had, for a file that cannot be used."""
        stamp, rules = _stamp(path), load_rules(path)
        self.path, self._stamp, self._on_disk, self.trouble = path, stamp, rules, ""
        self.adopt(rules)

    def start_from(self, rules: Rules) -> None:
        """Takes up rules that a recording holds, and that so need no saving."""
        self._on_disk = rules
        self.adopt(rules)

    def adopt(self, rules: Rules) -> None:
        self.rules, self.listed, defaults = rules, _listed(rules), _defaults()
        self.changed = [
            key
            for key, rule in self.listed.items()
            if key not in defaults or rule.value != defaults[key].value
        ]

    def change(self, changes: Mapping[str, Any]) -> None:
        self.adopt(with_changes(self.rules, changes))

    def default(self, key: str) -> Any:
        """The game's own value; a rule that a file added has none but its present one."""
        return _defaults().get(key, self.listed[key]).value

    @property
    def unsaved(self) -> bool:
        return self.rules != self._on_disk

    def save(self, path: Path) -> None:
        save_changes(self.rules, path, since=self._on_disk if path == self.path else None)
        self.path, self._stamp, self._on_disk, self.trouble = path, _stamp(path), self.rules, ""
        if load_rules(path) != self.rules:  # it was edited meanwhile, so it is due a reload
            self._stamp = None

    def reload(self) -> dict[str, Any] | None:
        """Takes up the file if it has been saved since the last look, and otherwise gives None.

        Unsaved changes are kept, except where the file changes the same rule, or the two cannot
        both hold. There the file wins. Gives the changes that were dropped.
        """
        if (stamp := _stamp(self.path)) == self._stamp:
            return None
        self._stamp = stamp
        try:
            rules = load_rules(self.path)
        except UserError as error:
            self.trouble = str(error)
            return None
        was, now = _listed(self._on_disk), _listed(rules)
        unsaved = {
            key: rule.value
            for key, rule in self.listed.items()
            if key in was and was[key].value != rule.value
        }
        self._on_disk, self.trouble = rules, ""
        untouched = [key for key in unsaved if key in now and now[key].value == was[key].value]
        self.adopt(_with_those_that_hold(rules, {key: unsaved[key] for key in untouched}))
        return {
            key: value
            for key, value in unsaved.items()
            if key not in self.listed or self.listed[key].value != value
        }


def _with_those_that_hold(rules: Rules, changes: dict[str, Any]) -> Rules:
    with suppress(UserError):
        return with_changes(rules, changes)
    left = changes.copy()
    for key, value in changes.items():
        with suppress(UserError):
            rules = with_changes(rules, {key: value})
            del left[key]
    # One change may have made room for another, as a maximum does for a minimum.
    return rules if left == changes else _with_those_that_hold(rules, left)


def _stamp(path: Path | None) -> tuple[int, int] | None:
    with suppress(OSError):
        if path:
            status = path.stat()
            return status.st_mtime_ns, status.st_size
    return None


def _listed(rules: Rules) -> dict[str, Rule]:
    return {rule.key: rule for rule in list_rules(rules)}


@cache
def _defaults() -> dict[str, Rule]:
    return _listed(load_rules())
