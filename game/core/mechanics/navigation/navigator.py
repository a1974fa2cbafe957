"""The Navigator: shortest paths for one body among one set of obstacles."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from game.core.mechanics import shapes
from game.core.mechanics.checks import number, whole
from game.core.mechanics.shapes import Outline

from . import checks, space
from .arrays import Floats, Indices, Mask, Points, to_xy
from .boundary import SINK, trace
from .graph import Graph
from .planner import Planner
from .regions import SOLID, Regions
from .sight import Sight
from .table import END
from .visibility import find_edges

MAX_CORNERS = 40_000


class Navigator:
    """Exact shortest paths for a point, a circle of `radius`, or a convex `body` that never turns.

    `bounds` is (xmin, ymin, xmax, ymax) or a rect. `obstacles` are vertex lists, rects or shapely
    polygons, which may overlap, touch and be concave. A path is that of the body's (0, 0). The body
    may touch an obstacle, but does not pass where two touch. A polygon passes a gap exactly as wide
    as itself; a circle does not, and is taken as a polygon that stands out from it by at most
    `tolerance` × radius. With `lazy`, the graph is not built until a query needs it.

    >>> navigator = Navigator((0, 0, 10, 10), [[(4, 0), (6, 0), (6, 7), (4, 7)]])
    >>> navigator.path((1, 1), (9, 1)).tolist()
    [[1.0, 1.0], [4.0, 7.0], [6.0, 7.0], [9.0, 1.0]]
    """

    def __init__(
        self,
        bounds: Outline,
        obstacles: Iterable[Outline] | BaseGeometry,
        radius: float = 0.0,
        body: Outline | None = None,
        tolerance: float = 0.005,
        *,
        lazy: bool = False,
    ) -> None:
        low, high = shapes.bounds(bounds)
        shape = _shape(radius, body, tolerance)
        # Things closer than this touch. Far from the origin, floats themselves are coarser.
        noise = max(1e-11 * abs(high - low), 2e-13 * max(abs(low), abs(high)))

        self._diagonal = abs(high - low)
        self._noise = noise
        solids = shapes.obstacles(obstacles)
        self._pieces = space.grow(solids, shape)
        checks.visible(self._pieces, blur=SINK * noise)
        slim = shape if body is None else space.slimmed(shape, noise)
        pieces = self._pieces if body is None else space.grow(solids, slim)
        self._parts = parts = space.free_space(low, high, pieces, slim, noise)
        moved = 2 * np.abs(slim - shape).max()
        self._boundary = trace(parts, noise, lambda tips: space.snapped(tips, self._pieces, moved))
        if (count := len(self._boundary.corners.at)) > MAX_CORNERS:
            raise ValueError(
                f"the grown obstacles have {count:,} corners; the limit is {MAX_CORNERS:,}. "
                "Simplify them or, for a circle, raise the tolerance"
            )
        self._regions = Regions(low, high, parts, self._boundary, noise)
        self._sight = Sight(low, high, self._boundary)
        self.blocked = self._sight.blocked
        """The opposite of `sees`, unchecked: for complex points, and starts that are free."""
        if not lazy:
            self._planner = self._plan(lazy=False)

    @cached_property
    def _planner(self) -> Planner:
        return self._plan(lazy=True)

    def _plan(self, *, lazy: bool) -> Planner:
        edges = find_edges(self._parts, self._boundary.corners)
        return Planner(self._sight, Graph(self._sight, edges, lazy=lazy), self._diagonal)

    @property
    def walls(self) -> Floats:
        """(m, 2, 2): segments a, b round free space, which is where cross(b − a, p − a) > 0."""
        return to_xy(self._boundary.walls).copy()

    @cached_property
    def grown(self) -> list[Floats]:
        """The rings, each (k, 2), of the grown and united obstacles, their holes included."""
        rings = shapely.get_rings(space.unite(self._pieces, self._noise))
        return [shapely.get_coordinates(ring)[:-1] for ring in rings]

    @property
    def corners(self) -> Floats:
        """(c, 2): the nodes of the visibility graph."""
        return to_xy(self._boundary.corners.at).copy()

    @property
    def edges(self) -> Indices:
        """(e, 2): the edges of the visibility graph, as indices into `corners`."""
        return self._planner.graph.edges.copy()

    def path(self, start: ArrayLike, goal: ArrayLike) -> Floats | None:
        """(k, 2): the shortest path, both ends included. None if there is none."""
        ends = np.array([shapes.point(start, "start"), shapes.point(goal, "goal")])
        first, last = ends[:1], ends[1:]
        both_in_largest = self._regions.of(ends).tolist() == [0, 0]
        if not both_in_largest and not self._regions.joined(first, last)[0]:
            return None
        if not self._sight.blocked(first, last)[0]:
            return to_xy(ends)
        if (chain := self._planner.one(ends)) is None:
            return None
        return to_xy(np.concatenate([first, self._boundary.corners.at.take(chain), last]))

    def routes(self, starts: ArrayLike, goals: ArrayLike, length: int) -> Floats:
        """(n, length, 2): the waypoints after each start, padded with its goal. NaN if no route."""
        first, last, shape = checks.walks(starts, goals)
        length = whole("length", length, 1, MAX_CORNERS + 1)
        routes = last[:, None].repeat(length, axis=1)
        possible = self._regions.joined(first, last)
        if len(detour := (possible & self._sight.blocked(first, last)).nonzero()[0]):
            possible[detour], chains = self._planner.many(first[detour], last[detour], length)
            route, step = (chains != END).nonzero()
            routes[detour[route], step] = self._boundary.corners.at[chains[route, step]]
        routes[~possible] = complex(np.nan, np.nan)
        return to_xy(routes.reshape(*shape, length))

    def sees(self, starts: ArrayLike, goals: ArrayLike) -> Mask:
        """(n,): whether the body can walk straight from each start to its goal.

        One start may stand for all, and so may one goal. One of each gives one answer.
        """
        first, last, shape = checks.walks(starts, goals)
        clear: Mask = (self._regions.of(first) != SOLID) & ~self._sight.blocked(first, last)
        return clear.reshape(shape)[()]

    def regions(self, points: ArrayLike) -> Indices:
        """(n,): the connected part of free space that each point is in, largest first, or −1."""
        spots = shapes.points(points, "points")
        return self._regions.of(spots.ravel()).reshape(spots.shape)[()]

    def nearest_free(self, points: ArrayLike, margin: float = 0.0) -> Floats:
        """(n, 2): the points, with those that are not free moved to `margin` inside free space.

        If nowhere is that far inside, they go just inside. If nowhere is free, they stay.
        """
        given = shapes.points(points, "points")
        spots = given.flatten()
        margin = number("margin", margin, 0, shapes.MAX_COORDINATE)
        if len(stuck := (self._regions.of(spots) == SOLID).nonzero()[0]):
            spots[stuck] = self._regions.nearest(spots[stuck], margin)
        return to_xy(spots.reshape(given.shape))


def _shape(radius: float, body: Outline | None, tolerance: float) -> Points:
    """The body's vertices."""
    radius = number("radius", radius, 0, shapes.MAX_COORDINATE)
    tolerance = number("tolerance", tolerance, 1e-5, 1)
    if body is None:
        return space.circle(radius, tolerance) if radius else np.zeros(1, dtype=complex)
    if radius:
        raise ValueError("give a radius or a body, not both")
    return checks.body(body)
