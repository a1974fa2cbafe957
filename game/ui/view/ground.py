"""The ground under the figures."""

from pygame import Surface

from game.core.sim.arena import Arena
from game.ui.camera import Camera


class Ground:
    def draw(self, surface: Surface, camera: Camera, arena: Arena) -> None:
        surface.fill("#7f9a62")
