"""Turns the time that frames take into whole ticks of the simulation."""

from game.core.sim.clock import TICKS_PER_SECOND

MOST_LAG = 0.1
"""Seconds made up after a stall. Beyond this the game slows rather than leaps."""


class Clock:
    def __init__(self) -> None:
        self.speed = 1.0
        self.paused = False
        self._owed = 0.0
        self._frozen = 0.0

    @property
    def blend(self) -> float:
        """How far drawing stands between the last tick and this, from 0 to 1."""
        return 1.0 if self.paused else self._owed

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def freeze(self, seconds: float) -> None:
        """Stops time for a blink, to give a blow its weight."""
        self._frozen = max(self._frozen, seconds)

    def ticks(self, seconds: float) -> int:
        """How many ticks are due after a frame of so many seconds."""
        if self.paused:
            return 0
        seconds = min(seconds, MOST_LAG) * self.speed
        thawed = min(self._frozen, seconds)
        self._frozen -= thawed
        due, self._owed = divmod(self._owed + (seconds - thawed) * TICKS_PER_SECOND, 1)
        return int(due)
