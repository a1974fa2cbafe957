"""Fetching a better shield."""

from game.core.sim.bots.skill import Skill
from game.core.sim.commands import Command
from game.core.sim.view import Shield, View

WORTH_A_SWAP = 1.5  # times the hits of the one in hand
SHORT_FETCH, LONGEST_FETCH = 40, 300  # px


def fetch_shield(view: View, skill: Skill, quarry_gap: float) -> Command | None:
    farthest = min(quarry_gap / 2 + SHORT_FETCH, LONGEST_FETCH)
    near = [shield for shield in view.dropped_shields if view.distance(shield) <= farthest]
    if not near or (view.shield and not skill.tactics):
        return None
    held = WORTH_A_SWAP * _worth(view, view.shield) if view.shield else 0
    best = min(
        (each for each in near if _worth(view, each) > held), key=view.distance, default=None
    )
    return best and Command(move=view.towards(best), take=view.shield_in_reach == best)


def _worth(view: View, shield: Shield) -> int:
    """Hits left, summed over the kinds of monster."""
    return sum(view.hits_left(shield, kind) for kind in view.rules.kinds_of("monster"))
