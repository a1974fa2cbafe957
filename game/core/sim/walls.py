"""Stops moving bodies at walls.

Each body is a point among the walls grown by its shape, the same walls that it finds paths round.
A step is tested along its whole length, so nothing tunnels.
"""

from collections.abc import Sequence

import numpy as np
import shapely

from game.core.mechanics.navigation import Navigator
from game.core.sim.arrays import Bools, Ints, Vectors, from_xy, unit

LONGEST_STEP = 16.0
BUCKET = 20.0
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

        self._columns, self._rows = int(width // BUCKET) + 1, int(height // BUCKET) + 1
        wall, row, column = self._buckets_near(segments)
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
        """Every wall, bucket row and bucket column that are within one step of each other."""
        last = (self._columns - 1, self._rows - 1)
        low = ((segments.min(1) - LONGEST_STEP) // BUCKET).clip(0, last).astype(np.int64)
        high = ((segments.max(1) + LONGEST_STEP) // BUCKET).clip(0, last).astype(np.int64)
        across, down = (high - low + 1).T
        counts = across * down
        wall = np.arange(len(segments)).repeat(counts)
        place = np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)
        row, column = low[wall, 1] + place // across[wall], low[wall, 0] + place % across[wall]
        centres = shapely.points((column + 0.5) * BUCKET, (row + 0.5) * BUCKET)
        gap = shapely.distance(np.asarray(shapely.linestrings(segments))[wall], centres)
        near = gap <= LONGEST_STEP + BUCKET / 2**0.5
        return wall[near], row[near], column[near]

    def slide(self, position: Vectors, step: Vectors, body: Ints) -> None:
        """Bends each step, in place, along any wall that it would cross."""
        rows, walls = self._nearby(position, body)
        for attempt in range(SLIDES + 1):
            if not rows.size:
                return
            crossed, lift = self._crossings(position[rows], step[rows], walls)
            rows, walls = rows[crossed], walls[crossed]
            if attempt < SLIDES:
                step[rows] += lift
        step[rows] = 0  # wedged in a corner

    def stops(self, position: Vectors, step: Vectors, body: int) -> Bools:
        """Which steps would cross a wall."""
        rows, walls = self._nearby(position, body)
        stopped = np.zeros(len(position), bool)
        stopped[rows[self._crossings(position[rows], step[rows], walls)[0]]] = True
        return stopped

    def _nearby(self, position: Vectors, body: Ints | int) -> tuple[Ints, Ints]:
        """The rows that have walls within a step, and a padded list of those walls for each."""
        row = (position.imag * (1 / BUCKET)).astype(np.int64)
        column = (position.real * (1 / BUCKET)).astype(np.int64)
        lists = self._list_of[(body * self._rows + row) * self._columns + column]
        rows = lists.nonzero()[0]
        return rows, self._lists.take(lists[rows], axis=0)

    def _crossings(self, position: Vectors, step: Vectors, walls: Ints) -> tuple[Ints, Vectors]:
        """The rows that cross a wall, and what lifts each one's step back off it."""
        # Turned so that the wall lies along the x axis, with free ground above it.
        turn = self._turn[walls]
        before = (position[:, None] - self._start[walls]) * turn
        after = before + step[:, None] * turn
        row, slot = ((before.imag > -NOISE) & (after.imag < np.minimum(before.imag, 0))).nonzero()
        if not row.size:
            return row, step[:0]
        before, after = before[row, slot], after[row, slot]
        along = before.real + (after - before).real * before.imag / (before - after).imag
        hit = (along > -NOISE) & (along < self._length[walls[row, slot]] + NOISE)
        hit = hit.nonzero()[0]
        if hit.size > 1:  # one wall for each row
            hit = hit[np.diff(row[hit], prepend=-1) > 0]
        row = row[hit]
        return row, 1j * (SKIN - after.imag[hit]) * turn[row, slot[hit]].conj()
