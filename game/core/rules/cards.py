"""The rules in force: a match's own, bent by its warlord and by the cards in the player's hand."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from game.core.errors import UserError
from game.core.rules import Rules
from game.core.rules.changes import with_changes
from game.core.rules.council import Edit
from game.core.rules.rule_list import Rule, find_rules


def held_with_boons(rules: Rules, hand: Iterable[str]) -> list[str]:
    """The hand and the boons that it has earned, as keys of `council.everything`."""
    council = rules.council
    cards = [name for name in hand if name in council.cards]
    families = Counter(council.cards[name].family for name in cards)
    earned = (family for family, count in families.items() if count >= council.boon_at)
    return [*(f"cards.{name}" for name in cards), *(f"boons.{family}" for family in earned)]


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


def in_force(rules: Rules, warlord: str, active: Sequence[str]) -> Rules:
    """`active` holds keys of `council.everything`. The last is left out if the rest forbid it."""
    lord, everything = rules.warlords[warlord], rules.council.everything
    edits = [*lord.edits, *(edit for key in active for edit in everything[key].edits)]
    changes: dict[str, object] = {rule.key: v for rule, v in edited_values(rules, edits).items()}
    if lord.figure and not rules.kinds[rules.roster.warlord].sprite:
        changes[f"kinds.{rules.roster.warlord}.sprite"] = lord.figure
    try:
        return with_changes(rules, changes) if changes else rules
    except UserError:  # such as two cards that together would let a wave skip a band
        return in_force(rules, warlord, active[:-1]) if active else rules
