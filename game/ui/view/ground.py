"""Paints the land and all that stands on it into tiles, and keeps those that are in view."""

import math
from dataclasses import replace

import numpy as np
import pygame
import shapely
from pygame import Rect, Surface

from game.core.sim.arena import Arena, Obstacle
from game.core.sim.arrays import from_xy
from game.core.sim.tables import BODIES
from game.core.sim.world import World
from game.ui.camera import Camera
from game.ui.sprites import artwork, rasterise
from game.ui.view import scenery, svg
from game.ui.view.land import Bounds, Land
from game.ui.view.palette import BEYOND
from game.ui.view.scenery import OVERHANG, Piece

TILE = 192  # pixels
TILES_A_FRAME = 2
"""After a zoom, a stretched copy of the last picture stands in for tiles not yet painted."""
DETAIL_FROM = 0.18  # the least scale at which obstacles are more than outlines
SKETCH_PIXELS = 1024

Place = tuple[int, int]


class Ground:
    def __init__(self) -> None:
        self._arena: Arena | None = None
        self._road_width = 0.0
        self._scale = 0.0
        self._tiles: dict[Place, Surface] = {}
        self._stale: set[Place] = set()

    def draw(self, surface: Surface, camera: Camera, world: World) -> None:
        fresh = self._follow(world)
        origin, size = camera.origin, camera.size * camera.scale
        land = Rect(origin.real, origin.imag, math.ceil(size.real), math.ceil(size.imag))
        view = surface.get_clip()
        for margin in _around(land, view):
            surface.fill(BEYOND, margin)
        seen = land.clip(view).move(-land.x, -land.y)
        wanted = _places(seen)
        if camera.scale != self._scale:
            self._scale, self._tiles = camera.scale, {}
        missing = [place for place in wanted if place not in self._tiles or place in self._stale]
        missing.sort(key=lambda place: math.dist(_rect(place).center, seen.center))
        for place in missing if fresh else missing[:TILES_A_FRAME]:
            self._paint(place)
        kept = _places(seen.inflate(2 * TILE, 2 * TILE))
        self._tiles = {place: self._tiles[place] for place in kept if place in self._tiles}

        surface.set_clip(land.clip(view))
        if any(place not in self._tiles for place in wanted):
            self._stand_in(surface, seen, land)
        tiles = self._tiles.items()
        surface.fblits([(tile, _rect(place).move(land.topleft).topleft) for place, tile in tiles])
        surface.set_clip(view)

    def _follow(self, world: World) -> bool:
        """Takes up the world's arena. True if it is another one, and not just edited."""
        arena, before, road_width = world.arena, self._arena, world.rules.match.road_width
        if arena is before and road_width == self._road_width:
            return False
        self._arena = arena
        self._bounds = np.array([_bounds_of(each) for each in arena.obstacles]).reshape(-1, 4)
        fresh = before is None or replace(before, obstacles=arena.obstacles) != arena
        if fresh or road_width != self._road_width:
            self._road_width = road_width
            self._land = Land(arena, road_width, _lanes(world))
            self._props = _props(arena)
            self._stale = set(self._tiles)
        if before is None or fresh:
            self._tiles = {}
            self._sketch_scale = SKETCH_PIXELS / max(arena.width, arena.height)
            size = np.ceil(np.multiply((arena.width, arena.height), self._sketch_scale))
            self._sketch = Surface(size.astype(int).tolist())
            self._sketch.fill("#8fa968")
            return True
        for obstacle in set(before.obstacles) ^ set(arena.obstacles):
            left, top, right, bottom = (side * self._scale for side in _bounds_of(obstacle))
            touched = Rect(left, top, right - left, bottom - top)
            self._stale |= {place for place in self._tiles if touched.colliderect(_rect(place))}
        return False

    def _paint(self, place: Place) -> None:
        assert self._arena is not None
        scale, pixels = self._scale, _rect(place)
        left, top, right, bottom = bounds = (
            pixels.left / scale,
            pixels.top / scale,
            pixels.right / scale,
            pixels.bottom / scale,
        )
        near = (self._bounds[:, :2] < (right, bottom)) & (self._bounds[:, 2:] > (left, top))
        obstacles = [self._arena.obstacles[each] for each in near.all(1).nonzero()[0]]
        markup, pieces = self._land.markup(bounds, scale), self._props
        if scale < DETAIL_FROM:
            markup += "".join(map(scenery.plain, obstacles))
        else:
            pieces = pieces + [piece for each in obstacles for piece in scenery.pieces_of(each)]
        middle, half = complex(left + right, top + bottom) / 2, TILE / scale / 2
        pieces = [
            piece
            for piece in pieces
            if abs(piece.at.real - middle.real) < half + piece.reach.real
            and abs(piece.at.imag - middle.imag) < half + piece.reach.imag
        ]
        markup += "".join(piece.markup for piece in sorted(pieces, key=lambda piece: piece.depth))
        tile = self._tiles[place] = Surface(pixels.size)
        tile.blit(rasterise(markup, pixels, scale))
        self._stale.discard(place)
        spot = self._on_sketch(pixels)
        self._sketch.blit(pygame.transform.smoothscale(tile, spot.size), spot)

    def _on_sketch(self, pixels: Rect) -> Rect:
        ratio = self._sketch_scale / self._scale
        left, top = round(pixels.x * ratio), round(pixels.y * ratio)
        return Rect(
            left, top, round(pixels.right * ratio) - left, round(pixels.bottom * ratio) - top
        )

    def _stand_in(self, surface: Surface, seen: Rect, land: Rect) -> None:
        part = self._sketch.subsurface(self._on_sketch(seen).clip(self._sketch.get_rect()))
        surface.blit(pygame.transform.scale(part, seen.size), seen.move(land.topleft))


