"""Passing effects: pictures that play out and go, and the jolts that are felt with them."""

import math
from collections import deque
from collections.abc import Callable, Hashable
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.ui.drawing.art.animations import eased
from game.ui.drawing.art.stamps import Painter, Stamp

MOST_EFFECTS, MOST_FROM_AFAR = 90, 16  # in each layer
FRAMES_A_SECOND = 30
MOST_FRAMES = 24


class Effect(NamedTuple):
    animation: Callable[..., Stamp]
    details: tuple[Hashable, ...]
    at: complex
    drift: complex
    born: float
    seconds: float


class Layer:
    """Holds the latest effects, up to a limit."""

    def __init__(self, most: int) -> None:
        self._playing: deque[Effect] = deque(maxlen=most)
        self._now = 0.0

    def add(
        self,
        animation: Callable[..., Stamp],
        seconds: float,
        at: complex,
        *details: Hashable,
        drift: complex = 0j,
    ) -> None:
        """Plays `animation(age, scale, *details)` as its age runs from 0 to 1."""
        self._playing.append(Effect(animation, details, at, drift, self._now, seconds))

    def advance(self, seconds: float) -> None:
        self._now += seconds
        live = (each for each in self._playing if self._now - each.born < each.seconds)
        self._playing = deque(live, self._playing.maxlen)

    def draw(self, painter: Painter) -> None:
        latest = list(self._playing)[-MOST_FROM_AFAR if painter.far else 0 :]
        for animation, details, at, drift, born, seconds in latest:
            age = (self._now - born) / seconds
            frames = 4 if painter.far else min(math.ceil(seconds * FRAMES_A_SECOND), MOST_FRAMES)
            picture = animation(int(age * frames) / frames, painter.scale, *details)
            painter.put(picture, at + drift * eased(age))


class Effects:
    def __init__(self) -> None:
        self.below = Layer(MOST_EFFECTS)
        """Drawn under the figures."""
        self.above = Layer(MOST_EFFECTS)
        self.numbers = Layer(3)
        self.callout = Layer(1)
        """One at a time, so that words never pile up over a fight."""
        self.headline = Layer(1)
        """Words that no callout may push aside."""
        self.hit_stop = 0.0
        """Seconds for which the game should freeze."""
        self.shake = 0.0
        """In world units."""
        self.lightning = 0.0
        self.pain = 0.0
        """Both flare to 1 and die away."""

    def jolt(self, shake: float, stop: float = 0.0) -> None:
        self.shake, self.hit_stop = max(self.shake, shake), max(self.hit_stop, stop)

    def advance(self, seconds: float) -> None:
        self.shake = max(self.shake * math.exp(-7 * seconds) - 3 * seconds, 0)
        self.lightning = max(self.lightning - 4 * seconds, 0)
        self.pain = max(self.pain - 3.5 * seconds, 0)
        for layer in (self.below, self.above, self.numbers, self.callout, self.headline):
            layer.advance(seconds)

    def draw_pain(self, surface: Surface) -> None:
        """Reddens the edges of the surface's clipping area."""
        view = surface.get_clip()
        for depth in range(1, 6) if self.pain else ():
            thick, kept = view.h * depth // 170, round(255 * (1 - 0.2 * self.pain))
            for edge in (
                Rect(view.x, view.y, view.w, thick),
                Rect(view.x, view.bottom - thick, view.w, thick),
                Rect(view.x, view.y, thick, view.h),
                Rect(view.right - thick, view.y, thick, view.h),
            ):
                surface.fill((255, kept, kept), edge, pygame.BLEND_RGB_MULT)
