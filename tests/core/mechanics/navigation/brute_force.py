"""Shortest paths the slow and obvious way, and awkward maps to try them on.

It shares no code or method with the Navigator. Every obstacle is fattened by a hair, which closes
all that touches; every vertex, a second hair out, is a node; and GEOS tests every pair of nodes.
"""

import numpy as np
import shapely
from scipy.sparse.csgraph import shortest_path

HAIR = 1e-7
ACCURACY = 1e-4
SIZE = 12
BOUNDS = (0, 0, SIZE, SIZE)


def length(path):
    return np.inf if path is None else np.hypot(*np.diff(path, axis=0).T).sum()


def sweep(start, end, shape):
    """The ground that a convex shape covers on a straight move."""
    return shapely.multipoints(np.concatenate([start + shape, end + shape])).convex_hull


def fatten(shapes, by):
    return shapely.union_all(shapely.buffer(shapes, by, join_style="mitre", mitre_limit=1000))


def shortest_lengths(obstacles, body, starts, goals, squeezes=False):
    """Within BOUNDS; inf where there is no route. A body that squeezes passes an exact gap."""
    mirrored = -np.array(body, dtype=float)
    if squeezes:
        slim = shapely.Polygon(mirrored).buffer(-5 * HAIR, join_style="mitre")
        mirrored = shapely.get_coordinates(slim)[:-1]
    pieces = [shapely.Polygon(outline + mirrored[0]) for outline in obstacles]
    for outline in [*obstacles, shapely.get_coordinates(shapely.box(*BOUNDS))[:-1]]:
        ends = np.roll(outline, 1, axis=0)
        pieces += [sweep(a, b, mirrored) for a, b in zip(outline, ends, strict=True)]
    solid, frame = fatten(pieces, HAIR), shapely.box(*BOUNDS)
    shapely.prepare(solid)

    def free(points):
        inside = shapely.contains_xy(frame, points - mirrored[0])
        return points[inside & ~shapely.intersects_xy(solid, points)]

    def distances(these, those):
        lines = shapely.linestrings(np.stack(np.broadcast_arrays(these, those), axis=-2))
        return np.where(shapely.intersects(solid, lines), np.inf, shapely.length(lines))

    def stand_ins(point):
        """The point itself or, if it is on a wall, the free spots just round it."""
        turns = np.linspace(0.01, 0.01 + 2 * np.pi, 90, endpoint=False)
        ring = point + 100 * HAIR * np.column_stack([np.cos(turns), np.sin(turns)])
        around = free(ring)
        if squeezes:
            return free(point[None])
        return around[:1] if len(around) == len(ring) else around

    nodes = free(shapely.get_coordinates(fatten(pieces, 2 * HAIR)))
    one, other = np.triu_indices(len(nodes), 1)
    links = np.zeros((len(nodes), len(nodes)))
    links[one, other] = distances(nodes[one], nodes[other])
    between = shortest_path(links, directed=False)
    lengths = []
    for start, goal in zip(starts, goals, strict=True):
        first, last = stand_ins(start)[:, None], stand_ins(goal)[:, None]
        out = distances(first, nodes).min(axis=0, initial=np.inf)
        back = distances(last, nodes).min(axis=0, initial=np.inf)
        bent = (out[:, None] + between + back).min(initial=np.inf)
        lengths.append(min(bent, distances(first, last[:, 0]).min(initial=np.inf)))
    return np.array(lengths)


SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], dtype=float)
CONCAVE = [
    [(0, 0), (3, 0), (3, 1), (1, 1), (1, 3), (0, 3)],
    [(0, 0), (4, 0), (4, 3), (3, 3), (3, 1), (1, 1), (1, 3), (0, 3)],
    [(0, 0), (2, 1), (4, 0), (2, 3)],
    [(1, 0), (2, 0), (2, 2), (3, 2), (3, 3), (0, 3), (0, 2), (1, 2)],
]


def tiles(rng, size=SIZE, share=0.2):
    """Unit squares, which share edges and meet corner to corner."""
    return [SQUARE + cell for cell in np.argwhere(rng.random((size, size)) < share)]


def boxes(rng):
    """Grid-aligned rectangles that overlap each other and the bounds."""
    return [SQUARE * rng.integers(1, 4, 2) + rng.integers(-1, SIZE, 2) for _ in range(10)]


def shards(rng):
    """Triangles on a coarse grid, whose tips rest on each other's tips and slanted sides."""
    drawn = [2.0 * (rng.integers(0, 5, 2) + rng.integers(0, 3, (3, 2))) for _ in range(10)]
    return [outline for outline in drawn if shapely.Polygon(outline).area]


def hooks(rng):
    """Concave outlines on the grid, mirrored at random, so that they wind either way."""
    return [
        np.array(CONCAVE[kind], dtype=float) * rng.choice([-1, 1], 2) + rng.integers(1, SIZE, 2)
        for kind in rng.integers(len(CONCAVE), size=6)
    ]


def stars(rng):
    """Concave, overlapping, and lined up with nothing."""
    turns = (np.arange(6) + rng.random((6, 6))) * np.pi / 3
    spikes = rng.uniform(0.4, 2.2, (6, 6, 1)) * np.stack([np.cos(turns), np.sin(turns)], axis=2)
    return list(spikes + rng.uniform(0, SIZE, (6, 1, 2)))


MAPS = [tiles, boxes, shards, hooks, stars]
