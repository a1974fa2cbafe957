"""What a card's edits come to, in words and this match's numbers."""

from collections.abc import Collection
from fnmatch import fnmatchcase
from typing import NamedTuple

from game.core.rules import Rules
from game.core.rules.council import Edit
from game.core.rules.rule_list import Rule, find_rules
from game.ui.graphics.words import short, spaced

# {0}, {1}… are the parts of the rule's key. Any other rule goes by its key.
_SUBJECTS = {
    "morale.zones.*.k": "in the {2}, k",
    "morale.zones.*.max_chance": "the top chance",
    "morale.dread.half_life": "dread's half-life",
    "morale.dread.scale": "dread's full effect",
    "morale.dread.frights.*": "a {3}'s dread",
    "kinds.*.*": "{1}'s {2}",
    "match.guards": "the number of guards",
    "company.*": "company {1}",
    "landscapes.*.pulls.*": "pull of the {3}",
    "shields.*.*": "{1}'s {2}",
    "moves.rest": "the wait for a move",
    "moves.*.*": "{1} {2}",
    "captain.bonus": "the sword's bonus",
    "captain.parry_mends": "a parry's mending",
    "captain.parry_window": "the time to parry",
    "criticals.*_band": "the {1}",
    "criticals.whirl": "a critical's extra reach",
    "criticals.critical": "critical damage",
    "criticals.glancing": "glancing damage",
    "weather.push_low": "push to storms",
    "weather.push_high": "push to heat",
    "weather.lightning_damage": "a bolt's harm",
    "weather.*.band": "the {1} band",
    "weather.*.dread_lasts": "when {1}, dread's span",
    "weather.*.company_worth": "when {1}, the company",
    "weather.*.*": "when {1}, {2}",
}


class Change(NamedTuple):
    rule: Rule
    """With the value that it has without the card."""
    after: float

    @property
    def parts(self) -> list[str]:
        return self.rule.key.split(".")

    @property
    def subject(self) -> str:
        fitting = (words for each, words in _SUBJECTS.items() if fnmatchcase(self.rule.key, each))
        words = next(fitting, None)
        return words.format(*map(spaced, self.parts)) if words else spaced(self.rule.key)

    @property
    def sentence(self) -> str:
        before, unit = self.rule.value, self.rule.unit
        after = short(self.after) + (unit if unit in ("", "×") else f" {unit}")
        verb = f"{'rises' if self.after > before else 'falls'} from {short(before)} to"
        words = f"{self.subject} {'stays at' if self.after == before else verb} {after}"
        return words[0].upper() + words[1:]


def changes_of(edit: Edit, before: Rules, after: Rules) -> list[Change]:
    """One for each rule that the edit names: a star names many."""
    pairs = zip(find_rules(before, edit.rule), find_rules(after, edit.rule), strict=True)
    return [Change(old, new.value) for old, new in pairs]


def most_telling(changes: list[Change], at_hand: Collection[str]) -> Change:
    """Prefers a rule whose value changes, then one that names what is at hand, such as a shield."""
    return max(
        changes,
        key=lambda each: (each.after != each.rule.value, any(x in at_hand for x in each.parts)),
    )
