"""Lines of sight: which straight walks cross a barrier, and which corners a point sees."""

from typing import NamedTuple

import numpy as np

from .arrays import ALL, Floats, Indices, Mask, Points, batches, ranges
from .boundary import Boundary
from .grid import SegmentGrid

TURN = 2 * np.pi
FEW_PAIRS = 2_000
"""Up to this many pairs of a walk and a barrier, trying them all is quicker than the grid."""


class Sightings(NamedTuple):
    """Pairs of a viewer and a corner that it sees, in the viewers' order."""

    viewer: Indices
    corner: Indices
    distance: Floats


class Sight:
    """Every walk and every viewer must start in free space."""

    def __init__(self, low: complex, high: complex, boundary: Boundary) -> None:
        self.corners, self.barriers = boundary.corners, boundary.barriers
        self.grid = SegmentGrid(low, high, *self.barriers.ends)

    def blocked(self, starts: Points, goals: Points) -> Mask:
        """Whether each walk crosses a barrier. Quickest for walks that are short, or few."""
        barriers = self.barriers
        if len(starts) * len(barriers.front) > FEW_PAIRS:
            cells = self.grid.cells((starts + goals) / 2, np.abs(goals - starts))
            return self._blocked_in(cells, starts, goals)
        across = barriers.face(ALL, starts[:, None]) & barriers.hide(ALL, goals[:, None])
        blocked = np.zeros(len(starts), dtype=bool)
        blocked[self._hits(starts, goals, *across.nonzero())] = True
        return blocked

    def blocked_far(self, starts: Points, goals: Points) -> Mask:
        """The same for many long walks: go a stride at a time, and drop each once it is stopped."""
        stride = 2 * self.grid.finest.side
        lengths, ahead = np.abs(goals - starts), np.sign(goals - starts)
        blocked = np.zeros(len(starts), dtype=bool)
        going, walked = np.arange(len(starts)), 0.0
        while len(going):
            cells = self.grid.cells(starts[going] + (walked + stride / 2) * ahead[going], stride)
            blocked[going] = stopped = self._blocked_in(cells, starts[going], goals[going])
            walked += stride
            going = going[~stopped & (lengths[going] > walked)]
        return blocked

    def _blocked_in(self, cells: Indices, starts: Points, goals: Points) -> Mask:
        """Whether each walk crosses one of the barriers that its cell lists."""
        barriers = self.barriers
        blocked = np.zeros(len(starts), dtype=bool)
        for batch in batches(self.grid.count[cells]):
            walk, barrier = self.grid.segments(cells[batch])
            walk += batch.start
            across = barriers.face(barrier, starts[walk]) & barriers.hide(barrier, goals[walk])
            pair = across.nonzero()[0]
            blocked[self._hits(starts, goals, walk[pair], barrier[pair])] = True
        return blocked

    def _hits(self, starts: Points, goals: Points, walk: Indices, barrier: Indices) -> Indices:
        """Of walks that cross a barrier's line, those that do so between its ends."""
        ends = self.barriers.ends.take(barrier, axis=1) - starts[walk]
        leftward = (ends * (goals - starts).conj()[walk]).imag > 0
        return walk[leftward[0] != leftward[1]]

    def corners_seen(self, viewers: Points) -> Sightings:
        """The corners that each viewer sees along a line that grazes them."""
        eyes = viewers[:, None]
        viewer, corner = self.corners.tangent(ALL, self.corners.at - eyes).nonzero()
        owner, barrier = self.barriers.face(ALL, eyes).nonzero()
        return self._unhidden(viewers, viewer, corner, owner, barrier)

    def corners_seen_in(self, cells: Indices, viewers: Points) -> Sightings:
        """The same, as though there were nothing but what each viewer's cell lists."""
        corners = self.corners
        owner, barrier = self.grid.segments(cells)
        listed = (barrier < len(corners.at)).nonzero()[0]
        viewer, corner = owner[listed], barrier[listed]
        grazed = corners.tangent(corner, corners.at[corner] - viewers[viewer]).nonzero()[0]
        facing = self.barriers.face(barrier, viewers[owner]).nonzero()[0]
        return self._unhidden(
            viewers, viewer[grazed], corner[grazed], owner[facing], barrier[facing]
        )

    def _unhidden(
        self, viewers: Points, viewer: Indices, corner: Indices, owner: Indices, barrier: Indices
    ) -> Sightings:
        """The (viewer, corner) pairs that no (owner, barrier) pair of the same viewer hides."""
        targets = self.corners.at[corner]
        offset = targets - viewers[viewer]

        # Sort the corners by viewer, then by bearing. Each goes in twice, a turn apart, so that
        # the corners in any barrier's span of bearings are one unbroken run.
        bearing = _bearings(viewer, offset)
        bearing = np.concatenate([bearing, bearing + TURN])
        order = bearing.argsort()
        bearing, order = bearing[order], order % max(len(corner), 1)

        # Test each barrier against only the corners in its span.
        spans = _bearings(owner, self.barriers.ends.take(barrier, axis=1) - viewers[owner])
        spans[1, spans[1] < spans[0] - 1] += TURN  # a span that wraps is half a turn out, or more
        first, last = bearing.searchsorted(spans)
        span, slot = ranges(first, np.maximum(last - first, 0))
        target = order[slot]

        seen = offset != 0
        seen[target[self.barriers.hide(barrier[span], targets[target])]] = False
        return Sightings(viewer[seen], corner[seen], np.abs(offset[seen]))


def _bearings(viewer: Indices, offset: Points) -> Floats:
    """Angles, with each viewer's moved clear of the others' so that one sort serves them all."""
    return np.asarray(np.arctan2(offset.imag, offset.real) + 3 * TURN * viewer)
