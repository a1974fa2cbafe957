"""The shortest ways between all corners, with far fewer searches than one from each.

Search from every few corners only. Any other corner's distance to anywhere is the least, over its
neighbours, of the step there plus the neighbour's own distance. Sweep that rule across the map
until nothing shortens. A way soon meets a corner that was searched, so a few sweeps do.
"""

from itertools import cycle

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from .arrays import Floats, Indices, Points

END = -1
"""Pads a chain of corners."""
FEW_LINKS = 2_500
"""Searching this many links costs less than sweeping one corner."""
MAX_STRIDE = 5

type Links = csr_array[np.float64]


def all_ways(links: Links, at: Points) -> tuple[Floats, NDArray[np.int16]]:
    """Row j of each: how far every corner is from corner j, and which comes next on the way."""
    size, stride = len(at), min(links.nnz // FEW_LINKS + 1, MAX_STRIDE)
    searched, swept = np.arange(0, size, stride), (np.arange(size) % stride).nonzero()[0]
    distance, onward = np.empty((size, size)), np.empty((size, size), dtype=np.int16)
    distance[searched], previous = dijkstra(links, indices=searched, return_predecessors=True)
    onward[searched] = np.maximum(previous, END)
    if len(swept):
        known = np.full((size, len(swept)), np.inf)
        known[searched], known[swept, np.arange(len(swept))] = distance[searched][:, swept], 0
        _sweep(links, at, swept, known)
        distance[swept], onward[swept] = known.T, _first_steps(links, known).T
    return distance, onward


def _sweep(links: Links, at: Points, swept: Indices, distance: Floats) -> None:
    """Shorten the distances from each corner to the swept ones, heading each way in turn."""
    steps = _steps(links)
    for heading in cycle([1, 1j, -1, -1j]):
        before = distance[swept]
        for corner in swept[(at[swept] * heading).real.argsort()].tolist():
            neighbours, lengths = steps[corner]
            ways, row = distance.take(neighbours, axis=0), distance[corner]
            ways += lengths
            np.minimum(row, np.minimum.reduce(ways, initial=np.inf), out=row)
        after = distance[swept]
        distance[swept] = after = np.minimum(after, after.T)
        # The tolerance ignores ways that differ only in the order their lengths were added.
        if not (after < before * (1 - 1e-14)).any():
            return


def _first_steps(links: Links, distance: Floats) -> NDArray[np.int16]:
    """For each of these distances, the neighbour by which it is walked."""
    onward = np.full(distance.shape, END, dtype=np.int16)
    for corner, (neighbours, lengths) in enumerate(_steps(links)):
        if len(neighbours):
            onward[corner] = neighbours[(distance[neighbours] + lengths).argmin(axis=0)]
    onward[(distance == 0) | (distance == np.inf)] = END
    return onward


def _steps(links: Links) -> list[tuple[Indices, Floats]]:
    """Each corner's neighbours, and a column of the distances to them."""
    neighbours = np.split(links.indices.astype(np.intp), links.indptr[1:-1])
    return list(zip(neighbours, np.split(links.data[:, None], links.indptr[1:-1]), strict=True))
