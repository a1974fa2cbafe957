"""Times the Navigator beside extremitypathfinder, on large maps, and on the game's batches."""

import argparse
import json
import subprocess
import time
import timeit
from itertools import starmap

import numpy as np
import shapely
from scipy import ndimage

from game.core.mechanics.navigation import Navigator
from game.store.arenas import load_arena
from tests.benchmarks.peers import peer_python
from tests.core.mechanics.navigation.brute_force import SQUARE, length, tiles

PEER = "extremitypathfinder[numba]==2.8.0"
QUERIES, ROUNDS = 100, 5
AGENT = {"radius": 12, "tolerance": 0.09}

PEER_SCRIPT = """
import json, sys, time
from importlib.metadata import version
from extremitypathfinder import PolygonEnvironment

def run(size, holes, queries):
    start = time.process_time()
    world = PolygonEnvironment()
    world.store([(0, 0), (size, 0), (size, size), (0, size)], [h[::-1] for h in holes])
    built = time.process_time()
    lengths = [world.find_shortest_path(tuple(a), tuple(b))[1] for a, b in queries]
    return built - start, (time.process_time() - built) / len(queries), lengths

run(9, [[(4, 4), (5, 4), (5, 5), (4, 5)]], [((1, 1), (8, 7.9))])  # numba compiles here, untimed
json.dump([version("extremitypathfinder"), *run(*json.load(sys.stdin))], sys.stdout)
"""


def seconds(call, number=1):
    return min(timeit.repeat(call, timer=time.process_time, number=number, repeat=ROUNDS)) / number


def islands(rng, vertices):
    """Pentagons that do not touch, since the peer takes no others. Gives the map's size too."""
    count = vertices // 5
    side = int(np.ceil(np.sqrt(count)))
    cells = np.column_stack(np.divmod(rng.permutation(side * side)[:count], side))
    turns = (np.arange(5) + rng.uniform(0, 0.7, (count, 5))) * 2 * np.pi / 5
    spokes = rng.uniform(20, 35, (count, 5, 1)) * np.stack([np.cos(turns), np.sin(turns)], axis=2)
    return 100 * side, spokes + (100 * cells + rng.uniform(37, 63, (count, 2)))[:, None]


def free_pairs(rng, navigator, size, count):
    points = rng.uniform(0, size, (20 * count, 2))
    return points[navigator.regions(points) == 0][: 2 * count].reshape(count, 2, 2)


def beside_peer(python, vertices):
    rng = np.random.default_rng(vertices)
    size, obstacles = islands(rng, vertices)
    bounds = (0, 0, size, size)
    navigator = Navigator(bounds, obstacles)
    queries = free_pairs(rng, navigator, size, QUERIES)
    build = seconds(lambda: Navigator(bounds, obstacles))
    # A navigator remembers the ways that it has found, so each round has an unused one.
    unused = [Navigator(bounds, obstacles) for _ in range(ROUNDS)]
    query = seconds(lambda: list(starmap(unused.pop().path, queries))) / QUERIES

    task = json.dumps([size, obstacles.tolist(), queries.tolist()])
    reply = subprocess.check_output([python, "-c", PEER_SCRIPT], input=task, text=True)
    version, peer_build, peer_query, peer_lengths = json.loads(reply)
    excess = np.array(peer_lengths, dtype=float) - [length(navigator.path(*q)) for q in queries]
    print(
        f"{vertices} vertices, beside extremitypathfinder {version}\n"
        f"  build {build * 1e3:.1f} ms against {peer_build * 1e3:.0f}: {peer_build / build:.0f}x\n"
        f"  query {query * 1e3:.3f} ms against {peer_query * 1e3:.1f}: {peer_query / query:.0f}x\n"
        f"  of {QUERIES} paths, the peer's is longer in {(excess > 1e-6).sum()}"
        f" and shorter in {(excess < -1e-6).sum()}"
    )


def touching_tiles(rng, size):
    return list(shapely.polygons(tiles(rng, size, share=0.25)))


