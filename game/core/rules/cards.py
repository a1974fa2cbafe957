"""The rules in force: a match's own, bent by its warlord and by the cards in the player's hand."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress

from game.core.errors import UserError
from game.core.rules import Rules
from game.core.rules.changes import edited_values, with_changes


def held_with_boons(rules: Rules, hand: Iterable[str]) -> list[str]:
    """The hand and the boons that it has earned, as keys of `council.everything`."""
    council = rules.council
    cards = [name for name in hand if name in council.cards]
    families = Counter(council.cards[name].family for name in cards)
    earned = (family for family, count in families.items() if count >= council.boon_at)
    return [*(f"cards.{name}" for name in cards), *(f"boons.{family}" for family in earned)]


def in_force(rules: Rules, warlord: str, active: Sequence[str]) -> Rules:
    """`active` holds keys of `council.everything`, in any order.

    Cards can clash, as two would that together let a wave skip a band. Then the one that stands
    later in the rules is left out.
    """
    with suppress(UserError):
        return _edited(rules, warlord, active)
    kept: list[str] = []
    result = rules
    with suppress(UserError):
        result = _edited(rules, warlord, kept)
    for key in filter(active.__contains__, rules.council.everything):
        with suppress(UserError):
            result = _edited(rules, warlord, [*kept, key])
            kept.append(key)
    return result


def _edited(rules: Rules, warlord: str, active: Sequence[str]) -> Rules:
    lord, everything = rules.warlords[warlord], rules.council.everything
    edits = [*lord.edits, *(edit for key in active for edit in everything[key].edits)]
    changes: dict[str, object] = {rule.key: v for rule, v in edited_values(rules, edits).items()}
    if lord.figure and not rules.kinds[rules.roster.warlord].sprite:
        changes[f"kinds.{rules.roster.warlord}.sprite"] = lord.figure
    return with_changes(rules, changes) if changes else rules
