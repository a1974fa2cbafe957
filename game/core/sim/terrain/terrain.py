"""All that follows from an arena's shape: navigators, walls and the influence grid. Immutable."""

from collections.abc import Iterable
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from scipy.spatial import KDTree

from game.core.mechanics.influence import InfluenceGrid
from game.core.mechanics.navigation import Navigator
from game.core.mechanics.navigation.grid import Cells
from game.core.rules import Rules
from game.core.rules.kinds import LARGE, POINT, Bodies
from game.core.sim.arrays import Bools, Floats, Ints, Vectors, as_xy, from_xy
from game.core.sim.terrain.arena import ZONES, Arena, Road
from game.core.sim.terrain.walls import Walls

OCTAGON = 0.09  # a circle's polygon may stand out by this share of its radius
ROAD_SPACING = 45.0
SUBCELLS = 3
INFLUENCES_KEPT = 12
FAR = 400.0
CLEARANCE = 0.5  # how far inside free ground a misplaced body is put


class TerrainRules(NamedTuple):
    """The rules that a terrain depends on."""

    bodies: Bodies
    cell: int
    reach: int
    road_width: float

    @classmethod
    def of(cls, rules: Rules) -> TerrainRules:
        return cls(
            rules.bodies, rules.influence.cell, rules.influence.reach, rules.match.road_width
        )


@lru_cache(maxsize=1)
def terrain_of(arena: Arena, rules: TerrainRules) -> Terrain:
    """The last terrain is kept, since the next match is usually on the same one."""
    return Terrain(arena, rules)


