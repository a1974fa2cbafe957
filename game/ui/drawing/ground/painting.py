"""An arena's picture: its land, its map's own art, and the scenery on top."""

from dataclasses import replace

import numpy as np
import pygame
from pygame import FRect, Rect, Surface

from game.core.sim.terrain.arena import Arena, Obstacle
from game.core.sim.terrain.terrain import Terrain
from game.store.arenas.art import art_of
from game.ui.drawing.art import svg
from game.ui.drawing.art.palette import BEYOND
from game.ui.drawing.art.stamps import cached, stamp
from game.ui.drawing.ground import scenery
from game.ui.drawing.ground.land import Land
from game.ui.drawing.ground.map_art import MapArt
from game.ui.drawing.ground.pieces import Piece
from game.ui.graphics.sprites import rasterise

OBSTACLES_SHOW_FROM = 0.15  # below this scale they are plain outlines
LARGEST_STAMP = 400  # pixels; a larger piece is drawn afresh in each tile
_NONE: frozenset[Obstacle] = frozenset()
_stamp_of = cached(stamp)


class Painting:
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
        self._built_boxes = [surroundings(each) for each in self._built]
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


def _box(piece: Piece) -> FRect:
    corner, size = piece.at + piece.middle - piece.reach, 2 * piece.reach
    return FRect(corner.real, corner.imag, size.real, size.imag).inflate(4, 4)


def surroundings(obstacle: Obstacle) -> FRect:
    x, y = zip(*obstacle.outline, strict=True)
    box = FRect(min(x), min(y), max(x) - min(x), max(y) - min(y))
    return box.inflate(2 * scenery.OVERHANG, 2 * scenery.OVERHANG)
