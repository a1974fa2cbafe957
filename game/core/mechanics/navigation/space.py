"""Free space: where the body's (0, 0) may stand. In it, every body is a point."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.spatial import KDTree
from shapely.geometry.base import BaseGeometry

from .arrays import Indices, Points, from_xy, to_xy

Shapes = NDArray[np.object_]

MAX_SUMS = 10_000_000
HAIR = 4
"""How much a polygon body is slimmed on each side, in units of the rounding noise."""


def circle(radius: float, tolerance: float) -> Points:
    """The plainest polygon round a circle that stands out by at most `tolerance` × radius.

    Its sides are a multiple of four, so that it is exactly as wide and as tall as the circle.
    """
    sides = 4 * math.ceil(math.pi / math.acos(1 / (1 + tolerance)) / 4)
    half_side = math.pi / sides
    quarter = np.exp(1j * half_side * np.arange(1, sides // 2, 2)) * radius / math.cos(half_side)
    quarter.real[0] = quarter.imag[-1] = radius  # exactly, whatever the rounding
    return np.concatenate([quarter, 1j * quarter, -quarter, -1j * quarter])


def slimmed(body: Points, noise: float) -> Points:
    """A polygon scaled down by a hair, so that a gap exactly as wide as it is open."""
    centre = body.mean()
    depth = shapely.distance(shapely.linearrings(to_xy(body)), spots(centre[None]))[0]
    return np.asarray(body + (centre - body) * min(HAIR * noise / depth, 0.5))


def snapped(points: Points, pieces: Shapes, within: float) -> Points:
    """The points, each moved to a vertex of the pieces if there is one so near."""
    vertices = shapely.get_coordinates(pieces)
    gap, nearest = KDTree(vertices).query(to_xy(points), distance_upper_bound=within)
    moved, near = points.copy(), np.isfinite(gap)
    moved[near] = from_xy(vertices[np.asarray(nearest)[near]])
    # Corners that face each other across an exact gap may now be a rounding error apart.
    twins = KDTree(to_xy(moved)).query_pairs(within / 100, output_type="ndarray")
    first = np.arange(len(moved))
    np.minimum.at(first, twins[:, 1], twins[:, 0])
    return moved[first]


def spots(points: Points) -> Shapes:
    return np.asarray(shapely.points(to_xy(points)))


def boxes(shapes: Shapes, margin: float) -> shapely.STRtree:
    """An index of the boxes round them."""
    bounds = shapely.bounds(shapes) + margin * np.array([-1, -1, 1, 1])
    return shapely.STRtree(np.asarray(shapely.box(*bounds.T)))


def edges(rings: Shapes) -> tuple[Points, Points, Indices]:
    """Each edge's start, its end, and the number of its ring."""
    xy, ring = shapely.get_coordinates(rings, return_index=True)
    vertices, joined = from_xy(xy), ring[:-1] == ring[1:]
    return vertices[:-1][joined], vertices[1:][joined], ring[:-1][joined]


def grow(obstacles: Sequence[BaseGeometry], body: Points) -> Shapes:
    """The obstacles' Minkowski sums with the mirrored body, in pieces that may overlap."""
    shapes = np.array(obstacles, dtype=object)
    if len(body) == 1 or not obstacles:
        return shapes
    # The sum of two convex shapes is the hull of their vertices' sums, so cut the rest up.
    convex = shapely.equals(shapes, shapely.convex_hull(shapes))
    triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(shapes[~convex]))
    xy, piece = shapely.get_coordinates([*shapes[convex], *triangles], return_index=True)
    if (count := len(xy) * len(body)) > MAX_SUMS:
        raise ValueError(
            f"growing the obstacles takes {count:,} points; the limit is {MAX_SUMS:,}. "
            "Simplify the obstacles or the body or, for a circle, raise the tolerance"
        )
    sums = to_xy((from_xy(xy)[:, None] - body).ravel())
    clouds = shapely.linestrings(sums, indices=piece.repeat(len(body)))
    return np.asarray(shapely.convex_hull(clouds))


def unite(pieces: Shapes, noise: float) -> Shapes:
    """Uniting is slow, so pieces that are plainly apart from all others are left out of it."""
    near = boxes(pieces, noise).query(pieces).ravel()
    alone = np.bincount(near, minlength=len(pieces)) == 2  # each is near itself
    united = shapely.union_all(pieces[~alone], grid_size=_lattice(noise))
    return polygons(np.append(pieces[alone], np.array([united])))


def free_space(low: complex, high: complex, pieces: Shapes, body: Points, noise: float) -> Shapes:
    """The connected parts of free space, largest first, each with its inside left of its rings."""
    left, right = low.real - body.real.min(), high.real - body.real.max()
    top, bottom = low.imag - body.imag.min(), high.imag - body.imag.max()
    if min(right - left, bottom - top) <= noise:
        return np.empty(0, dtype=object)
    frame, solid = shapely.box(left, top, right, bottom), shapely.MultiPolygon(unite(pieces, noise))
    parts = polygons(shapely.difference(frame, solid, grid_size=_lattice(noise)))
    if len(parts):
        drawn = from_xy(shapely.get_coordinates([frame, *pieces]))
        parts = polygons(_weld(parts, drawn, noise))
    return np.asarray(shapely.orient_polygons(parts[np.argsort(-shapely.area(parts))]))


def _lattice(noise: float) -> float:
    """The spacing that polygons are combined on, well under the noise.

    In plain floating point, GEOS can lose a whole piece when edges all but coincide.
    """
    return float(2 ** math.floor(math.log2(noise / 16)))


def polygons(shapes: BaseGeometry | Shapes) -> Shapes:
    parts = shapely.get_parts(shapes)
    return np.asarray(parts[shapely.area(parts) > 0])


def _weld(parts: Shapes, drawn: Points, noise: float) -> Shapes:
    """Make whatever is within `noise` of touching touch exactly, at a shared vertex.

    Otherwise rounding would decide whether a gap exactly as wide as the body is open.
    """
    rings, part = shapely.get_rings(parts, return_index=True)
    starts, ends, ring = edges(rings)

    # Vertices that nearly coincide become the first of them. Those that were drawn come first, so
    # that what was moved on to the lattice moves back.
    every = np.concatenate([drawn, starts, ends])
    vertices, first, which = np.unique(every, return_index=True, return_inverse=True)
    twins = KDTree(to_xy(vertices)).query_pairs(noise, output_type="ndarray")
    np.minimum.at(first, twins, first[twins[:, ::-1]])
    starts, ends = every[first[which[len(drawn) :]]].reshape(2, -1)
    vertices = np.unique(starts)

    # A vertex that nearly lies on an edge becomes a vertex of that edge.
    lines = shapely.linestrings(to_xy(np.column_stack([starts, ends])))
    tree = shapely.STRtree(spots(vertices))
    edge, near = tree.query(lines, "dwithin", distance=noise)
    between = (vertices[near] != starts[edge]) & (vertices[near] != ends[edge])
    stops = np.concatenate([starts, vertices[near[between]]])
    edge = np.concatenate([np.arange(len(starts)), edge[between]])
    order = np.lexsort([np.abs(stops - starts[edge]), edge])

    outlines = shapely.linearrings(to_xy(stops[order]), indices=ring[edge[order]])
    welded = np.asarray(shapely.polygons(np.asarray(outlines), indices=part))
    folded = ~shapely.is_valid(welded)  # a sliver has closed up, and must go
    welded[folded] = shapely.make_valid(welded[folded], method="structure", keep_collapsed=False)
    return welded