class Terrain:
    """Cells are numbered row by row. Per-body lists are in the order of BODIES."""

    def __init__(self, arena: Arena, rules: TerrainRules, before: Terrain | None = None) -> None:
        """`before` is this terrain ahead of a wall edit; its far influence windows are kept."""
        self.arena = arena
        outlines = [obstacle.outline for obstacle in arena.obstacles]
        # A large graph works out its shortest ways as they are asked for: most never are.
        navigator = partial(Navigator, (0, 0, arena.width, arena.height), outlines, lazy=True)
        self.navigators = (
            navigator(),
            navigator(radius=rules.bodies.small, tolerance=OCTAGON),
            navigator(radius=rules.bodies.large, tolerance=OCTAGON),
            navigator(body=rules.bodies.ram),
        )
        for each in self.navigators:
            _ = each.edges  # found now, so that no tick waits for them or meets their limit
        self.walls = Walls(arena.width, arena.height, self.navigators)

        self.cell_size = size = rules.cell
        self.shape = (int(np.ceil(arena.height / size)), int(np.ceil(arena.width / size)))
        self.row_column = np.indices(self.shape).reshape(2, -1).T.copy()
        self.centres = from_xy((self.row_column[:, ::-1] + 0.5) * size)
        self.regions = np.stack([each.regions(as_xy(self.centres)) for each in self.navigators])
        self.walkable = self._open_cells()
        walkable = self.walkable.reshape(self.shape)
        reach = rules.reach
        self.grid: InfluenceGrid = (
            before.grid.rebuilt(walkable) if before else InfluenceGrid(walkable, reach)
        )
        self.spot_offsets = _spot_offsets(reach)
        self._anchors = self._anchor_cells()

        self.lairs = from_xy(np.reshape(arena.lairs, (-1, 2)))
        self.lair_distance = self.walked_from(self.lairs)
        self._influences: dict[tuple[tuple[complex, ...], float], Floats] = {}

        self.zone = np.full(len(self.centres), ZONES.index("field"))
        for zone in arena.zones:
            self.zone[self._cells_in(shapely.Polygon(zone.outline))] = ZONES.index(zone.name)
        lines = [shapely.LineString(road.points) for road in arena.roads]
        self.on_road = self._cells_near(stretches(arena.roads), rules.road_width / 2)
        self.roads = self._passable(_evenly_spaced(lines))

    def cells_at(self, positions: Vectors) -> Ints:
        """The cell under each position or, beside a wall, an open one on the same side of it."""
        scale = SUBCELLS / self.cell_size
        row = (positions.imag * scale).astype(np.int64)
        column = (positions.real * scale).astype(np.int64)
        return np.asarray(self._anchors[row, column], np.int64)

    def sees(self, starts: Vectors, ends: Vectors) -> Bools:
        """The starts must be on free ground, as every body is."""
        return ~self.navigators[POINT].blocked(starts, ends)

    def sees_among(self, positions: Vectors, one: Ints, other: Ints, most: float = np.inf) -> Bools:
        """The same for pairs of the positions, at `most` so far apart.

        Most pairs stand too far from walls to need a test.
        """
        room = self._open_ground.take(self._cells_under(positions), mode="clip")
        room = room[one] + room[other]
        seen: Bools = room > most
        unsure = (~seen).nonzero()[0]
        starts, ends = positions[one[unsure]], positions[other[unsure]]
        clear = room[unsure] > abs(starts - ends)
        if (near_walls := (~clear).nonzero()[0]).size:
            clear[near_walls] = self.sees(starts[near_walls], ends[near_walls])
        seen[unsure] = clear
        return seen

    def influence_of(self, points: tuple[complex, ...], strength: float) -> Floats:
        """For each cell: `strength` at the points, fading to 0 at the end of the longest walk."""
        known, key = self._influences, (points, strength)
        if (influence := known.pop(key, None)) is None:
            distance = self.walked_from(np.array(points, complex))
            reached = np.isfinite(distance)
            longest = distance.max(where=reached, initial=1)
            influence = (strength * np.maximum(1 - distance / longest, 0)).astype(np.float32)
        known[key] = influence
        if len(known) > INFLUENCES_KEPT:
            del known[next(iter(known))]  # the one that has gone longest unasked
        return influence

    @cached_property
    def _open_ground(self) -> Floats:
        """For each cell, a radius that is free of obstacles wherever in it one stands."""
        rings = [shapely.LinearRing(obstacle.outline) for obstacle in self.arena.obstacles]
        posts = shapely.get_coordinates(shapely.segmentize(rings, self.cell_size))
        distance = KDTree(posts).query(as_xy(self.centres), distance_upper_bound=FAR)[0]
        # The nearest wall is within half a cell of a post, and anyone is near their cell's centre.
        return np.asarray(np.minimum(distance, FAR) - self.cell_size * (0.5 + 0.5**0.5))

    def _cells_under(self, positions: Vectors) -> Ints:
        scale = (1 - 1e-12) / self.cell_size  # the far edges belong to the last cells
        row, column = ((each * scale).astype(np.int64) for each in (positions.imag, positions.real))
        return row * self.shape[1] + column

    def nearest_free(self, positions: Vectors, body: int) -> Vectors:
        return from_xy(self.navigators[body].nearest_free(as_xy(positions), margin=CLEARANCE))

    def walked_from(self, positions: Vectors) -> Floats:
        """For each cell, the pixels walked to the nearest of the positions."""
        if not positions.size:
            return np.full(len(self.centres), np.inf)
        cells = self.cells_at(self.nearest_free(positions, POINT))
        return self.grid.distances_from(self.row_column[cells]).ravel() * self.cell_size

    def _passable(self, roads: Vectors) -> Vectors:
        """Drops the points that an ogre cannot get near, so that raiders walk round, not stall."""
        for road in roads:
            free = self.nearest_free(road, LARGE)
            region = self.navigators[LARGE].regions(as_xy(free))
            kept = (abs(free - road) < ROAD_SPACING) & (region == region[0])
            kept[0] = True
            road[:] = np.append(road[kept], road[-1].repeat(np.count_nonzero(~kept)))
        return roads

    def _cells_in(self, area: shapely.Geometry) -> Bools:
        return np.asarray(shapely.contains_xy(area, self.centres.real, self.centres.imag))

    def _cells_near(self, lines: np.ndarray, distance: float) -> Bools:
        near = np.zeros(len(self.centres), bool)
        centres = shapely.STRtree(np.asarray(shapely.points(as_xy(self.centres))))
        for line in lines:  # one by one, so that roads which overlap take no more memory
            near[centres.query(line, "dwithin", distance)] = True
        return near

    def _open_cells(self) -> Bools:
        """A cell is open if no wall cuts its cross, so that even a thin fence stops influence."""
        is_open: Bools = self.regions[POINT] >= 0
        size = self.arena.width, self.arena.height
        for arm in (self.cell_size / 2, self.cell_size / 2 * 1j):
            one, other = as_xy(self.centres[is_open] - arm), as_xy(self.centres[is_open] + arm)
            is_open[is_open] = self.navigators[POINT].sees(one.clip(0, size), other.clip(0, size))
        return is_open

    def _anchor_cells(self) -> np.ndarray:
        """A finer grid that names, within each closed cell, the nearest open cell in sight."""
        cells = np.arange(len(self.centres), dtype=np.int32).reshape(self.shape)
        anchors = np.pad(cells.repeat(SUBCELLS, 0).repeat(SUBCELLS, 1), (0, 1), "edge")
        open_cells = self.walkable.nonzero()[0]
        if not open_cells.size:
            return anchors
        row, column = (~self.walkable[anchors]).nonzero()
        places = (column + 0.5 + 1j * (row + 0.5)) * (self.cell_size / SUBCELLS)
        # Nobody stands deep in an obstacle, so there any near cell will do.
        trodden = self._by_walls(anchors.shape)[row, column]
        trodden |= self.navigators[POINT].regions(as_xy(places)) >= 0
        places[trodden] = self.nearest_free(places[trodden], POINT)
        ranks = list(range(1, min(6, open_cells.size) + 1))
        near = open_cells[KDTree(as_xy(self.centres[open_cells])).query(as_xy(places), ranks)[1]]
        anchors[row, column] = near[:, 0]
        blind = trodden.nonzero()[0]
        for cell in near.T:
            seen = self.sees(places[blind], self.centres[cell[blind]])
            anchors[row[blind[seen]], column[blind[seen]]] = cell[blind[seen]]
            blind = blind[~seen]
        return anchors

    def _by_walls(self, shape: tuple[int, ...]) -> Bools:
        """The cells of the finer grid that a wall passes through."""
        side = self.cell_size / SUBCELLS
        subcells = Cells(0j, complex(shape[1] - 0.5, shape[0] - 0.5) * side, side)
        start, end = from_xy(self.navigators[POINT].walls).T
        crossed = np.zeros(len(subcells), bool)
        crossed[subcells.near(start, end, reach=0)[0]] = True
        return crossed.reshape(shape)


def stretches(roads: Iterable[Road]) -> np.ndarray:
    """Each straight piece of road once, as a shapely line."""
    pieces = dict.fromkeys(piece for road in roads for piece in pairwise(road.points))
    return np.asarray(shapely.linestrings(np.reshape(list(pieces), (-1, 2, 2))))


def _spot_offsets(reach: int) -> Ints:
    """Row and column steps to draw spots from, repeated so that every distance is as likely."""
    offsets = np.indices((2 * reach + 1,) * 2).reshape(2, -1).T - reach
    distance = np.hypot(*offsets.T)
    within = (distance > 0) & (distance < reach)
    repeats = np.rint(2 * reach / distance[within]).astype(int)
    return np.asarray(np.repeat(offsets[within], repeats, axis=0))


def _evenly_spaced(lines: list[shapely.LineString]) -> Vectors:
    """(roads, points): each road in equal strides, padded by repeating its end."""
    longest = max((line.length for line in lines), default=0)
    strides = np.arange(0, longest + ROAD_SPACING, ROAD_SPACING)
    points = [shapely.get_coordinates(shapely.line_interpolate_point(x, strides)) for x in lines]
    return from_xy(np.reshape(points, (len(lines), len(strides), 2)))
