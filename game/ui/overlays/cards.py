"""Names, on an overlay's panel, each card that has changed a number that the overlay shows."""

from fnmatch import fnmatchcase
from functools import lru_cache

from game.core.rules import Rules
from game.core.rules.cards import in_force
from game.core.sim.state.world import World
from game.ui.graphics import theme
from game.ui.graphics.words import short
from game.ui.overlays.parts.card_edits import Change, changes_of, most_telling
from game.ui.overlays.parts.sheet import Sheet

_RULES_SHOWN = {
    "influence": ("influence.*", "landscapes.*", "kinds.*.strength"),
    "utility": ("considerations.*", "roles.*", "landscapes.*"),
    "morale": ("morale.*", "*.strength", "company.worth", "*.company_worth", "*.dread_lasts"),
    "shield": ("shields.*", "moves.*", "combat.shield_*", "captain.parry_mends", "*.attack"),
    "weather": ("weather.*",),
    "chance": ("criticals.*", "captain.bonus"),
    "warlord": ("raids.*", "match.guards"),
    "paths": ("bodies.*",),
}


def name_cards(sheet: Sheet, overlay: str, world: World) -> None:
    shown, gear = _RULES_SHOWN.get(overlay, ()), world.captain.gear
    at_hand = (world.weather, gear.name if gear else "")
    for name, changes in _changes(world.base_rules, world.warlord, world.council.active):
        if its := [each for each in changes if any(fnmatchcase(each.rule.key, x) for x in shown)]:
            change = most_telling(its, at_hand)
            numbers = f"{short(change.rule.value)} → {short(change.after)}"
            sheet.words(f"{name}: {change.subject} {numbers}", colour=theme.GOOD)


@lru_cache(maxsize=4)
def _changes(rules: Rules, warlord: str, active: tuple[str, ...]) -> list[tuple[str, list[Change]]]:
    found, after = [], in_force(rules, warlord, active)
    for key in active:
        card = rules.council.everything[key]
        before = in_force(rules, warlord, [other for other in active if other != key])
        changes = (each for edit in card.edits for each in changes_of(edit, before, after))
        found.append((card.name, [each for each in changes if each.after != each.rule.value]))
    return found
