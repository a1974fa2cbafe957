"""All that is drawn in the world."""

from game.ui.view.world_view import WorldView

__all__ = ["WorldView"]
