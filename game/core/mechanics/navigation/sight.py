"""Lines of sight: which straight walks cross a barrier, and which corners a point sees."""

from typing import NamedTuple

import numpy as np

from .arrays import Floats, Indices, Mask, Points, batches, ranges
from .boundary import Boundary
from .grid import SegmentGrid

TURN = 2 * np.pi


class Sightings(NamedTuple):
    """Pairs of a viewer and a corner that it sees, in the viewers' order."""

    viewer: Indices
    corner: Indices
    distance: Floats


class Sight:
    """Every walk and every viewer must start in free space."""

    def __init__(self, low: complex, high: complex, boundary: Boundary) -> None:
        self.corners, self.barriers = boundary.corners, boundary.barriers
        self.grid = SegmentGrid(low, high, self.barriers.start, self.barriers.end)

    def blocked(self, starts: Points, goals: Points) -> Mask:
        """Whether each walk crosses a barrier. Quickest for walks that are short, or few."""
        cells = self.grid.cells((starts + goals) / 2, np.abs(goals - starts))
        return self._crosses(starts, goals, cells)

    def blocked_far(self, starts: Points, goals: Points) -> Mask:
        """The same for many long walks: go a stride at a time, and drop each once it is stopped."""
        stride = 2 * self.grid.finest.side
        lengths, ahead = np.abs(goals - starts), np.sign(goals - starts)
        blocked = np.zeros(len(starts), dtype=bool)
        going, walked = np.arange(len(starts)), 0.0
        while len(going):
            cells = self.grid.cells(starts[going] + (walked + stride / 2) * ahead[going], stride)
            blocked[going] = stopped = self._crosses(starts[going], goals[going], cells)
            walked += stride
            going = going[~stopped & (lengths[going] > walked)]
        return blocked

    def _crosses(self, starts: Points, goals: Points, cells: Indices) -> Mask:
        """Whether each walk crosses one of the barriers that its cell lists."""
        barriers = self.barriers
        flatten = (goals - starts).conj()
        crosses = np.zeros(len(starts), dtype=bool)
        for batch in batches(self.grid.count[cells]):
            walk, barrier = self.grid.segments(cells[batch])
            walk += batch.start
            # The barrier must run from the right of the walk's line to the left of it...
            origin, turn = starts[walk], flatten[walk]
            from_right = ((barriers.start[barrier] - origin) * turn).imag < 0
            to_left = ((barriers.end[barrier] - origin) * turn).imag > 0
            astride = (from_right & to_left).nonzero()[0]
            walk, barrier = walk[astride], barrier[astride]
            # ...and the walk from the front of the barrier to the back.
            slack = barriers.slack[barrier]
            from_front = barriers.height(barrier, starts[walk]) > slack
            to_back = barriers.height(barrier, goals[walk]) < -slack
            crosses[walk[from_front & to_back]] = True
        return crosses

    def corners_seen(self, viewers: Points, cells: Indices) -> Sightings:
        """The corners that each viewer sees and grazes, heeding only what its cell lists."""
        corners, barriers = self.corners, self.barriers
        owner, barrier = self.grid.segments(cells)
        eye = viewers[owner]

        listed = (barrier < len(corners.at)).nonzero()[0]
        corner = barrier[listed]
        offset = corners.at[corner] - eye[listed]
        useful = (corners.tangent(corner, offset) & (offset != 0)).nonzero()[0]
        viewer, corner, offset = owner[listed[useful]], corner[useful], offset[useful]

        # Sort the corners by viewer, then by bearing. Each goes in twice, a turn apart, so that
        # the corners behind any barrier are one unbroken run.
        bearing = _bearings(viewer, offset)
        bearing = np.concatenate([bearing, bearing + TURN])
        order = bearing.argsort()
        bearing, order = bearing[order], order % max(len(corner), 1)

        # Test each barrier that faces a viewer against only the corners in its span of bearings.
        facing = (barriers.height(barrier, eye) > barriers.slack[barrier]).nonzero()[0]
        owner, barrier, eye = owner[facing], barrier[facing], eye[facing]
        right = _bearings(owner, barriers.start[barrier] - eye)
        left = _bearings(owner, barriers.end[barrier] - eye)
        left += TURN * (left < right - 1)  # a span that wraps is at least half a turn out
        first = bearing.searchsorted(right)
        span, slot = ranges(first, np.maximum(bearing.searchsorted(left, "right") - first, 0))
        barrier, target = barrier[span], order[slot]
        behind = barriers.height(barrier, corners.at[corner[target]]) < -barriers.slack[barrier]

        seen = np.ones(len(corner), dtype=bool)
        seen[target[behind]] = False
        return Sightings(viewer[seen], corner[seen], np.abs(offset[seen]))


def _bearings(viewer: Indices, offset: Points) -> Floats:
    """Angles, with each viewer's moved clear of the others' so that one sort serves them all."""
    return np.asarray(np.arctan2(offset.imag, offset.real) + 3 * TURN * viewer)
