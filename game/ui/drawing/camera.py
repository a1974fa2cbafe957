"""The one transform between window pixels and the world. Points are complex numbers, x + iy."""

import math

import numpy as np
from numpy.typing import NDArray
from pygame import Rect

PLAY_VIEW = 1600 + 900j
"""How much of a large arena is in view while the camera follows the captain."""
LARGEST_FITTED = 1.3
"""An arena up to this many times PLAY_VIEW is played whole, on one screen."""
NARROWEST_VIEW = 320
"""World units across the viewport at the closest zoom."""
FOLLOW_RATE = 6.0
"""How fast the camera closes on the captain, per second."""


def xy(point: complex) -> tuple[float, float]:
    """A point as pygame takes it."""
    return point.real, point.imag


class Camera:
    """Shows an arena of `width` by `height` in `viewport`, whole to begin with.

    Assign to `viewport` when the window or its docked panels change: the same part of the world
    stays in view.
    """

    def __init__(self, viewport: Rect, width: float, height: float) -> None:
        self.viewport = viewport
        self.size = complex(width, height)
        self.magnification = 1.0
        """1 shows the whole arena."""
        self.shake = 0j
        """A passing offset, in world units."""
        self._focus = self.size / 2

    @property
    def scale(self) -> float:
        """Window pixels to a world unit. Rounded, so that undoing a zoom repaints nothing."""
        return round(self._scale_to_show(self.size) * self.magnification, 12)

    @property
    def centre(self) -> complex:
        """The point of the world in the middle of the viewport, which keeps to the arena."""
        half = complex(*self.viewport.size) / self.scale / 2
        return complex(
            _keep_within(self._focus.real, half.real, self.size.real),
            _keep_within(self._focus.imag, half.imag, self.size.imag),
        )

    @property
    def origin(self) -> complex:
        """Where the world's (0, 0) is in the window: a whole pixel, so that nothing shimmers."""
        origin = complex(*self.viewport.center) + (self.shake - self.centre) * self.scale
        return complex(round(origin.real), round(origin.imag))

    def to_screen[P: (complex, NDArray[np.complex128])](self, world: P) -> P:
        return world * self.scale + self.origin

    def to_world[P: (complex, NDArray[np.complex128])](self, pixel: P) -> P:
        return (pixel - self.origin) / self.scale

    def sees(self, world: NDArray[np.complex128], margin: float = 0.0) -> NDArray[np.bool_]:
        """Which points are in the viewport, or within `margin` world units of it."""
        offset, half = world - self.centre, complex(*self.viewport.size) / self.scale / 2
        return (abs(offset.real) <= half.real + margin) & (abs(offset.imag) <= half.imag + margin)

    def fit(self) -> None:
        """Show the whole arena."""
        self.magnification = 1.0

    def pan(self, pixels: complex) -> None:
        """Drag the world by so many window pixels."""
        self._focus = self.centre - pixels / self.scale

    def zoom(self, factor: float, about: complex) -> None:
        """Magnify, keeping still the part of the world that is at the window pixel `about`."""
        held = self.to_world(about)
        closest = max(1.0, self.size.real / NARROWEST_VIEW, self.size.imag / NARROWEST_VIEW)
        self.magnification = min(max(self.magnification * factor, 1.0), closest)
        self._focus = held - (about - complex(*self.viewport.center)) / self.scale

    def follow(self, target: complex, seconds: float = math.inf) -> None:
        """Ease for `seconds` towards `target`, closing in on an arena too large to play whole."""
        if max(self.size.real / PLAY_VIEW.real, self.size.imag / PLAY_VIEW.imag) > LARGEST_FITTED:
            closer = self._scale_to_show(PLAY_VIEW) / self._scale_to_show(self.size)
            self.magnification = max(closer, 1.0)
        self._focus = target + (self.centre - target) * math.exp(-FOLLOW_RATE * seconds)

    def _scale_to_show(self, size: complex) -> float:
        return min(max(self.viewport.w, 1) / size.real, max(self.viewport.h, 1) / size.imag)


def _keep_within(middle: float, half: float, length: float) -> float:
    """The nearest middle whose span lies in 0..length; a span too wide for that is centred."""
    return length / 2 if 2 * half >= length else min(max(middle, half), length - half)
