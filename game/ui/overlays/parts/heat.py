"""Heat maps. The colours only ever get lighter, so they read the same to colour-blind eyes."""

import math

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import FRect

from game.core.sim.arrays import Floats
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas
from game.ui.graphics.theme import Colour
from game.ui.overlays.parts.sheet import SIZE

_STOPS = (
    (22, 16, 62),
    (84, 36, 130),
    (168, 58, 128),
    (236, 120, 82),
    (255, 204, 92),
    (255, 252, 214),
)
_ALONG = np.linspace(0, len(_STOPS) - 1, 256)
RAMP = np.stack(
    [np.interp(_ALONG, range(len(_STOPS)), channel) for channel in zip(*_STOPS, strict=True)],
    axis=1,
).astype(np.uint8)


def levels(values: Floats, low: float, high: float) -> NDArray[np.uint8]:
    """Each value's place on the RAMP."""
    return ((values - low) * (255 / max(high - low, 1e-6))).clip(0, 255).astype(np.uint8)


def colour_of(level: int) -> Colour:
    red, green, blue = RAMP[level].tolist()
    return red, green, blue


def picture(heat: NDArray[np.uint8], alpha: NDArray[np.uint8] | int = 255) -> pygame.Surface:
    """One pixel for each cell of an (h, w) grid of levels."""
    pixels = np.empty((*heat.shape, 4), np.uint8)
    pixels[..., :3], pixels[..., 3] = RAMP[:, ::-1].take(heat, axis=0), alpha
    return pygame.image.frombytes(pixels.tobytes(), heat.shape[::-1], "BGRA")


def stretch(surface: pygame.Surface, cells: pygame.Surface, first: complex, side: float) -> None:
    """Blends cells of `side` pixels over a clear surface. `first` is the first cell's centre."""
    left, top = math.floor(-first.real / side), math.floor(-first.imag / side)
    part = pygame.Rect(left, top, surface.width / side + 3, surface.height / side + 3)
    part = part.clip(cells.get_rect())
    if min(part.size) > 1:
        # Smooth scaling runs from the centre of the first pixel to the centre of the last.
        size = (math.ceil((part.width - 1) * side), math.ceil((part.height - 1) * side))
        place = (round(first.real + part.left * side), round(first.imag + part.top * side))
        smooth = pygame.transform.smoothscale(cells.subsurface(part), size)
        surface.blit(smooth, place, special_flags=pygame.BLEND_RGBA_MAX)


def draw_scale(canvas: Canvas, rect: FRect, low: str, high: str) -> None:
    """The legend: the ramp between two labels."""
    left = canvas.text(low, rect.midleft, SIZE, theme.MUTED, anchor="midleft").right + 5
    right = canvas.text(high, rect.midright, SIZE, theme.MUTED, anchor="midright").left - 5
    bar = canvas.pixels(FRect(left, rect.centery - 4, right - left, 8))
    ramp = picture(np.arange(256, dtype=np.uint8)[None])
    canvas.surface.blit(pygame.transform.scale(ramp, bar.size), bar)
