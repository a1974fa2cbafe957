"""Where a grid's cells lie among pixels and obstacles. A point is the complex number x + iy."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry
lazy from scipy.ndimage import distance_transform_edt
lazy from scipy.spatial import KDTree

from game.core.mechanics.influence.walking import Mask

Points = NDArray[np.complex128]
Cells = NDArray[np.intp]

HAIR = 1e-6  # of a cell: what overlaps by less only touches
NEIGHBOURS = 8  # how many open cells are tried for a point on a wall cell


class Layout:
    """Square cells from `low`. Those of the last row and column are cut short at `high`."""

    def __init__(self, low: complex, high: complex, size: float) -> None:
        self.low, self.high, self.size = low, high, size
        span = (high - low) / size
        self.shape = (max(math.ceil(span.imag - HAIR), 1), max(math.ceil(span.real - HAIR), 1))

    def under(self, points: Points) -> Cells:
        """(n, 2): the (row, column) under each point, or nearest to one that is off the grid."""
        offset = points - self.low
        place = np.column_stack([offset.imag, offset.real]) // self.size
        cells: Cells = np.minimum(np.maximum(place, 0), np.subtract(self.shape, 1)).astype(np.intp)
        return cells

    def centres(self, cells: Cells) -> Points:
        near = self.low + self.size * (cells[..., 1] + 1j * cells[..., 0])
        right = np.minimum(near.real + self.size, self.high.real)
        bottom = np.minimum(near.imag + self.size, self.high.imag)
        return np.asarray((near + right + 1j * bottom) / 2)

    def open_cells(self, obstacles: Sequence[BaseGeometry]) -> Mask:
        """A cell is open if no obstacle cuts the cross through its centre, so a fence is enough."""
        diagonal = self.centres(np.arange(max(self.shape))[:, None].repeat(2, axis=1))
        xs, ys = diagonal.real[: self.shape[1]], diagonal.imag[: self.shape[0]]
        solids = np.array(obstacles, dtype=object)
        turned = shapely.transform(solids, np.fliplr)
        across = self._cut(solids, ys, self.low.real, self.high.real, len(xs))
        down = self._cut(turned, xs, self.low.imag, self.high.imag, len(ys))
        return ~(across | down.T)

    def _cut(
        self, solids: NDArray[np.object_], ys: NDArray[np.float64], x0: float, x1: float, width: int
    ) -> Mask:
        """The cells in which these level lines meet a solid."""
        lines = np.asarray(shapely.linestrings([[(x0, y), (x1, y)] for y in ys]))
        row, solid = shapely.STRtree(solids).query(lines)
        met = shapely.intersection(lines[row], solids[solid])
        runs, pair = shapely.get_parts(met[~shapely.is_empty(met)], return_index=True)
        row = row[~shapely.is_empty(met)][pair]
        left, right = (shapely.bounds(runs)[:, ::2].T - x0) / self.size
        # A fence that is thinner than a hair, on the line between two cells, still takes one.
        first = np.minimum(np.floor(left + HAIR), width).astype(np.intp)
        last = np.ceil(right - HAIR).astype(np.intp)
        last = np.minimum(np.maximum(last, first + (right > left)), width)
        changes = np.zeros((len(ys), width + 1), dtype=np.intp)
        np.add.at(changes, (row, first), 1)
        np.add.at(changes, (row, last), -1)
        return changes.cumsum(axis=1)[:, :-1] > 0


class OpenCells:
    """Finds an open cell for a point that stands on a wall cell."""

    def __init__(self, walkable: Mask, layout: Layout, obstacles: Sequence[BaseGeometry]) -> None:
        self._cells = np.argwhere(walkable)
        centres = layout.centres(self._cells)
        self._centres = KDTree(np.column_stack([centres.real, centres.imag]))
        # Shrunk, so that a point which touches an obstacle can see out.
        solids = shapely.buffer(np.array(obstacles, dtype=object), -HAIR * layout.size, quad_segs=1)
        shapely.prepare(solids)
        self._solids = shapely.STRtree(solids)

    def nearest(self, points: Points) -> Cells:
        """(n, 2): the nearest open cell in sight of each point; failing that, the nearest."""
        xy = np.column_stack([points.real, points.imag])
        ranks = list(range(1, min(NEIGHBOURS, len(self._cells)) + 1))
        near = np.asarray(self._centres.query(xy, ranks)[1])
        ends = np.stack([xy.repeat(len(ranks), axis=0), self._centres.data[near.ravel()]], axis=1)
        lines = np.asarray(shapely.linestrings(ends))
        line, solid = self._solids.query(lines)
        hidden = np.zeros(near.shape, dtype=bool)
        hidden.flat[line[shapely.intersects(self._solids.geometries[solid], lines[line])]] = True
        cells: Cells = self._cells[near[np.arange(len(near)), hidden.argmin(axis=1)]]
        return cells


def nearest_open(walkable: Mask) -> Cells:
    """For each cell, its own number or, if it is a wall, that of the nearest open cell."""
    if not walkable.any():
        return np.arange(walkable.size)
    nearest = distance_transform_edt(~walkable, return_distances=False, return_indices=True)
    return np.ravel(np.ravel_multi_index(tuple(nearest), walkable.shape))
