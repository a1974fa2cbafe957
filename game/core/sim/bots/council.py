"""Choosing a card."""

from game.core.sim.view import View

WORTH: dict[str, float] = {}
"""What each of the game's cards is worth to the veteran. Any other counts as middling."""
MIDDLING = 1.0
FAMILY = (0.0, 0.15, 0.6)  # extra for a family's first, second and third card


def best_card(view: View) -> int:
    cards = view.rules.council.cards
    families = [cards[name].family for name in view.hand]

    def worth(name: str) -> float:
        kin = families.count(cards[name].family)
        return WORTH.get(name, MIDDLING) + (FAMILY[kin] if kin < len(FAMILY) else 0)

    return view.offer.index(max(view.offer, key=worth))
