"""Changes the rules. Files, sliders and cards take one route: merge, then validate."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from game.core.errors import UserError
from game.core.rules import Rules
from game.core.rules.behaviour import OWN_PULLS
from game.core.rules.council import Edit
from game.core.rules.rule_list import Rule, find_rules
from game.core.rules.tables import Table, as_table, merge
from game.core.rules.validation import validated
from game.core.rules.words import did_you_mean

LAYERS_OF_0_1 = {"castle", "guards", "villagers", "monsters", "banner", "lairs", *OWN_PULLS}


def with_changes(rules: Rules, changes: Mapping[str, Any]) -> Rules:
    """A copy with new values for dotted keys, such as {"morale.zones.forest.k": 3}."""
    table: Table = {}
    for key, value in changes.items():
        for part in reversed(key.split(".")):
            value = {part: value}
        table = merge(table, value)
    return with_table(rules, table)


def with_table(rules: Rules, changes: Table) -> Rules:
    """A copy with the changes that a rules file holds."""
    changed = validated(merge(as_table(rules), migrated(changes)), Rules)
    _refuse_misspelt_entries(rules, changed)
    if (changed.council, changed.warlords) != (rules.council, rules.warlords):
        _check_edits(rules, changed)
    return changed


def edited_values(rules: Rules, edits: Iterable[Edit]) -> dict[Rule, float]:
    """Sums and products do not mind the order, and each rule is clamped once, at the end."""
    by_rule: defaultdict[Rule, list[Edit]] = defaultdict(list)
    for edit in edits:
        for rule in find_rules(rules, edit.rule):
            by_rule[rule].append(edit)
    return {
        rule: rule.clamp(
            (rule.value + math.fsum(edit.add for edit in its))
            * math.prod(sorted(edit.times for edit in its))
        )
        for rule, its in by_rule.items()
    }


def migrated(changes: Table) -> Table:
    """Moves the keys that 0.1.0 had for its six layers into the tables that now hold any number."""

    def moved(table: Any, into: str) -> Any:
        if not isinstance(table, Mapping) or not (old := table.keys() & LAYERS_OF_0_1):
            return table
        kept = {name: value for name, value in table.items() if name not in old}
        return merge({into: {name: table[name] for name in table if name in old}}, kept)

    changes = dict(changes)
    if "influence" in changes:
        changes["influence"] = moved(changes["influence"], "layers")
    if isinstance(landscapes := changes.get("landscapes"), Mapping):
        changes["landscapes"] = {name: moved(each, "pulls") for name, each in landscapes.items()}
    return changes


def _check_edits(old: Rules, new: Rules) -> None:
    """A card or a warlord whose edits are new has to work on its own."""
    known = _edits(old)
    for key, edits in _edits(new).items():
        try:
            for edit in edits:
                if any(rule.type not in ("int", "float") for rule in find_rules(new, edit.rule)):
                    raise UserError(f"{edit.rule} is not a number. Name a rule that is.")
                if edit.rule.startswith(("council.", "*.")):
                    raise UserError(f"{edit.rule} could edit the council. Name another rule.")
            if edits != known.get(key):
                with_changes(new, {rule.key: v for rule, v in edited_values(new, edits).items()})
        except UserError as error:
            raise UserError(f"{key}.edits: {error}") from None


def _edits(rules: Rules) -> dict[str, tuple[Edit, ...]]:
    cards = {f"council.{key}": card.edits for key, card in rules.council.everything.items()}
    return cards | {f"warlords.{name}": lord.edits for name, lord in rules.warlords.items()}


def _refuse_misspelt_entries(old: Rules, new: Rules) -> None:
    """Landscapes and raid cards need no keys, so a misspelt one would pass for a new one."""
    walked = {action.landscape for role in new.roles.values() for action in role.actions.values()}
    dealt = {card for warlord in new.warlords.values() for card in warlord.deck}
    for key, unused, known in (
        ("landscapes", new.landscapes.keys() - walked, old.landscapes),
        ("raids.cards", new.raids.cards.keys() - dealt, old.raids.cards),
    ):
        for name in sorted(unused - known.keys()):
            if hint := did_you_mean(name, known):
                raise UserError(f"{key}.{name} is new, and nothing uses it.{hint}")
