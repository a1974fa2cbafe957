"""Lines of sight: which straight walks cross a barrier, and which corners a point sees."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from .arrays import ALL, Floats, Indices, Mask, Points, batches, ranges, to_xy
from .boundary import Boundary
from .grid import SegmentGrid

TURN = 2 * np.pi
FEW_PAIRS = 4_000
"""Up to this many pairs of a walk and a barrier, trying them all is quicker than using the grid."""
FEW_CORNERS = 100
"""Up to this many corners, it does not matter if they all share one cell."""


class Sightings(NamedTuple):
    """Pairs of a viewer and a corner that it sees, in the viewers' order."""

    viewer: Indices
    corner: Indices
    distance: Floats


class Sight:
    """Every walk and every viewer must start in free space."""

    def __init__(self, low: complex, high: complex, boundary: Boundary) -> None:
        self.corners, self.barriers = boundary.corners, boundary.barriers
        self.grid = SegmentGrid(*_busy_part(low, high, self.corners.at), *self.barriers.ends)
        self._few_walks = FEW_PAIRS // (len(self.barriers.length) + 1)

    def blocked(self, starts: Points, goals: Points) -> Mask:
        """Whether each walk crosses a barrier. Quickest for walks that are short, or few."""
        if len(starts) <= self._few_walks:
            return self._blocked_by(ALL, starts, goals)
        cells = self.grid.cells((starts + goals) / 2, np.abs(goals - starts))
        return self._blocked_in(cells, starts, goals)

    def _blocked_by(self, barrier: Indices | slice, starts: Points, goals: Points) -> Mask:
        """Whether each walk crosses one of these barriers."""
        crossed = self.barriers.cross(barrier, starts[:, None], goals[:, None])
        return np.asarray(np.logical_or.reduce(crossed, axis=1))

    def _blocked_in(self, cells: Indices, starts: Points, goals: Points) -> Mask:
        """Whether each walk crosses one of the barriers that its cell lists."""
        blocked = np.zeros(len(starts), dtype=bool)
        for batch in batches(self.grid.count[cells]):
            walk, barrier = self.grid.segments(cells[batch])
            crossed = self.barriers.cross(barrier, starts[batch][walk], goals[batch][walk])
            blocked[batch][walk[crossed]] = True
        return blocked

    def from_pair(self, ends: Points, limit: float) -> Sightings:
        """The corners that a start and a goal see, along lines that graze them.

        It heeds only what a path no longer than the limit could meet, which lies in an ellipse.
        So it is right about the corners of any such path, and may be wrong about others.
        """
        corners, eyes = self.corners, ends[:, None]
        near = self.barriers.within(ALL, eyes, limit).nonzero()[0]
        listed = near[: near.searchsorted(len(corners.at))]
        offset = corners.at[listed] - eyes
        legs = np.abs(offset)
        viewer, grazed = (corners.tangent(listed, offset) & (legs[0] + legs[1] <= limit)).nonzero()
        corner = listed[grazed]
        if len(corner) * len(near) <= FEW_PAIRS:
            hidden = self._blocked_by(near, ends[viewer], corners.at[corner])
        else:
            owner, facing = self.barriers.face(near, eyes).nonzero()
            hidden = self._sweep(ends, viewer, corner, owner, near[facing])
        return _sightings(viewer, corner, legs[viewer, grazed], hidden)

    def from_pairs(self, ends: Points, limits: Floats) -> Sightings:
        """The same for n starts and n goals, given as (2, n). Viewer n + i is the goal of i."""
        corners, barriers, count = self.corners, self.barriers, len(limits)
        if count <= self._few_walks:
            walk, barrier = barriers.within(ALL, ends[..., None], limits[:, None]).nonzero()
        else:
            walk, barrier = self.grid.segments(self._cells_round(ends, limits))
            near = barriers.within(barrier, ends.take(walk, axis=1), limits[walk]).nonzero()[0]
            walk, barrier = walk[near], barrier[near]
        eyes = ends.take(walk, axis=1)

        listed = (barrier < len(corners.at)).nonzero()[0]
        offset = corners.at[barrier[listed]] - eyes.take(listed, axis=1)
        end, grazed = corners.tangent(barrier[listed], offset).nonzero()
        viewer, corner = end * count + walk[listed[grazed]], barrier[listed[grazed]]
        side, facing = barriers.face(barrier, eyes).nonzero()
        owner = side * count + walk[facing]
        hidden = self._sweep(ends.ravel(), viewer, corner, owner, barrier[facing])
        return _sightings(viewer, corner, np.abs(offset[end, grazed]), hidden)

    def batches(self, ends: Points, limits: Floats) -> Iterable[slice]:
        """Runs of pairs that `from_pairs` can take at once, in bounded memory."""
        if len(limits) <= self._few_walks:
            return [ALL]
        # The constant caps a run at 2,000 pairs, whose bearings still have digits to spare.
        return batches(self.grid.count[self._cells_round(ends, limits)] + 32)

    def _cells_round(self, ends: Points, limits: Floats) -> Indices:
        return self.grid.cells((ends[0] + ends[1]) / 2, limits)

    def _sweep(
        self, eyes: Points, viewer: Indices, corner: Indices, owner: Indices, barrier: Indices
    ) -> Mask:
        """Whether each viewer's corner is hidden by a barrier whose owner is that viewer."""
        # Sort the corners by viewer, then by bearing. Each goes in twice, a turn apart, so that
        # the corners in any barrier's span of bearings are one unbroken run.
        targets = self.corners.at[corner]
        bearing = _bearings(viewer, targets - eyes[viewer])
        bearing = np.concatenate([bearing, bearing + TURN])
        order = bearing.argsort()

        # Test each barrier against only the corners in its span.
        spans = _bearings(owner, self.barriers.ends.take(barrier, axis=1) - eyes[owner])
        right, left = spans[0], spans[1]
        left[left < right - 1] += TURN  # a span that wraps is out by half a turn or more
        first, last = bearing[order].searchsorted(spans)
        span, slot = ranges(first, np.maximum(last - first, 0))
        target = np.arange(len(corner)).take(order, mode="wrap")[slot]
        hidden = np.zeros(len(corner), dtype=bool)
        hidden[target[self.barriers.hide(barrier[span], targets[target])]] = True
        return hidden


def _busy_part(low: complex, high: complex, corners: Points) -> tuple[complex, complex]:
    """The bounds, less what is far from every corner, which would only make the cells coarse."""
    if len(corners) <= FEW_CORNERS:
        return low, high
    least, most = to_xy(corners).min(axis=0), to_xy(corners).max(axis=0)
    margin = (most - least).max()
    return (
        complex(*np.maximum(least - margin, (low.real, low.imag))),
        complex(*np.minimum(most + margin, (high.real, high.imag))),
    )


def _bearings(viewer: Indices, offset: Points) -> Floats:
    """Angles, with each viewer's moved clear of the others' so that one sort serves them all."""
    return np.asarray(np.arctan2(offset.imag, offset.real) + 3 * TURN * viewer)


def _sightings(viewer: Indices, corner: Indices, distance: Floats, hidden: Mask) -> Sightings:
    """A viewer that stands on a corner has no use for it."""
    seen = np.logical_and(distance, ~hidden).nonzero()[0]
    return Sightings(viewer[seen], corner[seen], distance[seen])
