"""The flat ground of an arena: zones with soft edges, worn roads, and what grows there."""

from typing import NamedTuple

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray
from pygame import FRect, Rect, Surface
from shapely.geometry.base import BaseGeometry

from game.core.rules.kinds import BODIES
from game.core.sim.arrays import Ints, Vectors, as_xy, from_xy
from game.core.sim.terrain.arena import ZONES
from game.core.sim.terrain.terrain import Terrain, stretches
from game.ui.drawing.art import svg
from game.ui.drawing.ground.pieces import FLAT, Piece, area_of, prop
from game.ui.graphics.sprites import rasterise

GRASS = {"forest": "#5e8258", "field": "#8ba669", "village": "#a6b17b"}
EARTH, EARTH_EDGE, EARTH_LIGHT = "#bfaa80", "#7f7a52", "#d0bf98"
PLANTS = {
    "forest": ["tuft"] * 4 + ["fern"] * 4 + ["toadstools", "blades"],
    "field": ["tuft"] * 4 + ["blades"] * 3 + ["daisies", "buttercups", "buttercups"],
    "village": ["tuft"] * 5 + ["blades"] * 3 + ["daisies", "pebbles"],
}
GROUND_PER_PLANT, GROUND_PER_PATCH = 2400, 15000
MOST_SCATTERED = 40000
PATCHES_SHOW_FROM, PLANTS_SHOW_FROM = 0.15, 0.35  # the least scales
PLOT = 58.0  # the room that a vegetable plot needs about its middle
LARGE = BODIES.index("large")


class Layer(NamedTuple):
    shape: BaseGeometry
    colour: str
    opacity: float = 1.0
    width: float = 0.0
    """Of its line; 0 fills it."""

    def markup(self, shape: BaseGeometry) -> str:
        if self.width:
            return svg.stroke(svg.trace(shape), self.colour, self.width, self.opacity)
        return svg.fill(svg.trace(shape), self.colour, self.opacity)


