"""Small shapes shared by plots, the map and legends, so that no meaning rests on colour."""

from functools import lru_cache
from typing import Literal

import pygame
from pygame import FRect

from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas, blank
from game.ui.graphics.theme import Colour

Mark = Literal["line", "dashes", "dot", "ring", "cross", "block", "diamond"]
Key = tuple[Mark, Colour, str]
"""An entry of a legend."""


def draw_mark(
    canvas: Canvas, mark: Mark, at: tuple[float, float], colour: Colour, size: float = 4
) -> None:
    picture, scale = _picture(mark, colour, size, canvas.scale), canvas.scale
    half = picture.width / 2 - 0.5
    canvas.surface.blit(picture, (at[0] * scale - half, at[1] * scale - half))


@lru_cache(maxsize=256)
def _picture(mark: Mark, colour: Colour, size: float, scale: float) -> pygame.Surface:
    """Drawn large and then shrunk, which smooths its edges."""
    side = 2 * max(size + 3, 7)
    canvas = blank(side, side, 3 * scale)
    canvas.surface.fill((*colour[:3], 0))
    x, y = at = canvas.area.center
    match mark:
        case "line":
            canvas.line([(x - 6, y), (x + 6, y)], colour, 2)
        case "dashes":
            canvas.line([(x - 6, y), (x - 2, y)], colour, 1.5)
            canvas.line([(x + 2, y), (x + 6, y)], colour, 1.5)
        case "dot":
            canvas.circle(at, size + 1, theme.INK)
            canvas.circle(at, size, colour)
        case "ring":
            canvas.circle(at, size + 1, colour, 1.5)
        case "cross":
            canvas.line([(x - size, y - size), (x + size, y + size)], colour, 2)
            canvas.line([(x - size, y + size), (x + size, y - size)], colour, 2)
        case "block":
            canvas.box(FRect(x - size, y - size, 2 * size, 2 * size), colour, radius=2)
        case "diamond":
            size += 1
            canvas.polygon([(x - size, y), (x, y - size), (x + size, y), (x, y + size)], colour)
    return pygame.transform.smoothscale(canvas.surface, (canvas.surface.width // 3,) * 2)
