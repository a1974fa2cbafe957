"""Which corners see each other, by triangular expansion.

Cut free space into triangles, and shine a beam from each corner. A beam that enters a triangle
sees its far vertex or misses it, and goes on, narrowed, through the other two sides, until walls
stop it. So the work follows what each corner sees, however large the rest of the map is.
"""

from typing import NamedTuple

import numpy as np
import shapely

from .arrays import Floats, Indices, Points, from_xy
from .boundary import Corners
from .space import Shapes

MAX_EDGES = 5_000_000
NOTHING = -1
NARROWEST = 1e-13
"""A beam of fewer radians than this is a rounding error."""
EYES = 2_000
"""How many corners shine at once. It bounds memory."""


class Beams(NamedTuple):
    """Each lights the directions from `right` round to `left`, and is about to cross a side."""

    eye: Indices
    side: Indices
    right: Points
    left: Points


class Mesh:
    """Triangles that wind left. Side s runs from vertex s to vertex `after[s]`."""

    def __init__(self, parts: Shapes, corners: Corners) -> None:
        self.corners = corners
        triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(parts))
        rings = from_xy(shapely.get_coordinates(shapely.orient_polygons(triangles)))
        self.at = rings.reshape(-1, 4)[:, :3].ravel()
        self.after = np.roll(np.arange(len(self.at)).reshape(-1, 3), -1, axis=1).ravel()
        self.corner = _find(self.at, among=corners.tip)
        """The corner at each vertex, if there is one."""
        _, name = np.unique(self.at, return_inverse=True)
        ends = name[self.after]
        self.twin = _find(ends + 1j * name, among=name + 1j * ends)
        """The same side of the next triangle. A wall has none."""

    def seen_from(self, first: int, last: int) -> Indices:
        """(2, n): pairs of one of these corners and a corner that it sees, grazing both."""
        vertex = ((self.corner >= first) & (self.corner < last)).nonzero()[0]
        eye, side = self.corner[vertex], self.after[vertex]
        seen = [self._grazing(eye, side), self._grazing(eye, self.after[side])]
        beams = self._first_beams(eye, side)
        while len(beams.eye):
            eye, side, right, left = beams
            right_side = self.after[self.twin[side]]
            left_side = self.after[right_side]
            offset = self.at[left_side] - self.corners.tip[eye]
            past_right, short_of_left = _cross(right, offset), _cross(offset, left)
            lit = np.minimum(past_right, short_of_left) >= -self.corners.slack
            seen.append(self._grazing(eye[lit], left_side[lit]))

            split = np.sign(offset)
            beams = self._going_on(
                Beams(eye, right_side, right, np.where(short_of_left > 0, split, left)),
                Beams(eye, left_side, np.where(past_right > 0, split, right), left),
            )
        return np.concatenate(seen, axis=1)

    def _first_beams(self, eye: Indices, side: Indices) -> Beams:
        """Only lines that graze a corner matter: those between a wall and the other's extension."""
        leaving, arriving = self.corners.after[eye].conj(), self.corners.before[eye].conj()
        bend = np.angle(arriving / leaving)
        # Bearings are measured from straight out of the corner.
        inner, outer = (np.pi - bend) / 2, (np.pi + bend) / 2
        out = leaving * np.exp(1j * outer)
        right, left = np.angle((self.at[[side, self.after[side]]] - self.corners.tip[eye]) / out)
        halves = []
        for least, most in (-outer, -inner), (inner, outer):
            start = np.clip(right, least, most)
            end = np.clip(left, start, most)
            halves.append(Beams(eye, side, out * np.exp(1j * start), out * np.exp(1j * end)))
        return self._going_on(*halves)

    def _going_on(self, one: Beams, other: Beams) -> Beams:
        """Those that have some width, and have not met a wall."""
        beams = Beams._make(map(np.concatenate, zip(one, other, strict=True)))
        wide = _cross(beams.right, beams.left) > NARROWEST
        going = (wide & (self.twin[beams.side] != NOTHING)).nonzero()[0]
        return Beams._make(column[going] for column in beams)

    def _grazing(self, eye: Indices, vertex: Indices) -> Indices:
        corners, pairs = self.corners, np.array([eye, self.corner[vertex]])
        pairs = pairs[:, pairs[1] != NOTHING]
        offset = corners.at[pairs[1]] - corners.at[pairs[0]]
        return pairs[:, corners.tangent(pairs, offset).all(axis=0) & (offset != 0)]


def find_edges(parts: Shapes, corners: Corners) -> Indices:
    """(e, 2): the pairs of corners that see each other along a line that grazes both."""
    mesh, count = Mesh(parts, corners), len(corners.at)
    codes = np.empty(0, dtype=np.intp)
    for first in range(0, count, EYES):
        seen = mesh.seen_from(first, first + EYES)
        codes = np.sort(np.concatenate([codes, seen.min(axis=0) * count + seen.max(axis=0)]))
        codes = codes[np.diff(codes, prepend=-1) > 0]
        if len(codes) > MAX_EDGES:
            raise ValueError(f"the visibility graph has over {MAX_EDGES:,} edges, the limit")
    return np.column_stack(np.divmod(codes, max(count, 1)))


def _cross(one: Points, other: Points) -> Floats:
    """Positive where the other is to the left of the one."""
    return (one.conj() * other).imag


def _find(wanted: Points, among: Points) -> Indices:
    """Where each is, or NOTHING."""
    order = np.append(among.argsort(), NOTHING)
    place = order[among[order[:-1]].searchsorted(wanted)]
    return np.asarray(np.where(np.append(among, np.nan)[place] == wanted, place, NOTHING))
