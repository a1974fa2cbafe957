"""Small cached pictures, and the painter that puts them in the world, thousands at a time."""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface
from scipy.ndimage import distance_transform_edt

from game.core.sim.arrays import Bools, Floats, Ints, Vectors, as_xy
from game.ui.drawing.camera import Camera
from game.ui.graphics.sprites import rasterise

MOST_PIXELS = 2_800_000
"""Past this the cache forgets the stamps longest unused. A window over 1280×720 has more."""
SIZES_PER_DOUBLING = 16
FAR_SCALE, FAR_WIDTH = 0.45, 2600
RIM = 2.8  # world units
SIMD_PIXELS = 8  # rows are blitted this many pixels at a time, and a remainder is slow


class Stamp(NamedTuple):
    image: Surface
    """Its colours are multiplied by its alpha, which blits faster."""
    corner: complex
    """The image's top left, in pixels from the point that it marks."""

    def faded(self, opacity: float) -> Stamp:
        image = self.image.copy()
        image.fill([round(255 * min(max(opacity, 0), 1))] * 4, None, pygame.BLEND_RGBA_MULT)
        return Stamp(image, self.corner)

    def paled(self, share: float) -> Stamp:
        """Moved that far towards a white silhouette."""
        image = self.image.copy()
        colour, alpha = pygame.surfarray.pixels3d(image), pygame.surfarray.pixels_alpha(image)
        colour += ((alpha[..., None] - colour) * share).astype(np.uint8)
        return Stamp(image, self.corner)

    def mirrored(self) -> Stamp:
        corner = -self.corner.conjugate() - self.image.width
        return Stamp(pygame.transform.flip(self.image, True, False), corner)


def stamp(markup: str, reach: complex, scale: float, middle: complex = 0j) -> Stamp:
    """A drawing that keeps within `reach` of `middle`, cropped to what shows.

    A complex reach gives the distances across and down apart.
    """
    across, down = (math.ceil(side * scale) + 1 for side in (reach.real, reach.imag or reach.real))
    pixels = Rect(round(middle.real * scale), round(middle.imag * scale), 0, 0)
    pixels.inflate_ip(2 * across, 2 * down)
    image = rasterise(markup, pixels, scale)
    alpha = pygame.surfarray.pixels_alpha(image)
    (left, width), (top, height) = _span(alpha.max(1) > 0), _span(alpha.max(0) > 0)
    del alpha
    shown = Surface((math.ceil(width / SIMD_PIXELS) * SIMD_PIXELS, height), pygame.SRCALPHA)
    shown.blit(image, (0, 0), (left, top, width, height))
    return Stamp(shown.premul_alpha(), complex(pixels.x + left, pixels.y + top))


def _span(marked: Bools) -> tuple[int, int]:
    """The start and length of the run from the first mark to the last."""
    first = int(marked.argmax())
    return first, len(marked) - int(marked[::-1].argmax()) - first


class _Cache:
    def __init__(self) -> None:
        self.stamps: OrderedDict[Hashable, Stamp] = OrderedDict()
        self.pixels = 0
        self.screenfuls = 1.0

    def __call__[**Arguments](self, make: Callable[Arguments, Stamp]) -> Callable[Arguments, Stamp]:
        @wraps(make)
        def remembered(*args: Arguments.args, **keywords: Arguments.kwargs) -> Stamp:
            key = (make, args, *keywords.items())
            if found := self.stamps.get(key):
                self.stamps.move_to_end(key)
                return found
            return self._keep(key, make(*args, **keywords))

        return remembered

    def _keep(self, key: Hashable, new: Stamp) -> Stamp:
        self.pixels += _cost(new)
        while self.pixels > MOST_PIXELS * self.screenfuls and self.stamps:
            self.pixels -= _cost(self.stamps.popitem(last=False)[1])
        self.stamps[key] = new
        return new


def _cost(kept: Stamp) -> int:
    return kept.image.width * kept.image.height + 200  # an empty one takes room too


cached = _Cache()


