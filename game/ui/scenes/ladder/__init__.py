"""The ladder's screens: its two tables, and the profiles that play on it."""

from game.ui.scenes.ladder.profiles import ProfilesScene
from game.ui.scenes.ladder.scene import LadderScene

__all__ = ["LadderScene", "ProfilesScene"]
