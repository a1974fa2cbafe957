"""The influence grid: each cell keeps a window of walked distances, so spreading is one product."""

import copy
import math
from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csc_array, csr_array
from shapely.geometry.base import BaseGeometry

from game.core.mechanics import shapes
from game.core.mechanics.checks import Floats, floats, number, positive, require
from game.core.mechanics.influence.layout import Layout, OpenCells, nearest_open
from game.core.mechanics.influence.walking import Mask, graph_of, walk_from_cells, walk_from_centres
from game.core.mechanics.shapes import Outline

MAX_CELLS = 1_000_000
MAX_WINDOW_CELLS = 100_000_000  # cells near a wall × the cells in one window
BATCH_CELLS = 1_000_000  # sources are spread this many window cells at a time, to bound memory

_WALL, _OPEN = 0, 1  # the two windows that most cells share


class InfluenceGrid:
    """Spreads influence up to `reach` cells over a bool (h, w) floor. Cells are (row, column).

    >>> walkable = np.array([[1, 1, 1, 0, 1]], dtype=bool)
    >>> InfluenceGrid(walkable, reach=4).spread([(0, 0)], [8.0]).tolist()
    [[8.0, 6.0, 4.0, 0.0, 0.0]]
    """

    def __init__(
        self,
        walkable: ArrayLike,
        reach: float = 8,
        *,
        cell_size: float = 1,
        origin: ArrayLike = (0, 0),
    ) -> None:
        """`cell_size` and `origin`, the (x, y) of its first corner, place it among pixels."""
        self.walkable = _checked_floor(walkable)
        self.reach = positive("reach", reach)
        height, width = self.shape = self.walkable.shape
        self.cell_size, low = positive("cell_size", cell_size), shapes.point(origin, "origin")
        self._layout = Layout(low, low + self.cell_size * complex(width, height), self.cell_size)
        self._obstacles: list[BaseGeometry] = []
        self._extent = np.array(self.shape, np.uintp)
        self._strides = np.array([width, 1])
        self._off_grid = f"cells must be (row, column) pairs inside the grid of {self.shape}"
        self._radii = (min(int(reach), height - 1), min(int(reach), width - 1))
        self._window_shape = (2 * self._radii[0] + 1, 2 * self._radii[1] + 1)
        near_walls = self._near_walls()

        plain = np.stack([np.zeros(self._window_shape, bool), np.ones(self._window_shape, bool)])
        windows = walk_from_centres(plain, self.reach)
        # Walls only lengthen a walk, so every window fits in the open one's disc. Keep just that.
        self._disc = windows[_OPEN] < np.inf
        rows, columns = np.nonzero(self._disc)
        self._shifts = (rows * width + columns).astype(np.int32)
        self._slots = np.full(np.add(self._window_shape, 2), -1)
        self._slots[rows + 1, columns + 1] = np.arange(len(rows))
        self._distances = np.ascontiguousarray(windows[:, self._disc])
        self._window_of = np.zeros(self.shape, np.intp)
        self._update_windows(np.ones(self.shape, bool), near_walls)

    @classmethod
    def from_obstacles(
        cls,
        bounds: Outline,
        obstacles: Iterable[Outline] | BaseGeometry,
        cell_size: float,
        reach: float = 8,
    ) -> InfluenceGrid:
        """A grid over the bounds and obstacles that a Navigator takes. `reach` is in cells."""
        low, high = shapes.bounds(bounds)
        layout = Layout(low, high, number("cell_size", cell_size, abs(high - low) * 1e-12))
        _check_size(math.prod(layout.shape))
        solids = shapes.obstacles(obstacles)
        grid = cls(layout.open_cells(solids), reach, cell_size=cell_size)
        grid._layout, grid._obstacles = layout, solids
        return grid

    def cells_at(self, points: ArrayLike) -> NDArray[np.intp]:
        """The open cell under each (x, y) or, on a wall cell, the nearest on its own side."""
        given = shapes.points(points, "points")
        cells = self._layout.under(given.ravel())
        walled = ~self.walkable[cells[:, 0], cells[:, 1]]
        if walled.any() and self.walkable.any():
            cells[walled] = self._open_cells.nearest(given.ravel()[walled])
        return cells.reshape(*given.shape, 2)

    def centres(self, cells: ArrayLike) -> NDArray[np.float64]:
        """The (x, y) of the middle of each of the (..., 2) cells."""
        cells = _checked_cells(cells)
        require(self._inside(cells), self._off_grid)
        middles = self._layout.centres(cells)
        return np.stack([middles.real, middles.imag], axis=-1)

    def falloff(self, distance: ArrayLike, reach: ArrayLike | None = None) -> Floats:
        """1 at a source, falling in a straight line to 0 at `reach`, by default the grid's."""
        distance = floats("distance", distance)
        require(distance >= 0, "distance must not be negative or NaN")
        return _falloff(distance, self.reach if reach is None else self._checked_reach(reach))

    def spread(
        self, cells: ArrayLike, strengths: ArrayLike, reach: ArrayLike | None = None
    ) -> Floats:
        """Σ strength × falloff(walked distance) at every cell.

        `cells` is (n, 2). Strengths (n,) give one (h, w) layer; strengths (n, layers) give
        (layers, h, w). float32 strengths give float32 layers, and are quicker. `reach` is one for
        all or one for each, and at most the grid's. A source on a wall spreads from the nearest
        open cell.
        """
        cell = self._sources(cells)
        strengths = floats("strengths", strengths)
        if strengths.ndim not in (1, 2) or len(strengths) != len(cell):
            raise ValueError(
                f"strengths must have one row for each of the {len(cell)} cells, "
                f"not shape {strengths.shape}"
            )
        require(np.isfinite(strengths), "strengths must be finite")
        by_layer = np.atleast_2d(strengths.T)
        layer, source = (by_layer != 0).nonzero()
        if reach is not None:
            reach = self._checked_reach(reach)
            if reach.shape not in ((), cell.shape):
                raise ValueError(
                    f"reach must be one number, or {len(cell)}, not shape {reach.shape}"
                )
            reach = np.broadcast_to(reach, cell.shape).take(source).astype(strengths.dtype)
        cell = cell.take(source)

        # The layers lie end to end in one line, with a margin for windows that hang over its
        # ends. A window that wraps round a side does no harm: off the grid its weights are 0.
        margin = self._radii[0] * self.shape[1] + self._radii[1]
        size = len(by_layer) * self.walkable.size
        line = self._stamp(
            (layer * self.walkable.size + cell).astype(np.int32),
            self._window_of.take(cell),
            by_layer[layer, source],
            reach,
            size + 2 * margin,
        )
        return line[margin : margin + size].reshape(strengths.shape[1:] + self.shape)

    def distance(self, cells_from: ArrayLike, cells_to: ArrayLike) -> NDArray[np.float32]:
        """The walk between (..., 2) cells; inf beyond reach, into a wall or off the grid.

        As a source does, a walk from a wall begins at the nearest open cell.
        """
        start, end = _checked_cells(cells_from), _checked_cells(cells_to)
        source = self._nearest_open.take(start.dot(self._strides), mode="clip")
        row, column = np.divmod(source, self.shape[1])
        inside = self._inside(start)
        on_grid = inside[..., 0] & inside[..., 1]
        window = self._window_of.take(source) * on_grid
        # Offsets past the window land on the border of `_slots`, which is −1.
        across = len(self._slots[0])
        down = end[..., 0] - (row - (self._radii[0] + 1))
        right = np.minimum(np.maximum(end[..., 1] - (column - (self._radii[1] + 1)), 0), across - 1)
        slot = self._slots.take(down * across + right, mode="clip")
        walked = self._distances.take(window * len(self._shifts) + slot)
        distance: NDArray[np.float32] = np.where(slot < 0, np.inf, walked)[()]
        return distance

    def distances_from(self, cells: ArrayLike) -> NDArray[np.float64]:
        """(h, w) walk to the nearest of the (n, 2) cells, with no limit; inf where cut off."""
        return walk_from_cells(self.walkable, self._graph, self._sources(cells))

    def rebuilt(self, walkable: ArrayLike) -> InfluenceGrid:
        """A new grid for a changed floor of the same shape. Only nearby windows are recomputed."""
        grid = copy.copy(self)
        grid.walkable = _checked_floor(walkable)
        if grid.walkable.shape != self.shape:
            raise ValueError(f"walkable must keep shape {self.shape}, not {grid.walkable.shape}")
        grid._obstacles = []
        for stale in ("_graph", "_open_cells"):
            vars(grid).pop(stale, None)
        changed = grid.walkable != self.walkable
        grid._update_windows(self._near(changed, edge=False), grid._near_walls())
        return grid

    @cached_property
    def _graph(self) -> csr_array[np.float64]:
        return graph_of(self.walkable)

    @cached_property
    def _open_cells(self) -> OpenCells:
        return OpenCells(self.walkable, self._layout, self._obstacles)

    def _stamp(
        self,
        corners: NDArray[np.int32],
        windows: NDArray[np.intp],
        strengths: Floats,
        reach: Floats | None,
        size: int,
    ) -> Floats:
        """Add up windows along a line: a sparse matrix with a column for each, times strengths."""
        area = len(self._shifts)
        batch = max(1, BATCH_CELLS // area)
        line = np.zeros(size, strengths.dtype)
        for start in range(0, len(corners), batch):
            part = slice(start, start + batch)
            places = (corners[part, None] + self._shifts).ravel()
            if reach is None:
                weights = self._weights.take(windows[part], axis=0).ravel()
            else:
                weights = _falloff(self._distances[windows[part]], reach[part, None]).ravel()
            ends = np.arange(0, len(places) + 1, area, dtype=np.int32)
            line += csc_array((weights, places, ends), (size, len(ends) - 1)) @ strengths[part]
        return line

    def _update_windows(self, stale: Mask, near_walls: Mask) -> None:
        """Give the stale cells new windows. Cells that see the same walls share one."""
        window_of = np.where(stale, np.where(self.walkable, _OPEN, _WALL), self._window_of)
        floor = np.pad(self.walkable, [(radius, radius) for radius in self._radii])
        patches = sliding_window_view(floor, self._window_shape)[stale & near_walls]
        bits = np.packbits(patches.reshape(len(patches), self._disc.size), axis=1)
        keys = bits.view(f"V{bits.shape[1]}").ravel()
        _, first, pattern = np.unique(keys, return_index=True, return_inverse=True)
        window_of[stale & near_walls] = len(self._distances) + pattern
        fresh = walk_from_centres(patches[first], self.reach)[:, self._disc]

        used = np.bincount(window_of.ravel(), minlength=len(self._distances) + len(fresh)) > 0
        used[[_WALL, _OPEN]] = True
        self._window_of = (np.cumsum(used) - 1)[window_of]
        self._distances = np.concatenate([self._distances, fresh])[used]
        self._weights = self.falloff(self._distances)
        self._nearest_open = nearest_open(self.walkable)

    def _near_walls(self) -> Mask:
        """The walkable cells that need a window of their own."""
        near = self.walkable & self._near(~self.walkable, edge=True)
        if max(int(near.sum()), 1) * np.prod(self._window_shape) > MAX_WINDOW_CELLS:
            raise ValueError(
                f"a reach of {self.reach:g} on this floor needs more than {MAX_WINDOW_CELLS:,} "
                "window cells: shorten the reach or use larger cells"
            )
        return near

    def _near(self, marked: Mask, edge: bool) -> Mask:
        """The cells whose window holds a marked cell. `edge` marks all that is off the grid."""
        for radius in self._radii:
            padded = np.pad(marked, [(radius + 1, radius), (0, 0)], constant_values=edge)
            passed = padded.cumsum(axis=0)
            marked = (passed[2 * radius + 1 :] > passed[: len(marked)]).T
        return marked

    def _sources(self, cells: ArrayLike) -> NDArray[np.intp]:
        """The number of the open cell that each spreads from, counted row by row."""
        sources = _checked_cells(cells)
        if sources.ndim != 2:
            raise ValueError(f"cells must have shape (n, 2), not {sources.shape}")
        require(self._inside(sources), self._off_grid)
        numbers: NDArray[np.intp] = self._nearest_open.take(sources.dot(self._strides))
        return numbers

    def _checked_reach(self, reach: ArrayLike) -> Floats:
        reach = floats("reach", reach)
        message = f"reach must be above 0 and at most the grid's, {self.reach:g}"
        require((reach > 0) & (reach <= self.reach), message)
        return reach

    def _inside(self, cells: NDArray[np.intp]) -> Mask:
        """Seen as unsigned, a negative index is huge, so one comparison checks both ends."""
        return cells.view(np.uintp) < self._extent


def _falloff(distance: Floats, reach: Floats | float) -> Floats:
    return np.maximum(1 - distance / reach, 0)


def _check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise ValueError(f"a grid may have at most {MAX_CELLS:,} cells, not {cells:,}")


def _checked_floor(walkable: ArrayLike) -> Mask:
    floor = np.asarray(walkable)
    if floor.ndim != 2 or floor.dtype != np.bool_ or not floor.size:
        raise ValueError(
            f"walkable must be a bool array of shape (h, w), not {floor.dtype} {floor.shape}"
        )
    _check_size(floor.size)
    floor = floor.copy()
    floor.flags.writeable = False
    return floor


def _checked_cells(cells: ArrayLike) -> NDArray[np.intp]:
    pairs = np.asarray(cells)
    if pairs.shape == (0,):
        pairs = pairs.reshape(0, 2)
    if pairs.shape[-1:] != (2,) or (pairs.size and pairs.dtype.kind not in "iu"):
        raise ValueError(
            f"cells must be (row, column) pairs of integers, not {pairs.dtype} {pairs.shape}"
        )
    return pairs.astype(np.intp, copy=False)
