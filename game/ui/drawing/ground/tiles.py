"""Paints the ground into tiles, and keeps those that are in view."""

import math
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.core.sim.state.world import World
from game.ui.drawing.art.palette import BEYOND
from game.ui.drawing.camera import Camera, xy
from game.ui.drawing.ground.painting import Painting, surroundings

TILE = 256  # pixels
SPARE = 32  # pixels painted beyond the view, so that a shake finds them ready
TILES_A_FRAME = 2
"""After a zoom or a jump, a stretched sketch stands in for tiles that are yet to be painted."""
SKETCH_PIXELS = 900
Place = tuple[int, int]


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
        self._painting: Painting | None = None
        self._scale = 0.0
        self._tiles: dict[Place, Surface] = {}
        self._lit: dict[tuple[Surface, Light], Surface] = {}
        self._stale: set[Place] = set()
        self._sketch = Surface((1, 1))
        self._sketch_scale = 1.0

    def draw(self, surface: Surface, camera: Camera, world: World, light: Light) -> None:
        """Fills the surface's clipping area."""
        painting, new_arena = self._painting_of(world)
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

    def _painting_of(self, world: World) -> tuple[Painting, bool]:
        """The painting of the world's arena, and whether it is another arena, not just an edit."""
        painting, arena, road_width = self._painting, world.arena, world.rules.match.road_width
        if painting is None or (painting.arena is not arena and not painting.is_of(arena)):
            self._painting, self._tiles = Painting(world.terrain, road_width), {}
            self._sketch_scale = SKETCH_PIXELS / max(arena.width, arena.height)
            whole = Rect(
                0, 0, arena.width * self._sketch_scale + 2, arena.height * self._sketch_scale + 2
            )
            self._sketch = pygame.transform.scale(self._painting.land.thumbnail(), whole.size)
            self._painting.paint_art(self._sketch, whole, self._sketch_scale)
            return self._painting, True
        if painting.road_width != road_width:
            painting = self._painting = Painting(world.terrain, road_width)
            self._stale = set(self._tiles)
        elif painting.arena is not arena:
            for obstacle in set(painting.arena.obstacles) ^ set(arena.obstacles):
                touched = Rect([side * self._scale for side in surroundings(obstacle)])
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
