"""The overlays: what the simulation computed, in docked panels and on the map."""

from game.ui.overlays.catalogue import NAMES
from game.ui.overlays.display import Overlays

__all__ = ["NAMES", "Overlays"]
