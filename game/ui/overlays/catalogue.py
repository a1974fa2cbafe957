"""Every overlay, in the order of its key. A new one is a file and a line here."""

from game.ui.overlays.chance import Chance
from game.ui.overlays.influence import Influence
from game.ui.overlays.morale import Morale
from game.ui.overlays.overlay import Overlay
from game.ui.overlays.paths import Paths
from game.ui.overlays.rating import Rating
from game.ui.overlays.shield import Shield
from game.ui.overlays.timing import Timing
from game.ui.overlays.utility import Utility
from game.ui.overlays.warlord import Warlord
from game.ui.overlays.weather import Weather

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
