"""Paints the ground into tiles, and keeps those that are in view."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pygame
from pygame import FRect, Rect, Surface

from game.core.sim.state.world import World
from game.core.sim.terrain.arena import Arena, Obstacle
from game.core.sim.terrain.terrain import Terrain
from game.store.arenas.art import art_of
from game.ui.drawing.art import svg
from game.ui.drawing.art.palette import BEYOND
from game.ui.drawing.art.stamps import Stamp, cached, stamp
from game.ui.drawing.camera import Camera, xy
from game.ui.drawing.ground import scenery
from game.ui.drawing.ground.land import Land
from game.ui.drawing.ground.map_art import MapArt
from game.ui.drawing.ground.pieces import Piece
from game.ui.graphics.sprites import rasterise

TILE = 256  # pixels
SPARE = 32  # pixels painted beyond the view, so that a shake finds them ready
TILES_A_FRAME = 2
"""After a zoom or a jump, a stretched sketch stands in for tiles that are yet to be painted."""
SKETCH_PIXELS = 900
OBSTACLES_SHOW_FROM = 0.15  # below this scale they are plain outlines
LARGEST_STAMP = 400  # pixels; a larger piece is drawn afresh in each tile

Place = tuple[int, int]
_NONE: frozenset[Obstacle] = frozenset()


class Light(NamedTuple):
    """A colour to multiply by, and then one to add."""

    tint: tuple[int, ...]
    glare: tuple[int, ...]

    def on(self, surface: Surface) -> Surface:
        lit = surface.copy()
        lit.fill(self.tint, None, pygame.BLEND_RGB_MULT)
        if any(self.glare):
            lit.fill(self.glare, None, pygame.BLEND_RGB_ADD)
        return lit


class Ground:
    def __init__(self) -> None:
        self._painting: _Painting | None = None
        self._scale = 0.0
        self._tiles: dict[Place, Surface] = {}
        self._lit: dict[tuple[Surface, Light], Surface] = {}
        self._stale: set[Place] = set()
        self._sketch = Surface((1, 1))
        self._sketch_scale = 1.0

    def draw(self, surface: Surface, camera: Camera, world: World, light: Light) -> None:
        """Fills the surface's clipping area."""
        painting, new_arena = self._take_up(world)
        origin, view = xy(camera.origin), surface.get_clip()
        land = Rect([side * camera.scale for side in painting.extent]).move(origin).clip(view)
        seen = land.move(xy(-camera.origin))
        if camera.scale != self._scale:
            self._scale, self._tiles, self._stale = camera.scale, {}, set()
        near = _places(seen.inflate(3 * TILE, 3 * TILE))
        self._tiles = {place: self._tiles[place] for place in near if place in self._tiles}
        ready = _places(seen.inflate(2 * SPARE, 2 * SPARE))
        due = [place for place in ready if place not in self._tiles or place in self._stale]
        due.sort(key=lambda place: math.dist(_rect(place).center, seen.center))
        for place in due if new_arena else due[:TILES_A_FRAME]:
            self._keep(place, painting.paint(_rect(place), self._scale))

        beyond = Surface((1, 1))
        beyond.fill(BEYOND)
        for margin in _around(land, view):
            surface.fill(light.on(beyond).get_at((0, 0)), margin)
        surface.set_clip(land)
        before, self._lit = {key: lit for key, lit in self._lit.items() if key[1] == light}, {}
        for place in _places(seen):
            if tile := self._tiles.get(place):
                lit = self._lit[tile, light] = before.get((tile, light)) or light.on(tile)
            else:
                lit = light.on(self._sketched(place))
            surface.blit(lit, _rect(place).move(origin))
        surface.set_clip(view)

    def _take_up(self, world: World) -> tuple[_Painting, bool]:
        """The painting of the world's arena, and whether it is another arena, not just an edit."""
        painting, arena, road_width = self._painting, world.arena, world.rules.match.road_width
        if painting is None or (painting.arena is not arena and not painting.is_of(arena)):
            self._painting, self._tiles = _Painting(world.terrain, road_width), {}
            self._sketch_scale = SKETCH_PIXELS / max(arena.width, arena.height)
            whole = Rect(
                0, 0, arena.width * self._sketch_scale + 2, arena.height * self._sketch_scale + 2
            )
            self._sketch = pygame.transform.scale(self._painting.land.thumbnail(), whole.size)
            self._painting.paint_art(self._sketch, whole, self._sketch_scale)
            return self._painting, True
        if painting.road_width != road_width:
            painting = self._painting = _Painting(world.terrain, road_width)
            self._stale = set(self._tiles)
        elif painting.arena is not arena:
            for obstacle in set(painting.arena.obstacles) ^ set(arena.obstacles):
                touched = Rect([side * self._scale for side in _surroundings(obstacle)])
                self._stale |= {place for place in self._tiles if touched.colliderect(_rect(place))}
            painting.rebuild(world.terrain)
        return painting, False

    def _keep(self, place: Place, tile: Surface) -> None:
        self._tiles[place] = tile
        self._stale.discard(place)
        spot = self._on_sketch(place)
        self._sketch.blit(pygame.transform.scale(tile, spot.size), spot)

    def _sketched(self, place: Place) -> Surface:
        spot = self._on_sketch(place)
        part = Surface(spot.size)
        part.fill(BEYOND)
        part.blit(self._sketch, (0, 0), spot)
        return pygame.transform.scale(part, (TILE, TILE))

    def _on_sketch(self, place: Place) -> Rect:
        ratio = self._sketch_scale / self._scale
        return Rect([math.ceil(side * ratio) for side in _rect(place)])


