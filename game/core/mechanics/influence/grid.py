"""The influence grid: each cell keeps a window of walked distances, so spreading is one product."""

import copy
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csc_array, csr_array

from game.core.mechanics.checks import Floats, floats, positive, require
from game.core.mechanics.influence.walking import Mask, graph_of, walk_from_cells, walk_from_centres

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

    def __init__(self, walkable: ArrayLike, reach: float = 8) -> None:
        self.walkable = _checked_floor(walkable)
        self.reach = positive("reach", reach)
        height, width = self.shape = self.walkable.shape
        self._extent = np.array(self.shape, np.uintp)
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
        self._survey(np.ones(self.shape, bool), near_walls)

    def falloff(self, distance: ArrayLike) -> Floats:
        """1 at a source, falling in a straight line to 0 at `reach` and beyond."""
        distance = floats("distance", distance)
        require(distance >= 0, "distance must not be negative or NaN")
        return np.maximum(1 - distance / self.reach, 0)

    def spread(self, cells: ArrayLike, strengths: ArrayLike) -> Floats:
        """Σ strength × falloff(walked distance) at every cell. A source in a wall gives nothing.

        `cells` is (n, 2). Strengths (n,) give one (h, w) layer; strengths (n, layers) give
        (layers, h, w). float32 strengths give float32 layers, and are quicker.
        """
        cell = self._sources(cells).dot((self.shape[1], 1))
        strengths = floats("strengths", strengths)
        if strengths.ndim not in (1, 2) or len(strengths) != len(cell):
            raise ValueError(
                f"strengths must have one row for each of the {len(cell)} cells, "
                f"not shape {strengths.shape}"
            )
        require(np.isfinite(strengths), "strengths must be finite")
        by_layer = np.atleast_2d(strengths.T)
        layer, source = (by_layer != 0).nonzero()
        cell = cell.take(source)

        # The layers lie end to end in one line, with a margin for windows that hang over its
        # ends. A window that wraps round a side does no harm: off the grid its weights are 0.
        margin = self._radii[0] * self.shape[1] + self._radii[1]
        size = len(by_layer) * self.walkable.size
        line = self._stamp(
            (layer * self.walkable.size + cell).astype(np.int32),
            self._window_of.take(cell),
            by_layer[layer, source],
            size + 2 * margin,
        )
        return line[margin : margin + size].reshape(strengths.shape[1:] + self.shape)

    def distance(self, cells_from: ArrayLike, cells_to: ArrayLike) -> NDArray[np.float32]:
        """The walk between (..., 2) cells; inf beyond reach, in a wall or off the grid."""
        start, end = _checked_cells(cells_from), _checked_cells(cells_to)
        row, column = start[..., 0], start[..., 1]
        inside = self._inside(start)
        on_grid = inside[..., 0] & inside[..., 1]
        window = self._window_of.take(row * self.shape[1] + column, mode="clip") * on_grid
        # Offsets past the window land on the border of `_slots`, which is −1.
        across = len(self._slots[0])
        down = end[..., 0] - (row - (self._radii[0] + 1))
        right = np.minimum(np.maximum(end[..., 1] - (column - (self._radii[1] + 1)), 0), across - 1)
        slot = self._slots.take(down * across + right, mode="clip")
        walked = self._distances.take(window * len(self._shifts) + slot)
        return np.where(slot < 0, np.inf, walked)[()]

    def distances_from(self, cells: ArrayLike) -> NDArray[np.float64]:
        """(h, w) walk to the nearest of the (n, 2) cells, with no limit; inf where cut off."""
        return walk_from_cells(self.walkable, self._graph, self._sources(cells))

    def rebuilt(self, walkable: ArrayLike) -> InfluenceGrid:
        """A new grid for a changed floor of the same shape. Only nearby windows are recomputed."""
        grid = copy.copy(self)
        grid.walkable = _checked_floor(walkable)
        if grid.walkable.shape != self.shape:
            raise ValueError(f"walkable must keep shape {self.shape}, not {grid.walkable.shape}")
        vars(grid).pop("_graph", None)
        grid._survey(self._near(grid.walkable != self.walkable, edge=False), grid._near_walls())
        return grid

    @cached_property
    def _graph(self) -> csr_array[np.float64]:
        return graph_of(self.walkable)

    def _stamp(
        self, corners: NDArray[np.int32], windows: NDArray[np.intp], strengths: Floats, size: int
    ) -> Floats:
        """Add up windows along a line: a sparse matrix with a column for each, times strengths."""
        area = len(self._shifts)
        batch = max(1, BATCH_CELLS // area)
        line = np.zeros(size, strengths.dtype)
        for start in range(0, len(corners), batch):
            part = slice(start, start + batch)
            places = (corners[part, None] + self._shifts).ravel()
            weights = self._weights.take(windows[part], axis=0).ravel()
            ends = np.arange(0, len(places) + 1, area, dtype=np.int32)
            line += csc_array((weights, places, ends), (size, len(ends) - 1)) @ strengths[part]
        return line

    def _survey(self, stale: Mask, near_walls: Mask) -> None:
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
        sources = _checked_cells(cells)
        if sources.ndim != 2:
            raise ValueError(f"cells must have shape (n, 2), not {sources.shape}")
        require(self._inside(sources), self._off_grid)
        return sources

    def _inside(self, cells: NDArray[np.intp]) -> Mask:
        """Seen as unsigned, a negative index is huge, so one comparison checks both ends."""
        return cells.view(np.uintp) < self._extent


def _checked_floor(walkable: ArrayLike) -> Mask:
    floor = np.asarray(walkable)
    if floor.ndim != 2 or floor.dtype != np.bool_ or not floor.size:
        raise ValueError(
            f"walkable must be a bool array of shape (h, w), not {floor.dtype} {floor.shape}"
        )
    if floor.size > MAX_CELLS:
        raise ValueError(f"a grid may have at most {MAX_CELLS:,} cells, not {floor.size:,}")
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
