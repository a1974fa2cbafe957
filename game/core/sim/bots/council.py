"""Choosing a card."""

from game.core.sim.view import View

# A judgement of the game's own cards. Any other counts as middling.
STRONG = {
    "loaded_dice",
    "war_drums",
    "trophies",
    "iron_rims",
    "practised_arm",
    "drill",
    "keen_edge",
}
WEAK = {"oath", "both_hands", "glass_heart", "rain_dance", "sun_wheel", "copper_finial", "hobnails"}
FAMILY = (0.0, 0.15, 0.6)  # extra for a family's first, second and third card


def best_card(view: View) -> int:
    cards = view.rules.council.cards
    families = [cards[name].family for name in view.hand]

    def worth(name: str) -> float:
        kin = families.count(cards[name].family)
        return (name in STRONG) - (name in WEAK) + (FAMILY[kin] if kin < len(FAMILY) else 0)

    return view.offer.index(max(view.offer, key=worth))
