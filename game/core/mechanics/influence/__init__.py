"""Influence maps after Dave Mark and Kevin Dill, by distance walked round walls."""

from game.core.mechanics.influence.grid import InfluenceGrid

__all__ = ["InfluenceGrid"]
