"""Stops moving bodies at walls.

Each body is a point among the walls grown by its shape, the same walls that it finds paths round.
A step is tested along its whole length, so nothing tunnels.
"""

from collections.abc import Sequence

import numpy as np
import shapely

from game.core.mechanics.navigation import Navigator
from game.core.sim.arrays import Ints, Vectors, as_xy, from_xy, unit

LONGEST_STEP = 40.0
BUCKET = 16.0
MARGIN = 2  # buckets past each edge, since a step's middle may lie outside the arena
SKIN = 0.02  # how far off a wall a sliding body is held
NOISE = 1e-6
SLIDES = 2


class Walls:
    def __init__(self, width: float, height: float, navigators: Sequence[Navigator]) -> None:
        segments = np.concatenate([navigator.walls for navigator in navigators])
        body = np.repeat(range(len(navigators)), [len(each.walls) for each in navigators])
        start, end = from_xy(segments).T
        # One more wall, of negative length, pads the buckets' lists and is never hit.
        self._start = np.append(start, 0)
        self._turn = np.append(unit(end - start).conj(), 1)
        self._length = np.append(abs(end - start), -1)

        self._columns, self._rows = (
            int(side // BUCKET) + 1 + 2 * MARGIN for side in (width, height)
        )
        wall, row, column = self._buckets_near(segments + MARGIN * BUCKET)
        buckets = (body[wall] * self._rows + row) * self._columns + column
        order = buckets.argsort(kind="stable")
        used, first, counts = np.unique(buckets[order], return_index=True, return_counts=True)
        # List 0 is the empty one, shared by all open ground.
        self._list_of = np.zeros(len(navigators) * self._rows * self._columns, np.int32)
        self._list_of[used] = np.arange(len(used)) + 1
        self._lists = np.full((len(used) + 1, counts.max(initial=1)), len(segments))
        place = np.arange(len(order)) - first.repeat(counts)
        self._lists[self._list_of[buckets[order]], place] = wall[order]

    def _buckets_near(self, segments: np.ndarray) -> tuple[Ints, Ints, Ints]:
        """Every wall, bucket row and bucket column that are within half a step of each other."""
        last = (self._columns - 1, self._rows - 1)
        low = ((segments.min(1) - LONGEST_STEP / 2) // BUCKET).clip(0, last).astype(np.int64)
        high = ((segments.max(1) + LONGEST_STEP / 2) // BUCKET).clip(0, last).astype(np.int64)
        across, down = (high - low + 1).T
        counts = across * down
        wall = np.arange(len(segments)).repeat(counts)
        place = np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)
        row, column = low[wall, 1] + place // across[wall], low[wall, 0] + place % across[wall]
        centres = shapely.points((column + 0.5) * BUCKET, (row + 0.5) * BUCKET)
        gap = shapely.distance(np.asarray(shapely.linestrings(segments))[wall], centres)
        near = gap <= LONGEST_STEP / 2 + BUCKET / 2**0.5
        return wall[near], row[near], column[near]

    def slide(self, position: Vectors, step: Vectors, body: Ints) -> Vectors:
        """The steps, each bent along any wall that it would cross."""
        step = step.copy()
        rows, lift = self.crossings(position, step, body)
        for _ in range(SLIDES):
            if not rows.size:
                return step
            step[rows] += lift
            again, lift = self.crossings(position[rows], step[rows], body[rows])
            rows = rows[again]
        step[rows] = 0  # wedged in a corner
        return step

    def crossings(self, position: Vectors, step: Vectors, body: Ints | int) -> tuple[Ints, Vectors]:
        """The rows whose step crosses a wall, and what would lift each one back off it."""
        middle = as_xy(position + step * 0.5) * (1 / BUCKET) + MARGIN
        column, row = middle.astype(np.int64).T
        lists = self._list_of[(body * self._rows + row) * self._columns + column]
        rows = lists.nonzero()[0]
        if not rows.size:
            return rows, step[:0]
        walls = self._lists.take(lists[rows], axis=0)

        # Turned so that the wall lies along the x axis, with free ground above it.
        turn = self._turn.take(walls)
        before = (position[rows, None] - self._start.take(walls)) * turn
        after = before + step[rows, None] * turn
        sinking = (before.imag > -NOISE) & (after.imag < np.minimum(before.imag, 0))
        pairs = sinking.ravel().nonzero()[0]
        if not pairs.size:
            return pairs, step[:0]
        before, after = before.take(pairs), after.take(pairs)
        travel = after - before
        along = before.real - travel.real * before.imag / travel.imag
        hit = ((along > -NOISE) & (along < self._length[walls.take(pairs)] + NOISE)).nonzero()[0]
        crossing = rows[pairs[hit] // walls.shape[1]]
        first = np.ones(len(hit), bool)  # of each row's walls
        first[1:] = crossing[1:] != crossing[:-1]
        hit = hit[first]
        return crossing[first], 1j * (SKIN - after.imag[hit]) * turn.take(pairs[hit]).conj()