def cave(rng, size):
    """Rock with stepped edges, as a map that is drawn on a fine grid has."""
    broad, fine = (ndimage.gaussian_filter(rng.normal(size=(size, size)), blur) for blur in (8, 2))
    height = broad + 0.15 * fine
    steps = np.diff(height > np.quantile(height, 0.62), axis=1, prepend=False, append=False)
    row, column = steps.nonzero()
    runs = shapely.box(column[::2], row[::2], column[1::2], row[::2] + 1)
    return list(shapely.get_parts(shapely.union_all(runs).simplify(0)))


def large_map(make, size, **body):
    rng = np.random.default_rng(size)
    obstacles = make(rng, size)
    start = time.process_time()
    navigator = Navigator((0, 0, size, size), obstacles, **body)
    built = time.process_time()
    for ends in free_pairs(rng, navigator, size, QUERIES):
        navigator.path(*ends)
    print(
        f"{make.__name__}, {size} wide, {body or 'point'}, "
        f"{len(navigator.corners)} corners: build {built - start:.2f} s, "
        f"first {QUERIES} queries {(time.process_time() - built) / QUERIES * 1e3:.1f} ms each"
    )


def match():
    arena, rng = load_arena(), np.random.default_rng(0)
    size, outlines = (arena.width, arena.height), [each.outline for each in arena.obstacles]
    build = seconds(lambda: Navigator((0, 0, *size), outlines, **AGENT))
    navigator = Navigator((0, 0, *size), outlines, **AGENT)
    starts = navigator.nearest_free(rng.uniform((0, 0), size, (400, 2)))
    goals = navigator.nearest_free(starts + rng.normal(0, 200, starts.shape))
    clear = navigator.sees(starts, goals)
    chosen = np.concatenate([np.flatnonzero(clear)[:15], np.flatnonzero(~clear)[:5]])
    starts, goals = starts[chosen], goals[chosen]
    print(
        f"{arena.name}, {len(navigator.walls)} walls: build {build * 1e3:.0f} ms; 20 queries, "
        f"5 blocked: sees {seconds(lambda: navigator.sees(starts, goals), 200) * 1e6:.0f} µs, "
        f"routes {seconds(lambda: navigator.routes(starts, goals, 4), 200) * 1e6:.0f} µs"
    )


def siege(size, huts, count):
    rng = np.random.default_rng(huts)
    obstacles = SQUARE * rng.uniform(60, 110, (huts, 1, 2)) + rng.uniform(0, size, (huts, 1, 2))
    start = time.process_time()
    navigator = Navigator((0, 0, *size), obstacles, **AGENT)
    build = time.process_time() - start
    starts = navigator.nearest_free(rng.uniform(0, size, (count, 2)))
    goals = navigator.nearest_free(starts + rng.normal(0, 110, starts.shape))
    blocked = ~navigator.sees(starts, goals)
    first = timeit.timeit(
        lambda: navigator.routes(starts, goals, 4), timer=time.process_time, number=1
    )
    sees = seconds(lambda: navigator.sees(starts, goals), 5) / count
    routes = seconds(lambda: navigator.routes(starts[blocked], goals[blocked], 4), 5)
    print(
        f"{huts} huts, {count} queries, {blocked.sum()} blocked: build {build:.2f} s, first batch "
        f"{first:.2f} s; then sees {sees * 1e6:.2f} µs a query, "
        f"routes {routes / blocked.sum() * 1e6:.1f} µs a blocked query"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", help="a Python that already has extremitypathfinder[numba]")
    python = parser.parse_args().peer or peer_python("extremitypathfinder", PEER)
    for vertices in (200, 1000):
        beside_peer(python, vertices)
    large_map(touching_tiles, 70)
    large_map(touching_tiles, 70, radius=0.3)
    large_map(touching_tiles, 140)
    large_map(cave, 500)
    large_map(cave, 1000)
    match()
    siege((4200, 2400), huts=30, count=2_000)
    siege((13000, 7500), huts=300, count=20_000)


if __name__ == "__main__":
    main()
