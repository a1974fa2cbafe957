"""The visibility graph of the corners, and the shortest ways through it."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from .arrays import Floats, Indices, ranges
from .sight import Sight, Sightings
from .table import END, all_ways

MAX_TABLE = 5_000
"""Up to this many corners, ways between them are remembered: 10 bytes a pair, 250 MB at most."""
MAX_COMPLETE = 2_000
"""Up to this many (a quarter, if lazy) all are worked out at once; beyond, as they are needed."""


class Graph:
    """Joins starts to goals. Viewers 0 to n − 1 are the starts, and n to 2n − 1 their goals."""

    def __init__(self, sight: Sight, edges: Indices, *, lazy: bool) -> None:
        self.edges = edges
        self.size = size = len(sight.corners.at)
        one, other = np.concatenate([self.edges, self.edges[:, ::-1]]).T.astype(np.int32)
        lengths = np.abs(sight.corners.at[one] - sight.corners.at[other])
        self._links = csr_array((lengths, (one, other)), shape=(size, size))

        # Row j says how far each corner is from corner j, and which corner comes next on the way
        # there. Rows take no memory until they are filled. The spare last column keeps END at END.
        rows = size if size <= MAX_TABLE else 0
        self._distance = np.empty((rows, size))
        self._next = np.empty((rows, size + 1), dtype=np.int16)
        self._reach = np.zeros(rows)  # each row is right as far as this
        self._nearby = 8 * sight.grid.finest.side
        self._complete = size <= min(MAX_COMPLETE // 4 if lazy else MAX_COMPLETE, MAX_TABLE)
        if self._complete:
            self._distance, self._next[:, :-1] = all_ways(self._links, sight.corners.at)
            self._next[:, -1] = END

    def way(self, seen: Sightings, limit: float) -> tuple[float, list[int]]:
        """For one start and goal: the shortest way's length, or inf, and its corners.

        A way that is longer than the limit may be missed, or may not be the shortest.
        """
        split = seen.viewer.searchsorted(1)
        first, out = seen.corner[:split], seen.distance[:split]
        last, back = seen.corner[split:], seen.distance[split:]
        if not len(first) or not len(last):
            return np.inf, []
        if self._complete:
            total = self._distance[last[:, None], first] + out + back[:, None]
            row, column = divmod(int(total.argmin()), len(first))
            length, onward = total[row, column], self._next[last[row]]
        else:
            distance, onward = self._search(last, back, limit)
            total = out + distance[first]
            column = int(total.argmin())
            length = total[column]
        chain = [first.item(column)]
        while 0 <= (corner := onward.item(chain[-1])) < self.size:
            chain.append(corner)
        return length, chain

    def ways(self, seen: Sightings, limits: Floats, steps: int) -> tuple[Floats, Indices]:
        """For many: their lengths, and their first `steps` corners, padded with END."""
        count = len(limits)
        lengths, chains = np.full(count, np.inf), np.full((count, steps), END)
        if self.size > MAX_TABLE:
            for i in range(count):
                own = seen.viewer % count == i
                pair = Sightings(seen.viewer[own] // count, seen.corner[own], seen.distance[own])
                lengths[i], chain = self.way(pair, limits[i])
                chains[i, : len(chain)] = chain[:steps]
            return lengths, chains

        first = seen.viewer.searchsorted(np.arange(count, 2 * count + 1))
        if not self._complete:
            self._learn(seen.corner[first[0] :], limits[seen.viewer[first[0] :] - count])

        # Try every corner that a start sees with every corner that its goal sees.
        query = seen.viewer[: first[0]]
        leave, arrive = ranges(first[query], first[query + 1] - first[query])
        query, here, last = query[leave], seen.corner[leave], seen.corner[arrive]
        total = self._distance[last, here] + seen.distance[leave] + seen.distance[arrive]
        np.minimum.at(lengths, query, total)

        best = (total == lengths[query]).nonzero()[0]
        best = best[query[best].searchsorted(query[best])]  # of any that tie, the first
        query, here, last = query[best], here[best], last[best]
        for step in range(steps):
            chains[query, step] = here
            here = self._next[last, here]
            if not np.count_nonzero(here != END):
                break
        return lengths, chains

    def _learn(self, corners: Indices, needed: Floats) -> None:
        """Make these rows right as far as is needed. Most walks are short, and those are cheap."""
        for reach, wanted in ((np.inf, needed > self._nearby), (self._nearby, True)):
            self._fill(np.unique(corners[wanted & (self._reach[corners] < reach)]), reach)

    def _fill(self, corners: Indices, reach: float) -> None:
        for first in range(0, len(corners), 256):
            rows = corners[first : first + 256]
            distance, onward = dijkstra(
                self._links, indices=rows, return_predecessors=True, limit=reach
            )
            self._distance[rows], self._reach[rows] = distance, reach
            self._next[rows, :-1], self._next[rows, -1] = np.maximum(onward, END), END

    def _search(
        self, corners: Indices, distances: Floats, limit: float
    ) -> tuple[Floats, NDArray[np.int32]]:
        """Add a node that is joined to these corners, and work out its row."""
        links, node = self._links, self.size
        weights = np.concatenate([links.data, distances])
        targets = np.concatenate([links.indices, corners], dtype=np.int32)
        rows = np.concatenate([links.indptr, [len(targets)]], dtype=np.int32)
        joined = csr_array((weights, targets, rows), shape=(node + 1, node + 1))
        distance, onward = dijkstra(joined, indices=[node], return_predecessors=True, limit=limit)
        return distance[0], onward[0]
