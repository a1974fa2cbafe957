"""Finds the way for walks that are blocked, looking no farther than it must.

A path of length L stays inside the ellipse whose foci are its ends. So guess L, and join the ends
to the graph heeding only what lies in that ellipse. If the best way is no longer than the guess, it
is the shortest of all. If not, guess higher. Most detours are small, so one guess usually does.
"""

import numpy as np

from .arrays import Floats, Indices, Mask, Points
from .graph import Graph
from .sight import Sight


class Planner:
    def __init__(self, sight: Sight, graph: Graph, diagonal: float) -> None:
        self.graph = graph
        self._sight, self._diagonal = sight, diagonal

    def one(self, ends: Points) -> list[int] | None:
        """The corners on the way from a start to a goal."""
        limit = self._first_guess(abs(ends.item(1) - ends.item(0)))
        while True:
            length, chain = self.graph.way(self._sight.from_pair(ends, limit), limit)
            if length <= limit:
                return chain if length < np.inf else None
            limit = float(self._next_guess(limit, length))

    def many(self, starts: Points, goals: Points, steps: int) -> tuple[Mask, Indices]:
        """Whether each walk has a way, and its first `steps` corners."""
        ends, limits = np.array([starts, goals]), self._first_guess(np.abs(goals - starts))
        lengths, chains = np.empty(len(starts)), np.empty((len(starts), steps), dtype=np.intp)
        pending = np.arange(len(starts))
        while True:
            for batch in self._sight.batches(ends.take(pending, axis=1), limits[pending]):
                walk = pending[batch]
                seen = self._sight.from_pairs(ends.take(walk, axis=1), limits[walk])
                lengths[walk], chains[walk] = self.graph.ways(seen, limits[walk], steps)
            if not len(pending := (lengths > limits).nonzero()[0]):
                return lengths < np.inf, chains
            limits[pending] = self._next_guess(limits[pending], lengths[pending])

    def _first_guess[Length: (float, Floats)](self, straight: Length) -> Length:
        """The grid's cells are about as wide as the walls are apart."""
        return 1.03 * straight + self._sight.grid.finest.side

    def _next_guess[Length: (float, Floats)](self, guess: Length, found: Length) -> Floats:
        """A little over the way that was found, if one was; and in the end, no limit at all."""
        higher = np.minimum(1.1 * found, 4 * guess)
        return np.where(higher < self._diagonal, higher, np.inf)
