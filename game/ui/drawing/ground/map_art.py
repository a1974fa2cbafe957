"""Paints a map's own tiles and images, as Tiled shows them."""

import math
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect, Surface

from game.core.sim.arrays import Ints, Vectors, as_xy
from game.store.arenas.art import Art
from game.store.arenas.layers import MapLayer
from game.store.arenas.tiled.files import beside
from game.store.arenas.tiled.tiles import FLIP_X, FLIP_Y, SWAP_AXES, PlacedTile

LARGEST_KEPT = 160  # pixels; of a larger sprite, only the part in view is scaled
FAINTEST = 32  # the least alpha at which a wall's tile counts as seen
LARGEST_TURNED = 2048
LEAST_REPEATED = 256  # a smaller repeating image is first repeated to this size


class Sprite(NamedTuple):
    image: Surface
    """Tinted, and the right way round."""
    size: complex
    """In the arena's pixels."""
    centres: Vectors
    order: Ints


class MapArt:
    def __init__(self, art: Art, size: complex) -> None:
        self._size = size
        self._pictures: dict[tuple[Path, str], Surface | None] = {}
        self._image_of: dict[PlacedTile, Surface] = {}
        self._scaled = lru_cache(maxsize=2048)(_scaled)
        self.used: list[str] = []
        self.left_out: list[str] = []
        layers = [self._sprites(layer, art.folder) for layer in art.layers]
        sprites = [(depth, sprite) for depth, layer in enumerate(layers) for sprite in layer]
        self.left_out = list(dict.fromkeys(self.left_out))

        walls = [self._image_of.get(tile) for tile in art.wall_tiles]
        self.pictured = art.pictured if all(walls) else frozenset()
        """The obstacles that this art shows, and that need no other drawing."""
        self.traced = art.hidden if sprites else frozenset()
        """The obstacles that it is taken to show: an outline is enough for them."""
        # Some maps mark their walls with a clear tile, or on a layer of no opacity.
        if not all(image.get_bounding_rect(FAINTEST) for image in set(walls) if image):
            self.pictured, self.traced = frozenset(), self.traced | self.pictured

        self._images = [sprite.image for _, sprite in sprites]
        self._which, self._boxes = _in_drawing_order(sprites)

    def paint(self, surface: Surface, pixels: Rect, scale: float) -> None:
        """Paints what falls in `pixels` once the arena is multiplied by `scale`."""
        arena = Rect(0, 0, round(self._size.real * scale), round(self._size.imag * scale))
        seen = arena.clip(pixels)
        low, high = np.divide(seen.topleft, scale), np.divide(seen.bottomright, scale)
        left, top, right, bottom = self._boxes
        rows = ((right > low[0]) & (left < high[0]) & (bottom > low[1]) & (top < high[1])).nonzero()
        # Each edge is rounded by itself, so that neighbours meet without a seam.
        edges = np.floor(self._boxes[:, rows[0]].T * scale + 0.5).astype(int) - 2 * pixels.topleft
        clip = seen.move(-pixels.x, -pixels.y)
        surface.set_clip(clip)
        for which, (x0, y0, x1, y1) in zip(self._which[rows].tolist(), edges.tolist(), strict=True):
            if max(x1 - x0, y1 - y0) > LARGEST_KEPT:
                _paint_part(surface, self._images[which], Rect(x0, y0, x1 - x0, y1 - y0), clip)
            elif x1 > x0 and y1 > y0:
                surface.blit(self._scaled(self._images[which], (x1 - x0, y1 - y0)), (x0, y0))
        surface.set_clip(None)

    def _sprites(self, layer: MapLayer, folder: Path) -> list[Sprite]:
        sprites = [*self._image_sprite(layer, folder), *self._tile_sprites(layer)]
        if sprites:
            self.used.append(f"Art from the {layer}.")
        return sprites

    def _image_sprite(self, layer: MapLayer, folder: Path) -> Iterator[Sprite]:
        own = layer.own
        if not own.image:
            return
        if picture := self._picture(beside(folder, own.image), own.transparentcolor):
            image = _tinted(_repeated(picture, own.repeatx, own.repeaty), layer.tint)
            x = _starts(layer.offset.real, image.width, self._size.real, own.repeatx)
            y = _starts(layer.offset.imag, image.height, self._size.imag, own.repeaty)
            size = complex(*image.size)
            centres = np.add.outer(x, 1j * y).ravel() + size / 2
            yield Sprite(image, size, centres, np.zeros(len(centres), int))

    def _tile_sprites(self, layer: MapLayer) -> Iterator[Sprite]:
        made: dict[object, tuple[Surface, complex] | None] = {}
        for placed in layer.tiles:
            opacity = min(max(placed.owner.opacity, 0), 1) if placed.owner else 1
            key = (id(placed.sheet), placed.gid, placed.size, placed.rotation, opacity)
            if key not in made:
                tile, tint = self._cut(placed, layer), (*layer.tint[:3], layer.tint[3] * opacity)
                made[key] = _turned(_tinted(tile, tint), placed) if tile else None
            if found := made[key]:
                self._image_of[placed] = found[0]
                yield Sprite(*found, placed.centres, placed.order)

    def _cut(self, placed: PlacedTile, layer: MapLayer) -> Surface | None:
        tileset, tile, path = placed.sheet.tileset, placed.tile, placed.picture
        picture = (
            self._picture(path, tile.transparentcolor or tileset.transparentcolor) if path else None
        )
        if picture and tile.image:
            part = Rect(tile.x, tile.y, tile.width or picture.width, tile.height or picture.height)
        elif picture:
            size = np.array([placed.own_size.real, placed.own_size.imag], int)
            pitch = size + tileset.spacing
            columns = (picture.width - tileset.margin + tileset.spacing) // pitch[0]
            row, column = divmod(placed.number, max(columns, 1))
            part = Rect(*(tileset.margin + pitch * (column, min(row, picture.height))), *size)
        if picture and picture.get_rect().contains(part):
            return picture.subsurface(part)
        if picture or not path:
            self.left_out.append(f"As art, those tiles of the {layer} that have no picture.")
        return None

    def _picture(self, path: Path, transparent: str) -> Surface | None:
        if (path, transparent) not in self._pictures:
            self._pictures[path, transparent] = None
            try:
                self._pictures[path, transparent] = _load(path, transparent)
            except (OSError, pygame.error) as error:
                cause = error if path.exists() else "it is missing"
                self.left_out.append(f"The picture {path}: {cause}.")
        return self._pictures[path, transparent]


