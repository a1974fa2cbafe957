"""Elo ratings: two rules, the replay of a log of matches, tiers and matchmaking."""

from game.core.mechanics.rating.log import Record, career, replay
from game.core.mechanics.rating.matchmaking import (
    MAX_TEAM,
    Teams,
    fairest_teams,
    nearest_opponent,
    recent_form,
    tier_boundaries,
    tier_of,
)
from game.core.mechanics.rating.rules import (
    PLACEMENT_MATCHES,
    SCORES,
    START,
    Gaussian,
    Logistic,
    Rule,
    k_factor,
    performance,
)

__all__ = [
    "MAX_TEAM",
    "PLACEMENT_MATCHES",
    "SCORES",
    "START",
    "Gaussian",
    "Logistic",
    "Record",
    "Rule",
    "Teams",
    "career",
    "fairest_teams",
    "k_factor",
    "nearest_opponent",
    "performance",
    "recent_form",
    "replay",
    "tier_boundaries",
    "tier_of",
]
