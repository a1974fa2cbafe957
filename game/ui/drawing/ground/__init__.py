"""The ground of any arena: its land, and all that stands still on it."""

from game.ui.drawing.ground.tiles import Ground, Light

__all__ = ["Ground", "Light"]
