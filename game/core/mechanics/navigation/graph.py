"""The visibility graph of the corners, and the shortest ways through it."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from .arrays import BATCH, Floats, Indices, batches, ranges
from .sight import Sight, Sightings

END = -1
"""Pads a chain of corners."""
MAX_EDGES = 5_000_000
MAX_TABLE = 5_000
"""Up to this many corners, ways between them are remembered: 10 bytes a pair, 250 MB at most."""


def find_edges(sight: Sight) -> Indices:
    """(e, 2): the pairs of corners that see each other along a line that grazes both."""
    corners = sight.corners
    count = len(corners.at)
    everyone = np.arange(count)
    edges, total = [np.empty((0, 2), dtype=np.intp)], 0
    for batch in batches((count - everyone) // 8):
        near, far = everyone[batch, None], everyone[batch.start :]
        offset = corners.at[far] - corners.at[near]
        row, column = (corners.tangent(near, offset) & (near < far)).nonzero()
        taut = corners.tangent(far[column], offset[row, column])
        one, other = row[taut] + batch.start, column[taut] + batch.start
        clear = ~sight.blocked_far(corners.at[one], corners.at[other])
        edges.append(np.column_stack([one[clear], other[clear]]))
        if (total := total + len(edges[-1])) > MAX_EDGES:
            raise ValueError(f"the visibility graph has over {MAX_EDGES:,} edges, the limit")
    return np.concatenate(edges)


class Graph:
    def __init__(self, sight: Sight) -> None:
        self.edges = find_edges(sight)
        self.size = size = len(sight.corners.at)
        one, other = np.concatenate([self.edges, self.edges[:, ::-1]]).T.astype(np.int32)
        lengths = np.abs(sight.corners.at[one] - sight.corners.at[other])
        self._links = csr_array((lengths, (one, other)), shape=(size, size))

        # Row j says how far each corner is from corner j, and which corner comes next on the way
        # there. Rows take no memory until they are filled. The spare last column keeps END at END.
        rows = size if size <= MAX_TABLE else 0
        self._known = np.zeros(rows, dtype=bool)
        self._distance = np.empty((rows, size))
        self._next = np.empty((rows, size + 1), dtype=np.int16)

    def learn(self, corners: Indices) -> None:
        """Fill in the table's rows for these corners."""
        if (known := self._known[corners]).all():
            return
        new = np.unique(corners[~known])
        for rows in np.array_split(new, 1 + len(new) * self.size // (16 * BATCH)):
            distance, onward = dijkstra(self._links, indices=rows, return_predecessors=True)
            self._distance[rows] = distance
            self._next[rows, :-1] = np.maximum(onward, END)
        self._next[new, -1] = END
        self._known[new] = True

    def connect(self, seen: Sightings, count: int, steps: int) -> tuple[Floats, Indices]:
        """The shortest ways from viewer i to viewer `count` + i, through corners that they see.

        Gives their lengths (inf for none), and their first `steps` corners, padded with END.
        """
        lengths, chains = np.full(count, np.inf), np.full((count, steps), END)
        first = seen.viewer.searchsorted(np.arange(2 * count + 1))
        solve = self._look_up if self.size <= MAX_TABLE else self._search
        solve(seen, first, lengths, chains)
        return lengths, chains

    def _look_up(self, seen: Sightings, first: Indices, lengths: Floats, chains: Indices) -> None:
        """Try every corner that a start sees with every corner that its goal sees."""
        count = len(lengths)
        self.learn(seen.corner[first[count] :])
        goal = seen.viewer[: first[count]] + count
        leave, arrive = ranges(first[goal], first[goal + 1] - first[goal])
        query, here, last = seen.viewer[leave], seen.corner[leave], seen.corner[arrive]
        total = seen.distance[leave] + self._distance[last, here] + seen.distance[arrive]
        np.minimum.at(lengths, query, total)

        best = (total == lengths[query]).nonzero()[0]
        query, here, last = query[best], here[best], last[best]
        for step in range(chains.shape[1]):
            chains[query, step] = here  # of ways that tie, the last is written last at each step
            here = self._next[last, here]
            if here.max(initial=END) == END:
                break

    def _search(self, seen: Sightings, first: Indices, lengths: Floats, chains: Indices) -> None:
        """With too many corners for a table: make each goal a node, and search from there."""
        links, node = self._links, self.size
        for query in range(len(lengths)):
            leave, arrive = (slice(*first[i : i + 2]) for i in (query, query + len(lengths)))
            weights = np.concatenate([links.data, seen.distance[arrive]])
            targets = np.concatenate([links.indices, seen.corner[arrive]], dtype=np.int32)
            rows = np.concatenate([links.indptr, [len(targets)]], dtype=np.int32)
            joined = csr_array((weights, targets, rows), shape=(node + 1, node + 1))
            distance, onward = dijkstra(joined, indices=node, return_predecessors=True)
            total = seen.distance[leave] + distance[seen.corner[leave]]
            lengths[query] = total.min(initial=np.inf)
            if lengths[query] < np.inf:
                here = seen.corner[leave][total.argmin()]
                for step in range(chains.shape[1]):
                    chains[query, step] = here
                    if (here := onward[here]) == node:
                        break
