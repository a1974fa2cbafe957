"""The overlays: what the simulation computed, in docked panels and on the map."""

from game.ui.overlays.catalogue import KEYS, NAMES
from game.ui.overlays.display import Overlays

__all__ = ["KEYS", "NAMES", "Overlays"]
