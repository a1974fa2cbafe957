"""Where points lie: in which part of free space, or how to get back into it."""

from functools import cached_property

import numpy as np
import shapely
from scipy.spatial import KDTree
from shapely.geometry.base import BaseGeometry

from .arrays import Indices, Mask, Points, from_xy, to_xy
from .boundary import Boundary
from .grid import Cells
from .space import Shapes, boxes, polygons, spots

SOLID = -1
MIXED = -2
FEW = 100
"""Up to this many points, the raster costs more than it saves."""


class Regions:
    def __init__(
        self, low: complex, high: complex, parts: Shapes, boundary: Boundary, noise: float
    ) -> None:
        self._parts, self._walls, self._noise = parts, boundary.walls, noise
        self._pinches = KDTree(to_xy(boundary.pinches))
        shapely.prepare(parts)
        self._boxes = boxes(parts, noise)
        self._cells = Cells.about(32 * len(self._walls) + 1, low, high)
        self._inner: dict[float, BaseGeometry] = {}

    def of(self, points: Points) -> Indices:
        """The part that each point is in or on, or SOLID."""
        if len(points) <= FEW:
            return self._exactly(points)
        region = self._raster[self._cells.of(points)]
        unsure = (region == MIXED).nonzero()[0]
        region[unsure] = self._exactly(points[unsure])
        return region

    def joined(self, starts: Points, goals: Points) -> Mask:
        """False where there is surely no route."""
        region = self.of(np.concatenate([starts, goals]))
        here, there = region[: len(starts)], region[len(starts) :]
        joined: Mask = np.minimum(here, there) != SOLID
        if len(apart := (joined & (here != there)).nonzero()[0]):
            # A pinch lies in two parts at once, so only a search can tell.
            gaps, _ = self._pinches.query(to_xy(np.array([starts[apart], goals[apart]])))
            joined[apart] = np.min(gaps, axis=0) <= self._noise
        return joined

    def nearest(self, points: Points, margin: float) -> Points:
        """The nearest spots that are `margin` inside free space, or just inside if none is."""
        hair = 1e4 * self._noise
        if margin > hair and not (inner := self._shrunk(margin)).is_empty:
            return _nearest_in(inner, points)
        if not len(self._parts):
            return points
        edge = _nearest_in(self._shrunk(0), points)
        if (inner := self._shrunk(hair)).is_empty:
            return edge
        # A passage exactly as wide as the body has no inside, only an edge.
        inside = _nearest_in(inner, points)
        return np.where(np.abs(inside - points) - np.abs(edge - points) < 100 * hair, inside, edge)

    def _shrunk(self, depth: float) -> BaseGeometry:
        if depth not in self._inner:
            if len(self._inner) >= 8:
                self._inner.clear()
            parts = (
                shapely.buffer(self._parts, -depth, join_style="mitre") if depth else self._parts
            )
            inner = shapely.MultiPolygon(polygons(parts))
            shapely.prepare(inner)
            self._inner[depth] = inner
        return self._inner[depth]

    @cached_property
    def _raster(self) -> Indices:
        """The answer for each cell that no wall comes near; MIXED for the rest."""
        raster = np.full(len(self._cells), SOLID)
        raster[self._cells.near(self._walls[:, 0], self._walls[:, 1], reach=0)[0]] = MIXED
        # Clear cells that lie side by side have one answer, so only the first of them is tested.
        clear = raster.reshape(self._cells.rows, -1) != MIXED
        first = (np.diff(clear, prepend=False) & clear).ravel()
        answers = self._exactly(self._cells.centres()[first])
        raster[clear.ravel()] = answers[first.cumsum()[clear.ravel()] - 1]
        # The cells on the rim also stand for all that lies outside the bounds.
        picture = raster.reshape(self._cells.rows, self._cells.columns)
        picture[[0, -1]] = picture[:, [0, -1]] = MIXED
        return raster

    def _exactly(self, points: Points) -> Indices:
        if not len(self._parts):
            return np.full(len(points), SOLID)
        # Nearly every point is plainly in the largest part, number 0, and that test is quick.
        in_largest = shapely.intersects_xy(self._parts[0], points.real, points.imag)
        region = np.add(in_largest, SOLID, dtype=np.intp)  # 0 or SOLID
        if len(rest := region.nonzero()[0]):
            others = spots(points[rest])
            other, part = self._boxes.query(others)
            inside = shapely.dwithin(self._parts[part], others[other], self._noise)
            region[rest[other[inside]]] = part[inside]
        return region


def _nearest_in(area: BaseGeometry, points: Points) -> Points:
    return from_xy(shapely.get_coordinates(shapely.shortest_line(area, spots(points)))[::2])
