"""Makes sound outlines: none crosses or touches itself, and none has a hole."""

from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray

from game.core.sim.arrays import Floats, Vectors, as_xy
from game.core.sim.terrain.arena import Outline

Polygons = NDArray[np.object_]

FENCE_WIDTH = 4.0
LEAST_AREA = 1e-6
OVERSHOOT = 1e-4  # a cut runs this far past an edge, so that rounding cannot leave it short


def rounded(points: Vectors) -> Outline:
    """Rounding keeps a quarter turn exact, so that walls which touch in Tiled touch here."""
    return tuple((x, y) for x, y in (as_xy(points).round(9) + 0.0).tolist())


def has_area(outline: Outline) -> bool:
    # The hull's area, because the two halves of a figure of eight cancel.
    return len(outline) > 2 and shapely.LineString(outline).convex_hull.area > LEAST_AREA


def crosses_itself(outline: Outline) -> bool:
    """Mending an outline that only touches itself leaves its area as it was."""
    return bool(abs(shapely.area(filled(outline)).sum() - shapely.Polygon(outline).area) > 1e-4)


def filled(outline: Outline) -> Polygons:
    mended = shapely.make_valid(shapely.Polygon(outline), method="structure", keep_collapsed=False)
    parts = shapely.get_parts(mended)
    return np.asarray(parts[shapely.area(parts) > LEAST_AREA])


def sound(outline: Outline) -> list[Outline]:
    """The outline as it was drawn, or in parts if it touches itself."""
    return [outline] if shapely.Polygon(outline).is_valid else _outlines(filled(outline))


def fence(line: Outline) -> list[Outline]:
    """A thin box along each stretch. They overlap at the bends."""
    boxes = []
    for start, end in pairwise(complex(*point) for point in line):
        if start != end:
            half = (end - start) / abs(end - start) * FENCE_WIDTH / 2
            corners = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) * half
            boxes.append(rounded(corners + np.array([start, end, end, start])))
    return boxes


def merged(polygons: Polygons) -> list[Outline]:
    """Few outlines that together cover the same ground."""
    cells, rest = _cells_of_one_grid(polygons)
    # Cells share whole edges, and for those there is a much quicker union.
    blocks = shapely.get_parts(shapely.coverage_union_all(cells))
    touched = np.zeros(len(blocks), bool)
    touched[shapely.STRtree(rest).query(blocks, "intersects")[0]] = True
    union = shapely.disjoint_subset_union_all(np.concatenate([blocks[touched], rest]))
    return _outlines(np.concatenate([blocks[~touched], shapely.get_parts(union)]))


def _cells_of_one_grid(polygons: Polygons) -> tuple[Polygons, Polygons]:
    """The upright boxes of the commonest size and alignment, each once, and all the rest."""
    low, high = np.hsplit(shapely.bounds(polygons), 2)
    size = (high - low).round(6)
    is_box = (size.min(axis=1) > 0) & np.isclose(shapely.area(polygons), size.prod(axis=1), 1e-9)
    if not is_box.any():
        return polygons[:0], polygons
    grids = np.hstack([size[is_box], (low[is_box] % size[is_box]).round(6)])
    kinds, kind, counts = np.unique(grids, axis=0, return_inverse=True, return_counts=True)
    pitch, phase = kinds[counts.argmax()].reshape(2, 2)
    chosen = is_box.nonzero()[0][kind == counts.argmax()]
    places = np.unique(np.rint((low[chosen] - phase) / pitch), axis=0)
    corners = np.hstack([phase + pitch * places, phase + pitch * (places + 1)])
    return np.asarray(shapely.box(*corners.T)), np.delete(polygons, chosen)


def _outlines(polygons: Polygons) -> list[Outline]:
    polygons = shapely.simplify(polygons, 0, preserve_topology=False)  # joins straight runs
    holed = shapely.get_num_interior_rings(polygons) > 0
    pieces = np.concatenate([polygons[~holed], *map(_cut_open, polygons[holed])])
    xy, owner = shapely.get_coordinates(pieces, return_index=True)
    points = [(x, y) for x, y in xy.tolist()]
    ends = np.bincount(owner).cumsum().tolist()
    return [tuple(points[first : end - 1]) for first, end in pairwise([0, *ends]) if end > first]


def _cut_open(polygon: shapely.Polygon) -> Polygons:
    """Cuts straight up from each hole's top and down from its bottom, which leaves no hole."""
    rings = shapely.get_rings(polygon)
    xy, ring = shapely.get_coordinates(rings, return_index=True)
    edges = np.stack([xy[:-1], xy[1:]], axis=1)[ring[:-1] == ring[1:]]
    edges = edges[edges[:, 0, 0] != edges[:, 1, 0]]  # an upright edge never ends a cut
    tree = shapely.STRtree(np.asarray(shapely.linestrings(edges)))
    cuts = []
    for down in (-1, 1):
        farthest_first = np.lexsort([-down * xy[:, 1], ring])
        starts = xy[farthest_first[ring.searchsorted(np.arange(1, len(rings)))]]
        cuts.append(_cuts(starts, down, edges, tree, np.ptp(xy[:, 1])))
    lines = shapely.node(shapely.multilinestrings(np.concatenate([rings, *cuts])))
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(lines)))
    shapely.prepare(polygon)
    return np.asarray(faces[shapely.contains(polygon, shapely.point_on_surface(faces))])


def _cuts(starts: Floats, down: int, edges: Floats, tree: shapely.STRtree, far: float) -> Polygons:
    """An upright line from each start to the first edge that it meets."""

    def lines(lengths: Floats) -> Polygons:
        ends = starts + np.outer(lengths, (0, down))
        return np.asarray(shapely.linestrings(np.stack([starts, ends], axis=1)))

    lengths = np.full(len(starts), far)
    cut, edge = tree.query(lines(lengths))
    (x0, y0), (x1, y1) = edges[edge].transpose(1, 2, 0)
    gap = down * (y0 + (y1 - y0) * (starts[cut, 0] - x0) / (x1 - x0) - starts[cut, 1])
    np.minimum.at(lengths, cut[gap > 1e-9], gap[gap > 1e-9])
    return lines(lengths + OVERSHOOT)