class Land:
    def __init__(self, terrain: Terrain, road_width: float) -> None:
        self._terrain, arena = terrain, terrain.arena
        self._step = max(10.0, (arena.width * arena.height) ** 0.5 / 200)
        rng = np.random.default_rng(0)
        roads = shapely.MultiLineString(list(dict.fromkeys(road.points for road in arena.roads)))
        # Widening each stretch by itself keeps overlapping roads cheap.
        paving = shapely.buffer(stretches(arena.roads), road_width / 2 - 2, quad_segs=4)
        worn = shapely.union_all([*paving, *self._footpaths()])
        worn = worn.buffer(16, 3).buffer(-16, 3)
        self._zones = self._zone_layers()
        self._ways = self._way_layers(roads, worn, road_width)
        self._patches = self._scatter(rng, GROUND_PER_PATCH)
        self._patch_markup = [_patch(rng, light=bool(shape % 2)) for shape in range(12)]

        at = self._scatter(rng, GROUND_PER_PLANT)
        lot = rng.integers(10, size=len(at))
        names = np.array([PLANTS[zone] for zone in ZONES])[terrain.zone[terrain.cells_at(at)], lot]
        names = np.where(shapely.contains_xy(worn, at.real, at.imag), "pebbles", names)
        sown = (names != "pebbles") | (lot % 3 == 0)
        plots = self._plots(worn, rng)
        self._plants = np.concatenate([at[sown], plots])
        self._species = [
            *names[sown].tolist(),
            *np.resize(["cabbages", "barley"], len(plots)).tolist(),
        ]

    def paint(self, pixels: Rect, scale: float) -> Surface:
        """It is drawn at half size and enlarged, which is quick and softens every edge."""
        area = FRect([side / scale for side in pixels]).inflate(16 + 8 / scale, 16 + 8 / scale)
        markup = _clipped(self._zones, area)
        if scale > PATCHES_SHOW_FROM:
            for place in _within(self._patches, area.inflate(200, 120)):
                patch = self._patch_markup[place % len(self._patch_markup)]
                markup += svg.placed(patch, self._patches[place])
        markup += _clipped(self._ways, area)
        # Enlarging blends between pixels, so one more makes neighbouring tiles meet exactly.
        small = Surface((pixels.w // 2 + 1, pixels.h // 2 + 1))
        small.fill(GRASS["field"])
        small.blit(rasterise(markup, Rect((pixels.x // 2, pixels.y // 2), small.size), scale / 2))
        return pygame.transform.smoothscale(small, pixels.size)

    def thumbnail(self) -> Surface:
        """One pixel for each cell of the terrain."""
        colours = np.array([pygame.Color(GRASS[zone])[:3] for zone in ZONES])[self._terrain.zone]
        colours[self._terrain.on_road] = pygame.Color(EARTH)[:3]
        small = Surface(self._terrain.shape[::-1])
        pygame.surfarray.blit_array(small, colours.reshape(*self._terrain.shape, 3).swapaxes(0, 1))
        return small

    def plants(self, area: FRect, scale: float) -> list[Piece]:
        if scale < PLANTS_SHOW_FROM:
            return []
        return [
            prop(self._species[place])._replace(at=complex(self._plants[place]), depth=FLAT)
            for place in _within(self._plants, area.inflate(92, 64))
        ]

    def _zone_layers(self) -> list[Layer]:
        """Each zone has a fringe of half its colour, so that the border is soft but plain."""
        arena = self._terrain.arena
        edge = shapely.box(0, 0, arena.width, arena.height)
        beyond = edge.buffer(60, 1) - edge.buffer(-1)
        layers = []
        for zone in arena.zones:
            area = area_of(zone.outline)
            area |= area.buffer(40, 1) & beyond  # it must not fray where it meets the arena's edge
            colour = GRASS[zone.name]
            layers.append(Layer(self._roughened(area.buffer(14, 2), 10, phase=2), colour, 0.45))
            layers.append(Layer(self._roughened(area.buffer(-4, 2), 9), colour))
        return [*layers, Layer(edge.buffer(400, 1) - edge.buffer(4, 1), "#27473a")]

    def _footpaths(self) -> list[BaseGeometry]:
        """Yards, and a lane from each road's end to the gate. They are only for show."""
        terrain, arena = self._terrain, self._terrain.arena
        paths = [_yard(complex(*home), 32) for home in arena.homes]
        if arena.gate:
            gate = as_xy(terrain.nearest_free(from_xy([arena.gate]), LARGE))[0]
            paths.append(_yard(complex(*gate), 100))
            for end in dict.fromkeys(road.points[-1] for road in arena.roads):
                lane = terrain.navigators[LARGE].path(end, gate)
                if lane is not None and len(lane) > 1:
                    paths.append(shapely.LineString(lane).buffer(14, 2))
        return paths

    def _way_layers(
        self, roads: shapely.MultiLineString, worn: BaseGeometry, width: float
    ) -> list[Layer]:
        dens = shapely.union_all([_yard(lair, 105) for lair in self._terrain.lairs])
        ruts = [line.offset_curve(side * width / 6) for line in roads.geoms for side in (-1, 1)]
        return [
            Layer(self._roughened(worn.buffer(5, 2), 4, phase=1), EARTH_EDGE, 0.35),
            Layer(self._roughened(worn, 3), EARTH),
            Layer(self._roughened(worn.buffer(-12, 2), 5, phase=3), EARTH_LIGHT, 0.55),
            Layer(self._roughened(shapely.GeometryCollection(ruts), 2), "#8a6f48", 0.22, 2.5),
            Layer(self._roughened(dens, 9), "#3c3034", 0.33),
        ]

    def _plots(self, worn: BaseGeometry, rng: np.random.Generator) -> Vectors:
        """Open places in the village, well apart, and about one for every two homes."""
        terrain, arena = self._terrain, self._terrain.arena
        village = terrain.centres[terrain.zone == ZONES.index("village")]
        tried = rng.permutation(village)[:300]
        inside = shapely.box(PLOT, PLOT, arena.width - PLOT, arena.height - PLOT)
        taken = shapely.STRtree(
            [worn, *(shapely.Polygon(each.outline) for each in arena.obstacles)]
        )
        points = shapely.points(as_xy(tried))
        free = np.asarray(shapely.contains(inside, points))
        free[taken.query(points, "dwithin", PLOT)[0]] = False
        plots: list[complex] = []
        for at in tried[free].tolist():
            if len(plots) < len(arena.homes) // 2 and all(abs(at - plot) > 110 for plot in plots):
                plots.append(at)
        return np.array(plots, complex)

    def _roughened(self, shape: BaseGeometry, depth: float, phase: float = 0) -> BaseGeometry:
        def wander(points: NDArray[np.float64]) -> NDArray[np.float64]:
            x, y = points[:, :1], points[:, 1:]
            turn = np.array([0, 1.7])  # so that x and y wander apart
            slow, quick = x / 31 + y / 23 + phase + turn, x / 11 - y / 13 + 2 * phase - turn
            moved: NDArray[np.float64] = points + depth * (0.6 * np.sin(slow) + 0.4 * np.sin(quick))
            return moved

        return shapely.transform(shape.segmentize(self._step), wander)

    def _scatter(self, rng: np.random.Generator, ground_each: float) -> Vectors:
        arena = self._terrain.arena
        count = min(round(arena.width * arena.height / ground_each), MOST_SCATTERED)
        return from_xy(rng.random((count, 2)) * (arena.width, arena.height))


def _within(points: Vectors, area: FRect) -> Ints:
    across = (points.real > area.left) & (points.real < area.right)
    return (across & (points.imag > area.top) & (points.imag < area.bottom)).nonzero()[0]


def _clipped(layers: list[Layer], area: FRect) -> str:
    shapes = np.array([layer.shape for layer in layers], object)
    seen = shapely.clip_by_rect(shapes, area.left, area.top, area.right, area.bottom)
    return "".join(
        layers[place].markup(seen[place]) for place in (~shapely.is_empty(seen)).nonzero()[0]
    )


def _yard(centre: complex, radius: float) -> BaseGeometry:
    ring = np.array(svg.arc(radius, 0, 2 * np.pi)[:-1])
    return shapely.Polygon(as_xy(centre + ring.real + 0.72j * ring.imag))


def _patch(rng: np.random.Generator, light: bool) -> str:
    """A blot of lusher or drier grass."""
    turns = np.linspace(0, 2 * np.pi, 30, endpoint=False)
    lobes = 1 + sum(0.5 / n * np.sin(n * turns + rng.uniform(0, 7)) for n in (3, 4, 7))
    outline = rng.uniform(28, 68) * lobes * (np.cos(turns) + 0.55j * np.sin(turns))
    return svg.fill(svg.polygon(outline), "#f4f4b0" if light else "#1e4430", 0.075)
