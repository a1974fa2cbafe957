"""Choosing a card."""

from game.core.sim.view import View

# The game's own cards, by how much each has helped the bots. Any other counts as middling.
BEST_FIRST = (
    *("all_or_nothing", "scarecrows", "glass_heart", "levy", "practised_arm"),
    *("loaded_dice", "hobnails", "war_drums", "wolfskin", "both_hands"),
    *("mail_coats", "keen_edge", "heavy_pommel", "grey_cloaks", "iron_rims"),
    *("drill", "oath", "trophies", "alarm_bells", "copper_finial"),
    *("steady_hand", "pitchforks", "sun_wheel", "rain_dance", "oxhide"),
)
WORTH = {name: 1 - place / 12 for place, name in enumerate(BEST_FIRST)}
FAMILY = (0.0, 0.15, 0.6)  # extra for a family's first, second and third card


def best_card(view: View) -> int:
    cards = view.rules.council.cards
    families = [cards[name].family for name in view.hand]

    def worth(name: str) -> float:
        kin = families.count(cards[name].family)
        return WORTH.get(name, 0) + (FAMILY[kin] if kin < len(FAMILY) else 0)

    return view.offer.index(max(view.offer, key=worth))