def _rect(place: Place) -> Rect:
    return Rect(place[0] * TILE, place[1] * TILE, TILE, TILE)


def _places(pixels: Rect) -> list[Place]:
    columns = range(pixels.left // TILE, math.ceil(pixels.right / TILE))
    rows = range(pixels.top // TILE, math.ceil(pixels.bottom / TILE))
    return [(column, row) for column in columns for row in rows]


def _around(land: Rect, view: Rect) -> list[Rect]:
    """The parts of the view that are off the land."""
    land = land.clip(view)
    return [
        Rect(view.x, view.y, view.w, land.top - view.top),
        Rect(view.x, land.bottom, view.w, view.bottom - land.bottom),
        Rect(view.x, land.y, land.left - view.left, land.h),
        Rect(land.right, land.y, view.right - land.right, land.h),
    ]


def _bounds_of(obstacle: Obstacle) -> Bounds:
    x, y = zip(*obstacle.outline, strict=True)
    return min(x) - OVERHANG, min(y) - OVERHANG, max(x) + OVERHANG, max(y) + OVERHANG


def _lanes(world: World) -> list[np.ndarray]:
    """A way from the end of each road to the gate, round whatever stands between."""
    arena, navigator = world.arena, world.terrain.navigators[BODIES.index("large")]
    if arena.gate is None:
        return []
    gate = navigator.nearest_free(np.array([arena.gate]))[0]
    paths = [navigator.path(road.points[-1], gate) for road in arena.roads]
    return [from_xy(path) for path in paths if path is not None and len(path) > 1]


def _props(arena: Arena) -> list[Piece]:
    """Lairs, what is left when the gate falls, and trees that lean in from beyond the edge."""
    pieces = [
        piece for lair in arena.lairs for piece in scenery.prop("lair", complex(*lair), 1, 56)
    ]
    if arena.gate:
        gate = complex(*arena.gate)
        pieces += scenery.prop("gate", gate)
        ruin = artwork("gate").moving({"doors": "scale(0.001)"}).markup
        pieces[-1] = pieces[-1]._replace(markup=svg.placed(ruin, gate), depth=math.inf)
    rng = np.random.default_rng(0)
    gap = max(46, (arena.width + arena.height) / 300)
    across, down = np.arange(0, arena.width, gap), np.arange(0, arena.height, gap) * 1j
    fringe = np.concatenate(
        [across + 6j, across + (arena.height + 44) * 1j, down + arena.width + 8]
    )
    fringe += from_xy(rng.uniform(-9, 9, (len(fringe), 2)))
    inside = np.clip(fringe.real, 2, arena.width - 2), np.clip(fringe.imag, 2, arena.height - 2)
    chance = np.full(len(fringe), 0.45)
    for zone in arena.zones:
        within = shapely.contains_xy(shapely.Polygon(zone.outline), *inside)
        chance[within] = {"forest": 1, "field": 0.45, "village": 0.2}[zone.name]
    for obstacle in arena.obstacles:
        if obstacle.look == "castle":
            chance[shapely.contains_xy(shapely.Polygon(obstacle.outline).buffer(30), *inside)] = 0
    for at in fringe[rng.random(len(fringe)) < chance].tolist():
        pieces += scenery.tree(at, rng.uniform(0.85, 1.1), rng.random())
    return pieces