class _Painting:
    """An arena's picture, of which any part can be painted at any scale."""

    def __init__(self, terrain: Terrain, road_width: float) -> None:
        self.road_width = road_width
        self._within = FRect(0, 0, terrain.arena.width, terrain.arena.height)
        self.extent = self._within.inflate(2 * scenery.WILDS, 2 * scenery.WILDS)
        self.land = Land(terrain, road_width)
        self._landmarks = scenery.landmarks(terrain)
        self._landmark_boxes = [_box(piece) for piece in self._landmarks]
        self._source = art_of(terrain.arena)
        self._art = MapArt(self._source, complex(*self._within.size)) if self._source else None
        self.rebuild(terrain)

    def is_of(self, arena: Arena) -> bool:
        """Whether it is the same map, but for any wall edits."""
        same_shapes = replace(self.arena, obstacles=arena.obstacles) == arena
        return same_shapes and art_of(arena) is self._source

    def rebuild(self, terrain: Terrain) -> None:
        self.arena = terrain.arena
        pictured, traced = (self._art.pictured, self._art.traced) if self._art else (_NONE, _NONE)
        obstacles = self.arena.obstacles
        self._built = [each for each in obstacles if each not in pictured and each not in traced]
        self._built_boxes = [_surroundings(each) for each in self._built]
        self._flat = [scenery.traced(each) for each in obstacles if each in traced]
        self._flat += [scenery.cleared(each) for each in pictured.difference(obstacles)]
        self._flat_boxes = [_box(piece) for piece in self._flat]

    def paint_art(self, surface: Surface, pixels: Rect, scale: float) -> None:
        if self._art:
            self._art.paint(surface, pixels, scale)

    def paint(self, pixels: Rect, scale: float) -> Surface:
        area = FRect([side / scale for side in pixels])
        tile = self.land.paint(pixels, scale)
        for plant in self.land.plants(area, scale):
            _paint_piece(tile, pixels, plant, scale)
        self.paint_art(tile, pixels, scale)
        pieces = [self._flat[each] for each in area.collidelistall(self._flat_boxes)]
        pieces += [self._landmarks[each] for each in area.collidelistall(self._landmark_boxes)]
        obstacles = [self._built[each] for each in area.collidelistall(self._built_boxes)]
        if scale < OBSTACLES_SHOW_FROM:
            tile.blit(rasterise("".join(map(scenery.plain, obstacles)), pixels, scale))
        else:
            standing = (piece for each in obstacles for piece in scenery.pieces_of(each))
            pieces += [piece for piece in standing if area.colliderect(_box(piece))]
        for piece in sorted(pieces, key=lambda piece: piece.depth):
            _paint_piece(tile, pixels, piece, scale)
        if not self._within.contains(area):
            self._darken_wilds(tile, area)
        return tile

    def _darken_wilds(self, tile: Surface, area: FRect) -> None:
        x, y = np.linspace(area.topleft, area.bottomright, 33).T
        across, down = x - x.clip(0, self._within.w), y - y.clip(0, self._within.h)
        distance = np.hypot(across[:, None], down)
        veil = Surface(distance.shape, pygame.SRCALPHA)
        veil.fill(BEYOND)
        depth = np.interp(distance, (0, 40, scenery.WILDS - 15), (0, 110, 255))
        pygame.surfarray.pixels_alpha(veil)[:] = depth
        tile.blit(pygame.transform.smoothscale(veil, tile.size))


def _paint_piece(tile: Surface, pixels: Rect, piece: Piece, scale: float) -> None:
    if 2 * max(piece.reach.real, piece.reach.imag) * scale > LARGEST_STAMP:
        part = Rect([side * scale for side in _box(piece)]).inflate(4, 4).clip(pixels)
        if part:
            drawn = rasterise(svg.placed(piece.markup, piece.at), part, scale)
            tile.blit(drawn, part.move(-pixels.x, -pixels.y))
        return
    image, corner = _stamp_of(piece.markup, piece.reach, scale, piece.middle)
    x, y = np.rint([piece.at.real * scale, piece.at.imag * scale])
    place = x + corner.real - pixels.x, y + corner.imag - pixels.y
    tile.blit(image, place, None, pygame.BLEND_PREMULTIPLIED)


@cached
def _stamp_of(markup: str, reach: complex, scale: float, middle: complex) -> Stamp:
    return stamp(markup, reach, scale, middle)


def _box(piece: Piece) -> FRect:
    corner, size = piece.at + piece.middle - piece.reach, 2 * piece.reach
    return FRect(corner.real, corner.imag, size.real, size.imag).inflate(4, 4)


def _surroundings(obstacle: Obstacle) -> FRect:
    x, y = zip(*obstacle.outline, strict=True)
    box = FRect(min(x), min(y), max(x) - min(x), max(y) - min(y))
    return box.inflate(2 * scenery.OVERHANG, 2 * scenery.OVERHANG)


def _rect(place: Place) -> Rect:
    return Rect(place[0] * TILE - 2 * SPARE, place[1] * TILE - 2 * SPARE, TILE, TILE)


def _places(pixels: Rect) -> list[Place]:
    pixels = pixels.move(2 * SPARE, 2 * SPARE)
    columns = range(pixels.left // TILE, math.ceil(pixels.right / TILE))
    rows = range(pixels.top // TILE, math.ceil(pixels.bottom / TILE))
    return [(column, row) for column in columns for row in rows]


def _around(land: Rect, view: Rect) -> list[Rect]:
    """The parts of the view that are off the land."""
    return [
        Rect(view.x, view.y, view.w, land.top - view.top),
        Rect(view.x, land.bottom, view.w, view.bottom - land.bottom),
        Rect(view.x, land.y, land.left - view.left, land.h),
        Rect(land.right, land.y, view.right - land.right, land.h),
    ]
