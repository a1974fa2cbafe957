"""The edge of free space: its walls, the corners that paths bend at, and barriers to sight.

A path may touch a wall but not cross it, and rounding cannot tell the two apart. So walks are
tested against *barriers*: the walls, sunk a hair into the obstacles. Whatever only touches a wall
misses its barrier, and whatever enters, even exactly through a vertex, crosses one. Where two
obstacles meet at a point (a *pinch*), sinking would open a gap, and a short barrier plugs it.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import shapely

from .arrays import Floats, Indices, Mask, Points
from .space import Shapes, edges

SINK = 100
"""How deep the barriers lie, in units of the rounding noise that we allow for."""
STRAIGHT = 1e-11
"""A bend of fewer radians than this is no bend."""


@dataclass(frozen=True)
class Corners:
    """The vertices that jut into free space. A shortest path bends nowhere else."""

    at: Points
    tip: Points
    """The vertex of free space. For a polygon body it is a hair from `at`: see `space.slimmed`."""
    before: Points
    after: Points
    """For each of a corner's two walls, the rotation that lays it along the x axis."""
    slack: float

    def tangent(self, corner: Indices, offset: Points) -> Mask:
        """Whether the line from a corner along `offset` grazes it, having both walls on one side.

        A path that bent at a corner along any other line could be pulled tighter.
        """
        one, other = (offset * self.before[corner]).imag, (offset * self.after[corner]).imag
        return (np.minimum(one, other) <= self.slack) & (np.maximum(one, other) >= -self.slack)


@dataclass(frozen=True)
class Barriers:
    """Segments that stop a walk from their left to their right. Barrier i starts at corner i."""

    ends: Points
    """(2, b): where each starts, and where it ends."""
    middle: Points
    length: Floats
    flatten: Points
    """The rotation that lays each along the x axis."""
    front: Floats
    back: Floats
    """Each one's y after that rotation. They differ only for a plug, which has a thickness so that
    a walk may begin or end on its pinch."""

    def within(self, barrier: Indices | slice, foci: Points, limit: Floats | float) -> Mask:
        """Whether a path between two foci that is no longer than the limit might meet each."""
        legs = np.abs(foci - self.middle[barrier])
        return np.asarray(legs[0] + legs[1] - self.length[barrier] <= limit)

    def cross(self, barrier: Indices | slice, starts: Points, goals: Points) -> Mask:
        """Whether each walk goes from the front of its barrier to the back, between its ends."""
        turn = (goals - starts).conj()
        level = (starts * turn).imag
        crossed: Mask = (self.ends[0][barrier] * turn).imag < level
        crossed &= (self.ends[1][barrier] * turn).imag > level
        crossed &= self.face(barrier, starts)
        crossed &= self.hide(barrier, goals)
        return crossed

    def face(self, barrier: Indices | slice, points: Points) -> Mask:
        """Whether each point is in front of its barrier's line."""
        return (points * self.flatten[barrier]).imag > self.front[barrier]

    def hide(self, barrier: Indices | slice, points: Points) -> Mask:
        """Whether each point is behind its barrier's line."""
        return (points * self.flatten[barrier]).imag < self.back[barrier]


@dataclass(frozen=True)
class Boundary:
    walls: Points
    """(m, 2): starts and ends, with free space on the left."""
    corners: Corners
    barriers: Barriers
    pinches: Points


def trace(regions: Shapes, noise: float, exact: Callable[[Points], Points]) -> Boundary:
    """`exact` says where the corners would be, had the body not been slimmed."""
    starts, ends = _walls(regions)
    count = len(starts)

    # Each wall is a spoke of both its vertices: spoke i leaves along wall i, and spoke count + i
    # points back along it. Turning left round a vertex, free and solid wedges take turns, and a
    # free one follows each leaving spoke.
    hub = np.concatenate([starts, ends])
    angle = np.angle(np.concatenate([ends - starts, starts - ends]))
    order = np.lexsort([angle, hub.imag, hub.real])
    following = np.empty_like(order)
    following[order] = order[_next_in_group(hub[order])]
    wedge = (angle[following] - angle) % (2 * np.pi)
    previous = following[:count] - count  # the wall on the other side of each free wedge

    # Sink each solid wedge's tip along its bisector, and the two walls that meet there with it.
    half = wedge[count:] / 2
    depth = SINK * noise / np.maximum(np.sin(half), 0.01)
    sunk_ends = ends + depth * np.exp(1j * (angle[count:] + half))
    sunk_starts = starts.copy()
    sunk_starts[following[count:]] = sunk_ends
    pinched = sunk_starts != sunk_ends[previous]

    juts = wedge[:count] > np.pi + STRAIGHT
    corners_first = np.argsort(~juts, kind="stable")
    first = np.concatenate([sunk_starts[corners_first], sunk_ends[previous[pinched]]])
    last = np.concatenate([sunk_ends[corners_first], sunk_starts[pinched]])
    plug_slack = 2 * np.maximum(np.abs(sunk_starts - starts), depth[previous])[pinched]
    along = np.sign(last - first)
    level, slack = (first * along.conj()).imag, np.concatenate([np.zeros(count), plug_slack])
    flatten = np.sign(ends - starts).conj()
    return Boundary(
        walls=np.column_stack([starts, ends]),
        corners=Corners(
            exact(starts[juts]), starts[juts], flatten[previous[juts]], flatten[juts], SINK * noise
        ),
        # Barriers overlap a little at their ends, so that nothing slips between two of them.
        barriers=Barriers(
            ends=np.stack([first - noise * along, last + noise * along]),
            middle=(first + last) / 2,
            length=np.abs(last - first),
            flatten=along.conj(),
            front=level + slack,
            back=level - slack,
        ),
        pinches=starts[pinched],
    )


def _walls(regions: Shapes) -> tuple[Points, Points]:
    """The rings' edges, joined where they run straight on and nothing else touches them."""
    starts, ends, ring = edges(shapely.get_rings(regions))
    real = starts != ends
    starts, ends, ring = starts[real], ends[real], ring[real]
    onward = _next_in_group(ring)
    bends = np.abs(np.angle((ends - starts)[onward] / (ends - starts))) > STRAIGHT
    _, vertex, uses = np.unique(ends, return_inverse=True, return_counts=True)
    keep = bends | (uses[vertex] > 1)
    return ends[keep], ends[keep][_next_in_group(ring[keep])]


def _next_in_group(groups: Points | Indices) -> Indices:
    """For a sorted array, each index plus one, but wrapping round within a run of equal values."""
    onward = np.arange(1, len(groups) + 1)
    _, first, size = np.unique(groups, return_index=True, return_counts=True)
    onward[first + size - 1] = first
    return onward
