"""Draws on the map: callers give places in the world, and sizes in interface units."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

import numpy as np
import pygame
from pygame import FRect

from game.core.sim.arrays import Vectors, as_xy
from game.ui.drawing.camera import Camera, xy
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas, blank
from game.ui.graphics.theme import Colour
from game.ui.overlays.parts.marks import Mark, draw_mark
from game.ui.overlays.parts.plots import dashes, stroke
from game.ui.overlays.parts.sheet import LINE, SIZE

SLACK = 24  # pixels that the camera may move before a cached layer is painted again
_CIRCLE = np.exp(1j * np.linspace(0, 2 * np.pi, 41))


class Pen:
    """One is made for each frame. It remembers its tags, so that none is drawn over another."""

    def __init__(self, canvas: Canvas, camera: Camera, caption: FRect | None = None) -> None:
        """A tag that would cover `caption` goes below it."""
        self.canvas, self.camera, self._caption = canvas, camera, caption
        self.scale = camera.scale / canvas.scale
        """Interface units to a world unit."""
        self.area = FRect([side / canvas.scale for side in camera.viewport])
        self._origin = camera.origin / canvas.scale
        self._tags: list[FRect] = []

    def at(self, place: complex) -> tuple[float, float]:
        return xy(complex(place) * self.scale + self._origin)

    def mark(self, mark: Mark, place: complex, colour: Colour, size: float = 4) -> None:
        draw_mark(self.canvas, mark, self.at(place), colour, size)

    def line(self, places: Sequence[complex] | Vectors, colour: Colour, width: float = 2) -> None:
        """With a dark rim, to stand out on any ground."""
        points = as_xy(np.asarray(places, complex) * self.scale + self._origin)
        pixels, rim = (points * self.canvas.scale).tolist(), self.canvas.px(width + 2.5)
        pygame.draw.lines(self.canvas.surface, theme.INK, False, pixels, rim)
        stroke(self.canvas, points, colour, width)

    def hairlines(self, lines: Vectors, colour: Colour) -> None:
        """Each row of places is one line."""
        for pixels in as_xy(self.camera.to_screen(lines)).tolist():
            pygame.draw.aalines(self.canvas.surface, colour, False, pixels)

    def dashes(self, start: complex, end: complex, colour: Colour) -> None:
        dashes(self.canvas, complex(*self.at(start)), complex(*self.at(end)), colour, 1.5)

    def circle(self, place: complex, radius: float, colour: Colour) -> None:
        """`radius` is in world units."""
        rim = complex(place) + radius * _CIRCLE
        stroke(self.canvas, as_xy(rim * self.scale + self._origin), colour, 1)

    def tag(self, text: str, place: complex, colour: Colour = theme.TEXT, lift: float = 0) -> bool:
        """A label `lift` units above a place, unless another is there. True if it was drawn."""
        x, y = self.at(place)
        picture = _tag(text, colour, self.canvas.scale)
        rect = FRect(0, 0, picture.width / self.canvas.scale, LINE)
        rect = rect.move_to(center=(x, y - lift)).clamp(self.area)
        if self._caption and rect.colliderect(self._caption):
            rect.top = self._caption.bottom + 2
        free = self.area.collidepoint(x, y) and rect.collidelist(self._tags) < 0
        if free:
            self._tags.append(rect)
            self.canvas.image(picture, rect.center)
        return free

    def keep_clear(self, place: complex, radius: float) -> None:
        """No later tag covers this place."""
        side = 2 * radius * self.scale
        self._tags.append(FRect(0, 0, side, side).move_to(center=self.at(place)))


@lru_cache(maxsize=128)
def _tag(text: str, colour: Colour, scale: float) -> pygame.Surface:
    canvas = blank(blank(0, 0, scale).measure(text, SIZE, "bold") + 8, LINE, scale)
    canvas.box(canvas.area, theme.GLASS, radius=5)
    canvas.text(text, canvas.area.center, SIZE, colour, face="bold", anchor="center")
    return canvas.surface


class CachedLayer:
    """A see-through picture of the map, painted again only when it or the camera has changed."""

    def __init__(self) -> None:
        self._surface = pygame.Surface((0, 0))
        self._key: tuple[object, ...] = ()
        self._covers = pygame.Rect()

    def draw(
        self, pen: Pen, key: Hashable, paint: Callable[[pygame.Surface, complex, float], None]
    ) -> None:
        """`paint` is given a clear surface, the pixel of the world's (0, 0), and the scale."""
        camera = pen.camera
        origin = xy(camera.origin)
        arena = pygame.Rect((0, 0), xy(camera.size * camera.scale))
        view = camera.viewport.move(-origin[0], -origin[1])
        if (key, camera.scale) != self._key or not self._covers.contains(view.clip(arena)):
            self._key = (key, camera.scale)
            self._covers = view.inflate(2 * SLACK, 2 * SLACK).clip(arena)
            if self._surface.size != self._covers.size:
                self._surface = pygame.Surface(self._covers.size, pygame.SRCALPHA)
            self._surface.fill(0)
            paint(self._surface, -complex(*self._covers.topleft), camera.scale)
        pen.canvas.surface.blit(self._surface, self._covers.move(origin))
