"""Fetching a better shield."""

from game.core.sim.bots.skill import Skill
from game.core.sim.commands import Command
from game.core.sim.view import Shield, View

WORTH_A_SWAP = 1.5  # times the hits of the one in hand
SHORT_FETCH, BARE_FETCH, LONGEST_FETCH = 40, 120, 300  # px


def fetch_shield(view: View, skill: Skill, quarry_gap: float) -> Command | None:
    spare = SHORT_FETCH if view.shield or not skill.moves else BARE_FETCH
    farthest = min(quarry_gap / 2 + spare, LONGEST_FETCH)
    near = [shield for shield in view.dropped_shields if view.distance(shield) <= farthest]
    if quarry_gap < LONGEST_FETCH:  # a planted shield is left to do its work
        near = [shield for shield in near if not shield.planted]
    if not near or (view.shield and not skill.tactics):
        return None
    held = WORTH_A_SWAP * _worth(view, view.shield) if view.shield else 0
    best = min(
        (each for each in near if _worth(view, each) > held), key=view.distance, default=None
    )
    return best and Command(move=view.towards(best), take=view.shield_in_reach == best)


def _worth(view: View, shield: Shield) -> int:
    """Hits left, summed over the kinds in the warlord's deck."""
    cards = view.rules.raids.cards
    kinds = {kind for card in view.warlord.deck for kind in cards[card]}
    return sum(view.hits_left(shield, kind) for kind in kinds)
