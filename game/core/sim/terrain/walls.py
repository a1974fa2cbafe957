"""Stops moving bodies at walls.

Each body is a point among the walls grown by its shape, the same walls that it finds paths round.
A step is tested along its whole length, so nothing tunnels.
"""

from collections.abc import Sequence

import numpy as np

from game.core.mechanics.navigation import Navigator
from game.core.mechanics.navigation.arrays import ranges
from game.core.mechanics.navigation.grid import Cells
from game.core.sim.arrays import Ints, Vectors, as_xy, from_xy, unit

LONGEST_STEP = 40.0
BUCKET = 16.0
CORNER = -2 * BUCKET * (1 + 1j)  # the buckets overhang, as a step's middle may lie outside
SKIN = 0.02  # how far off a wall a sliding body is held
NOISE = 1e-6
SLIDES = 2


class Walls:
    def __init__(self, width: float, height: float, navigators: Sequence[Navigator]) -> None:
        segments = np.concatenate([navigator.walls for navigator in navigators])
        body = np.repeat(range(len(navigators)), [len(each.walls) for each in navigators])
        start, end = from_xy(segments).T
        self._start, self._turn, self._length = start, unit(end - start).conj(), abs(end - start)

        buckets = Cells(CORNER, complex(width, height) - CORNER, BUCKET)
        self._columns, self._rows = buckets.columns, buckets.rows
        bucket, wall = buckets.near(start, end, LONGEST_STEP / 2)
        # Each body's buckets list their walls one after another, in one long array.
        bucket += body[wall] * len(buckets)
        self._listed = wall[bucket.argsort(kind="stable")]
        self._count = np.bincount(bucket, minlength=len(navigators) * len(buckets))
        self._walled = self._count > 0
        self._first = self._count.cumsum() - self._count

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
        middle = position + step * 0.5 - CORNER
        column, row = (as_xy(middle) * (1 / BUCKET)).astype(np.int64).T
        buckets = (body * self._rows + row) * self._columns + column
        rows = self._walled.take(buckets).nonzero()[0]
        if not rows.size:
            return rows, step[:0]
        buckets = buckets[rows]
        mover, slot = ranges(self._first[buckets], self._count[buckets])
        rows, walls = rows[mover], self._listed[slot]

        # Turned so that the wall lies along the x axis, with free ground above it.
        turn = self._turn.take(walls)
        before = (position[rows] - self._start.take(walls)) * turn
        after = before + step[rows] * turn
        sinking = (before.imag > -NOISE) & (after.imag < np.minimum(before.imag, 0))
        pairs = sinking.nonzero()[0]
        if not pairs.size:
            return pairs, step[:0]
        before, after = before.take(pairs), after.take(pairs)
        travel = after - before
        along = before.real - travel.real * before.imag / travel.imag
        hit = ((along > -NOISE) & (along < self._length[walls.take(pairs)] + NOISE)).nonzero()[0]
        crossing = rows[pairs[hit]]
        first = np.ones(len(hit), bool)  # of each row's walls
        first[1:] = crossing[1:] != crossing[:-1]
        hit = hit[first]
        return crossing[first], 1j * (SKIN - after.imag[hit]) * turn.take(pairs[hit]).conj()
