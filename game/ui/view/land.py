"""The flat ground of an arena: zones with soft edges, worn roads, and what grows there."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.core.sim.arena import ZONES, Arena
from game.core.sim.arrays import Vectors, as_xy, from_xy
from game.ui.sprites import artwork
from game.ui.view import svg

Bounds = tuple[float, float, float, float]

GRASS = {"forest": "#5e8258", "field": "#8fa968", "village": "#a5b078"}
EARTH, EARTH_EDGE, EARTH_LIGHT = "#c2ab7e", "#8c8556", "#d3c096"
PLANTS = {
    "forest": ["tuft"] * 4 + ["fern"] * 4 + ["toadstools", "blades"],
    "field": ["tuft"] * 4 + ["blades"] * 3 + ["daisies", "buttercups", "buttercups"],
    "village": ["tuft"] * 5 + ["blades"] * 3 + ["daisies", "pebbles"],
}
GROUND_PER_PLANT, GROUND_PER_PATCH = 2700, 15000
MOST_SCATTERED = 40000
PLANTS_SHOW_FROM = 0.3  # the least scale


class Layer(NamedTuple):
    shape: BaseGeometry
    colour: str
    opacity: float = 1.0
    width: float = 0.0
    """Of its line; 0 fills it."""


class Land:
    def __init__(self, arena: Arena, road_width: float, lanes: list[Vectors]) -> None:
        """`lanes` are footpaths, which are only for show."""
        self._size = complex(arena.width, arena.height)
        self._step = max(10.0, (arena.width * arena.height) ** 0.5 / 200)
        rng = np.random.default_rng(0)
        self._zones = self._zone_layers(arena)
        self._ways = self._lane_layers(arena, lanes) + self._road_layers(arena, road_width)
        self._patches = self._scatter(rng, GROUND_PER_PATCH)
        self._patch_markup = [_patch(rng, light=bool(shape % 2)) for shape in range(12)]

        self._plants = self._scatter(rng, GROUND_PER_PLANT)
        x, y = self._plants.real, self._plants.imag
        choice = rng.integers(10, size=len(x))
        self._species = np.array(PLANTS["field"], object)[choice]
        for zone in arena.zones:
            inside = shapely.contains_xy(shapely.Polygon(zone.outline), x, y)
            self._species[inside] = np.array(PLANTS[zone.name], object)[choice[inside]]
        for way in self._ways:
            if not way.width:
                worn = shapely.contains_xy(way.shape, x, y)
                self._species[worn] = np.where(choice[worn] < 2, "pebbles", "")

    def markup(self, bounds: Bounds, scale: float) -> str:
        """All of the land that shows within the bounds."""
        left, top, right, bottom = bounds
        whole = svg.box(complex(left - 9, top - 9), complex(right - left + 18, bottom - top + 18))
        parts = [svg.fill(whole, GRASS["field"]), *_clipped(self._zones, bounds, scale)]
        if scale > PLANTS_SHOW_FROM / 2:
            for place in _within(self._patches, bounds, 100):
                patch = self._patch_markup[place % len(self._patch_markup)]
                parts.append(svg.placed(patch, self._patches[place]))
        parts += _clipped(self._ways, bounds, scale)
        if scale > PLANTS_SHOW_FROM:
            for place in _within(self._plants, bounds, 18):
                if name := self._species[place]:
                    parts.append(svg.placed(artwork(name).markup, self._plants[place]))
        return "".join(parts)

    def _zone_layers(self, arena: Arena) -> list[Layer]:
        """Each zone has a fringe that is half its colour, so that the border is soft but plain."""
        edge = shapely.box(0, 0, arena.width, arena.height)
        beyond = edge.buffer(60) - edge.buffer(-1)
        layers = []
        for place, zone in enumerate(arena.zones):
            area = shapely.make_valid(shapely.Polygon(zone.outline)).buffer(0)
            # Where it meets the arena's edge, it must not fray.
            area |= area.buffer(40) & beyond
            earlier = {each.name for each in arena.zones[:place]}
            if zone.name == ZONES[1] and earlier <= {zone.name}:
                continue
            fringe = self._roughened(area.buffer(13), 9, phase=2)
            layers += [Layer(fringe, GRASS[zone.name], 0.45)]
            layers += [Layer(self._roughened(area.buffer(-5), 8), GRASS[zone.name])]
        return layers

    def _lane_layers(self, arena: Arena, lanes: list[Vectors]) -> list[Layer]:
        paths = [shapely.LineString(as_xy(_rounded(lane))).buffer(15) for lane in lanes]
        yards = [_yard(complex(*home), 42) for home in arena.homes]
        yards += [_yard(complex(*arena.gate), 125)] if arena.gate else []
        trodden = shapely.union_all(paths + yards).buffer(14).buffer(-14)
        dens = shapely.union_all([_yard(complex(*lair), 105) for lair in arena.lairs])
        return [
            Layer(self._roughened(trodden, 4), EARTH, 0.7),
            Layer(self._roughened(dens, 9), "#4c4038", 0.4),
        ]

    def _road_layers(self, arena: Arena, width: float) -> list[Layer]:
        lines = shapely.MultiLineString([road.points for road in arena.roads])
        ruts = [line.offset_curve(side * width / 6) for line in lines.geoms for side in (-1, 1)]
        return [
            Layer(self._roughened(lines.buffer(width / 2 + 3), 4, phase=1), EARTH_EDGE, 0.45),
            Layer(self._roughened(lines.buffer(width / 2 - 2), 3), EARTH),
            Layer(self._roughened(lines.buffer(width / 4), 5, phase=3), EARTH_LIGHT, 0.55),
            Layer(self._roughened(shapely.union_all(ruts), 2), "#8a6f48", 0.22, width=2.5),
        ]

    def _roughened(self, shape: BaseGeometry, depth: float, phase: float = 0) -> BaseGeometry:
        def wander(points: np.ndarray) -> np.ndarray:
            x, y = points.T
            waves = [
                np.sin(x / 31 + y / 23 + phase + side)
                + 0.6 * np.sin(x / 11 - y / 13 + 2 * phase - side)
                for side in (0, 1.7)
            ]
            return points + depth / 1.6 * np.transpose(waves)

        return shapely.transform(shape.segmentize(self._step), wander)

    def _scatter(self, rng: np.random.Generator, ground_each: float) -> Vectors:
        count = min(round(self._size.real * self._size.imag / ground_each), MOST_SCATTERED)
        return from_xy(rng.random((count, 2)) * (self._size.real, self._size.imag))


def _within(points: Vectors, bounds: Bounds, margin: float) -> list[int]:
    left, top, right, bottom = bounds
    across = (points.real > left - margin) & (points.real < right + margin)
    down = (points.imag > top - margin) & (points.imag < bottom + margin)
    return list((across & down).nonzero()[0])


def _clipped(layers: list[Layer], bounds: Bounds, scale: float) -> list[str]:
    parts = []
    for shape, colour, opacity, width in layers:
        seen = shapely.clip_by_rect(shape, *np.add(bounds, (-8, -8, 8, 8)))
        if path := svg.trace(seen.simplify(0.25 / scale, preserve_topology=False)):
            parts.append(
                svg.stroke(path, colour, width, opacity)
                if width
                else svg.fill(path, colour, opacity)
            )
    return parts


def _yard(centre: complex, radius: float) -> BaseGeometry:
    ring = np.array(svg.arc(radius, 0, 2 * np.pi)[:-1])
    return shapely.Polygon(as_xy(centre + ring.real + 0.72j * ring.imag))


def _rounded(points: Vectors) -> Vectors:
    """Chaikin's corner cutting."""
    for _ in range(3):
        cuts = points[:-1, None] + np.diff(points)[:, None] * (0.25, 0.75)
        points = np.concatenate([points[:1], cuts.ravel(), points[-1:]])
    return points


def _patch(rng: np.random.Generator, light: bool) -> str:
    """A blot of lusher or drier grass."""
    turns = np.linspace(0, 2 * np.pi, 36, endpoint=False)
    lobes = 1 + sum(0.5 / n * np.sin(n * turns + rng.uniform(0, 7)) for n in (3, 4, 7))
    outline = rng.uniform(28, 68) * lobes * (np.cos(turns) + 0.55j * np.sin(turns))
    return svg.fill(svg.polygon(outline), "#f4f4b0" if light else "#1e4430", 0.075)
