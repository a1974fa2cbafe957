"""Effects, weather and music, all synthesised when the game starts."""

from game.ui.sound.player import Sound

__all__ = ["Sound"]
