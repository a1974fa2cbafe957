"""Walked distances on a grid, by sixteen moves: straight, diagonal and the knight's.

With the knight's moves a walk over open ground is within 3% of the straight line, so influence
spreads in circles. A move needs every cell that it brushes, so nothing slips between diagonals.
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
lazy from scipy.sparse.csgraph import dijkstra  # slow to import, and no menu needs it

Mask = NDArray[np.bool_]

MARGIN = 2  # the longest move along one axis
BATCH_CELLS = 40_000  # windows are walked this many cells at a time, to stay in the cache

# (rows, columns) of a move: the cells that it brushes. Each also runs backwards.
_MOVES = {
    (0, 1): (),
    (1, 0): (),
    (1, 1): ((0, 1), (1, 0)),
    (1, -1): ((0, -1), (1, 0)),
    (1, 2): ((0, 1), (1, 1)),
    (1, -2): ((0, -1), (1, -1)),
    (2, 1): ((1, 0), (1, 1)),
    (2, -1): ((1, 0), (1, -1)),
}


def graph_of(walkable: Mask) -> csr_array[np.float64]:
    """Every move, both ways, between the cells of the floor with a MARGIN of wall round it."""
    floor = np.pad(walkable, MARGIN)
    starts, ends, lengths = [], [], []
    for shift, length, allowed in _moves(floor.ravel(), floor.shape[1]):
        here = np.flatnonzero(allowed).astype(np.int32)
        starts += [here, here + shift]
        ends += [here + shift, here]
        lengths.append(np.full(2 * len(here), length))
    edges = (np.concatenate(starts), np.concatenate(ends))
    return csr_array((np.concatenate(lengths), edges), shape=(floor.size, floor.size))


def walk_from_cells(
    walkable: Mask, graph: csr_array[np.float64], cells: NDArray[np.intp]
) -> NDArray[np.float64]:
    """(h, w) distance to the nearest of these numbered cells, however far; inf where cut off."""
    row, column = np.divmod(cells, walkable.shape[1])
    width = walkable.shape[1] + 2 * MARGIN
    distances = dijkstra(graph, indices=(row + MARGIN) * width + column + MARGIN, min_only=True)
    inside = distances.reshape(-1, width)[MARGIN:-MARGIN, MARGIN:-MARGIN]
    return np.where(walkable, inside, np.inf)


def walk_from_centres(patches: Mask, reach: float) -> NDArray[np.float32]:
    """For (n, h, w) patches of floor, the distance from each one's centre; inf beyond `reach`."""
    distances = np.empty(patches.shape, np.float32)
    batch = max(1, BATCH_CELLS // math.prod(patches.shape[1:]))
    for start in range(0, len(patches), batch):
        distances[start : start + batch] = _relax(patches[start : start + batch], reach)
    return distances


def _relax(patches: Mask, reach: float) -> NDArray[np.float32]:
    """Bellman-Ford on all the patches at once: take every move until no distance shortens."""
    count, height, width = patches.shape
    floor = np.zeros((height + 1, width + 1, count), bool)  # a wall stops moves wrapping round
    floor[:height, :width] = patches.transpose(1, 2, 0)
    walked = np.full(floor.shape, np.inf, np.float32)
    centre = (height // 2, width // 2)
    walked[centre][floor[centre]] = 0

    line = walked.reshape(-1, count)
    steps = [
        (line[: len(allowed)], line[shift:], np.where(allowed, np.float32(length), np.inf))
        for shift, length, allowed in _moves(floor.reshape(-1, count), width + 1)
    ]
    while True:
        before = np.minimum(line, reach + 1)
        for here, there, cost in steps:
            np.minimum(there, here + cost, out=there)
            np.minimum(here, there + cost, out=here)
        # The tolerance ignores walks that differ only in the order their lengths were added.
        if not (line < before - 1e-4).any():
            break
    walked[walked > reach] = np.inf
    return walked[:height, :width].transpose(2, 0, 1)


def _moves(floor: Mask, width: int) -> Iterator[tuple[int, float, Mask]]:
    """Each move over a floor flattened row by row: its shift, its length, where it may start."""
    for (rows, columns), brushed in _MOVES.items():
        shift = rows * width + columns
        if not 0 < shift < len(floor):
            continue
        span = len(floor) - shift
        allowed = floor[:span] & floor[shift:]
        for row, column in brushed:
            allowed &= np.roll(floor, -(row * width + column), axis=0)[:span]
        yield shift, math.hypot(rows, columns), allowed
