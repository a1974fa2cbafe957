"""Small scenes that each show one idea. The sandbox, tests, benchmarks and pictures share them."""

from game.core.rules import Rules
from game.core.sim.exhibits.siege import siege
from game.core.sim.world import World

EXHIBITS = {"siege": siege}


def open_exhibit(name: str, rules: Rules, seed: int, agents: int | None = None) -> World:
    """`agents` is the size of the siege."""
    return EXHIBITS[name](rules, seed, agents or 2000)