@cached
def rimmed(plain: Stamp, colour: str, scale: float) -> Stamp:
    """With a bold line round all that is solid in it, which leaves out its shadow."""
    width = max(RIM * scale, 1.5)
    pad = math.ceil(width) + 1
    solid = np.pad(pygame.surfarray.array_alpha(plain.image) > 160, pad)
    rim = Surface(solid.shape, pygame.SRCALPHA)
    rim.fill(colour)
    cover = np.clip(width + 1 - distance_transform_edt(~solid), 0, 1)
    pygame.surfarray.pixels_alpha(rim)[:] = 255 * cover
    image = rim.premul_alpha()
    image.blit(plain.image, (pad, pad), None, pygame.BLEND_PREMULTIPLIED)
    return Stamp(image, plain.corner - pad * (1 + 1j))


def heading(direction: Vectors, steps: int) -> Ints:
    """Which of `steps` headings round the circle each direction is nearest."""
    nearest: Ints = np.rint(np.angle(direction) * (steps / math.tau)).astype(np.int64) % steps
    return nearest


def notch(share: Floats, steps: int) -> Ints:
    """Shares of 1 as whole steps, from 0 to `steps` - 1."""
    return np.maximum(np.minimum(share * steps, steps - 1), 0).astype(np.int64)


def is_far(camera: Camera) -> bool:
    """Whether so much is in view, and so small, that details would only be noise."""
    across = min(camera.size.real, camera.viewport.w / camera.scale)
    return camera.scale < FAR_SCALE and across > FAR_WIDTH


class Painter:
    """Draws for one frame through a camera."""

    def __init__(self, surface: Surface, camera: Camera, stamp_scale: float) -> None:
        self.surface = surface
        self.camera = camera
        cached.screenfuls = max(1, surface.width * surface.height / (1280 * 720))
        self._origin, self._scale = camera.origin, camera.scale
        step = round(math.log2(stamp_scale) * SIZES_PER_DOUBLING)
        self.scale: float = 2 ** (step / SIZES_PER_DOUBLING)
        """The scale of stamps, in steps, so that a slight zoom finds its stamps already made."""
        self.far = is_far(camera)
        self.window_scale = max(round(camera.viewport.h / 900, 1), 0.6)
        """For things that keep their size at any zoom."""

    def put(self, what: Stamp, at: complex) -> None:
        self.put_on_screen(what, at * self._scale + self._origin)

    def put_on_screen(self, what: Stamp, pixel: complex) -> None:
        corner = pixel + what.corner
        place = round(corner.real), round(corner.imag)
        self.surface.blit(what.image, place, None, pygame.BLEND_PREMULTIPLIED)

    def put_copies(self, what: Stamp, at: Vectors) -> None:
        self.put_all(lambda _: what, at, np.zeros(len(at), int))

    def put_all(self, make: Callable[..., Stamp], at: Vectors, *columns: Ints | Bools) -> None:
        """Puts `make(*row)` at each point, in order, calling it once for each different row."""
        self.put_all_on_screen(make, at * self._scale + self._origin, *columns)

    def put_all_on_screen(
        self, make: Callable[..., Stamp], pixels: Vectors, *columns: Ints | Bools
    ) -> None:
        if not len(pixels):
            return
        sizes = [int(column.max()) + 1 for column in columns]
        keys = np.ravel_multi_index(columns, sizes)
        used = np.bincount(keys).nonzero()[0]
        stamps = list(
            map(make, *(column.tolist() for column in np.unravel_index(used, sizes)), strict=False)
        )
        images, corners = np.empty(used[-1] + 1, object), np.empty(used[-1] + 1, complex)
        images[used], corners[used] = zip(*stamps, strict=True)
        x, y = np.rint(as_xy(pixels + corners[keys])).astype(int).T.tolist()
        blits = zip(images[keys].tolist(), zip(x, y, strict=True), strict=True)
        self.surface.fblits(blits, pygame.BLEND_PREMULTIPLIED)
