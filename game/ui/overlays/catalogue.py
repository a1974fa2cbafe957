"""Every overlay, in the order of its key. A new one is a file and a line here."""

from game.ui.overlays.builtin.chance import Chance
from game.ui.overlays.builtin.influence import Influence
from game.ui.overlays.builtin.morale import Morale
from game.ui.overlays.builtin.paths import Paths
from game.ui.overlays.builtin.rating import Rating
from game.ui.overlays.builtin.shield import Shield
from game.ui.overlays.builtin.timing import Timing
from game.ui.overlays.builtin.utility import Utility
from game.ui.overlays.builtin.warlord import Warlord
from game.ui.overlays.builtin.weather import Weather
from game.ui.overlays.overlay import Overlay

OVERLAYS: tuple[type[Overlay], ...] = (
    Influence,
    Utility,
    Morale,
    Paths,
    Shield,
    Weather,
    Warlord,
    Chance,
    Rating,
    Timing,
)
NAMES = tuple(overlay.name for overlay in OVERLAYS)
KEYS = dict(zip(NAMES, "1234567890", strict=False))
"""An overlay past the tenth has no key, and opens with `--overlay`."""