def _in_drawing_order(sprites: list[tuple[int, Sprite]]) -> tuple[Ints, np.ndarray]:
    """For each thing to draw, its sprite's number, and (4, n): its left, top, right and bottom."""
    if not sprites:
        return np.empty(0, int), np.empty((4, 0))
    which = np.arange(len(sprites)).repeat([len(sprite.centres) for _, sprite in sprites])
    depth = np.array([depth for depth, _ in sprites])[which]
    order = np.lexsort([np.concatenate([sprite.order for _, sprite in sprites]), depth])
    centres = np.concatenate([sprite.centres for _, sprite in sprites])
    half = np.array([sprite.size / 2 for _, sprite in sprites])[which]
    boxes = np.hstack([as_xy(centres - half), as_xy(centres + half)])
    return which[order], boxes[order].T.copy()


def _load(path: Path, transparent: str) -> Surface:
    if not path.is_file():
        raise OSError("it is not a file")
    loaded = pygame.image.load(path)
    picture = Surface(loaded.size, pygame.SRCALPHA)  # `convert_alpha` would need a display
    picture.blit(loaded)
    if transparent:
        keyed = pygame.surfarray.array3d(picture) == tuple(bytes.fromhex(transparent[-6:]))
        pygame.surfarray.pixels_alpha(picture)[keyed.all(axis=2)] = 0
    return picture


def _tinted(image: Surface, tint: tuple[float, ...]) -> Surface:
    if min(tint) < 1:
        image = image.copy()
        image.fill([round(255 * part) for part in tint], None, pygame.BLEND_RGBA_MULT)
    return image


def _turned(image: Surface, placed: PlacedTile) -> tuple[Surface, complex]:
    """The tile's picture the right way round, and the size of the upright box that it fills."""
    size = np.abs([placed.size.real, placed.size.imag])
    if placed.gid & SWAP_AXES:
        image, size = (
            pygame.transform.flip(pygame.transform.rotate(image, 90), False, True),
            size[::-1],
        )
    image = pygame.transform.flip(image, bool(placed.gid & FLIP_X), bool(placed.gid & FLIP_Y))
    if not placed.rotation:
        return image, complex(*size)
    width, height = np.ceil(size * min(1, LARGEST_TURNED / size.max())).astype(int).tolist()
    image = pygame.transform.rotate(_scaled(image, (width, height)), -placed.rotation)
    return image, complex(*image.size) * size.max() / max(width, height)


def _repeated(image: Surface, across: bool, down: bool) -> Surface:
    if not (across or down):
        return image
    columns = math.ceil(LEAST_REPEATED / image.width) if across else 1
    rows = math.ceil(LEAST_REPEATED / image.height) if down else 1
    whole = Surface((columns * image.width, rows * image.height), pygame.SRCALPHA)
    whole.fblits(
        [(image, (x * image.width, y * image.height)) for x, y in np.ndindex(columns, rows)]
    )
    return whole


def _starts(first: float, step: int, end: float, repeats: bool) -> np.ndarray:
    return np.arange(first % step - step, end, step) if repeats else np.array([first])


def _scaled(image: Surface, size: tuple[int, int]) -> Surface:
    """Enlarged pixels stay square, since most tiles are pixel art."""
    shrinks = size[0] < image.width
    return (pygame.transform.smoothscale if shrinks else pygame.transform.scale)(image, size)


def _paint_part(surface: Surface, image: Surface, place: Rect, clip: Rect) -> None:
    """Scales only those of the image's pixels that fall in the clip."""
    if not (seen := place.clip(clip)):
        return
    zoom = np.divide(place.size, image.size)
    low = np.floor(np.subtract(seen.topleft, place.topleft) / zoom)
    high = np.minimum(np.ceil(np.subtract(seen.bottomright, place.topleft) / zoom), image.size)
    first, last = np.rint(low * zoom), np.rint(high * zoom)
    width, height = (last - first).astype(int).tolist()
    part = image.subsurface(Rect(*low, *(high - low)))
    surface.blit(_scaled(part, (width, height)), (first + place.topleft).tolist())
