"""The Navigator against a brute force, on seeded maps full of coincidences."""

import numpy as np
import pytest
import shapely
from scipy.spatial.distance import pdist

from game.core.mechanics.navigation import Navigator, graph, table
from tests.core.mechanics.navigation import brute_force
from tests.core.mechanics.navigation.brute_force import ACCURACY, BOUNDS, MAPS, SIZE, length

LIP = 0.5 * np.tan(np.pi / 8)
OCTAGON = [(x * a, y * b) for a, b in [(0.5, LIP), (LIP, 0.5)] for x in (-1, 1) for y in (-1, 1)]
TRIANGLE = [(0, 0), (1, 0), (0, 1)]
OFF_CENTRE = [(0.5, 0.5), (1, 0.5), (1.5, 1), (0.5, 1)]
BODIES = {
    "point": ({}, [(0, 0)]),
    "circle": ({"radius": 0.5, "tolerance": 0.09}, OCTAGON),
    "triangle": ({"body": TRIANGLE}, TRIANGLE),
    "square": ({"body": brute_force.SQUARE}, brute_force.SQUARE),
    "off-centre": ({"body": OFF_CENTRE}, OFF_CENTRE),
}


def ends(rng, count):
    """Starts and goals. Half are on the grid, and so often on walls, vertices and pinches."""
    spots = rng.uniform(0, SIZE, (2, count, 2))
    spots[:, ::2] = spots[:, ::2].round()
    return spots


def check_against_brute_force(make, body, seed):
    rng = np.random.default_rng(seed)
    obstacles, (options, shape) = make(rng), BODIES[body]
    navigator = Navigator(BOUNDS, obstacles, **options)
    starts, goals = ends(rng, 16)
    expected = brute_force.shortest_lengths(obstacles, shape, starts, goals, "body" in options)
    paths = [navigator.path(start, goal) for start, goal in zip(starts, goals, strict=True)]
    assert [length(path) for path in paths] == pytest.approx(expected, abs=ACCURACY)

    routes = np.concatenate([starts[:, None], navigator.routes(starts, goals, 60)], axis=1)
    walked = np.nan_to_num([length(route) for route in routes], nan=np.inf)
    assert walked == pytest.approx(expected, abs=ACCURACY)
    straight = [path is not None and len(path) == 2 for path in paths]
    assert navigator.sees(starts, goals).tolist() == straight

    solid = shapely.union_all([shapely.Polygon(outline) for outline in obstacles]).buffer(-1e-7)
    frame = shapely.box(*BOUNDS).buffer(1e-7)
    for path in (path for path in paths if path is not None):
        for leg in range(len(path) - 1):
            swept = brute_force.sweep(path[leg], path[leg + 1], np.array(shape))
            assert frame.covers(swept)
            assert not solid.intersects(swept)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("body", BODIES)
@pytest.mark.parametrize("make", MAPS)
def test_paths_are_the_shortest_and_the_body_never_enters(make, body, seed):
    check_against_brute_force(make, body, seed)


@pytest.mark.parametrize("limit", ["MAX_COMPLETE", "MAX_TABLE"])
@pytest.mark.parametrize("make", MAPS)
def test_the_methods_for_larger_maps_agree(make, limit, monkeypatch):
    monkeypatch.setattr(graph, limit, 0)
    monkeypatch.setattr("game.core.mechanics.navigation.sight.FEW_PAIRS", 0)
    check_against_brute_force(make, "point", seed=3)


@pytest.mark.parametrize("make", MAPS)
@pytest.mark.parametrize("body", ["point", "square"])
def test_a_swept_table_gives_the_shortest_paths_too(make, body, monkeypatch):
    monkeypatch.setattr(table, "FEW_LINKS", 1)
    check_against_brute_force(make, body, seed=9)


@pytest.mark.parametrize("make", MAPS)
def test_a_circle_never_clips_and_is_at_most_half_a_percent_too_wide(make):
    rng = np.random.default_rng(4)
    obstacles, radius = make(rng)[:5], 0.4
    navigator = Navigator(BOUNDS, obstacles, radius=radius)
    starts, goals = ends(rng, 12)
    paths = [navigator.path(start, goal) for start, goal in zip(starts, goals, strict=True)]
    solid = shapely.union_all([*map(shapely.Polygon, obstacles), shapely.box(*BOUNDS).exterior])
    lines = [shapely.LineString(path) for path in paths if path is not None]
    assert shapely.distance(solid, lines).min() >= radius - 1e-9

    def bound(size):
        disc = shapely.get_coordinates(shapely.Point(0, 0).buffer(size, quad_segs=8))
        return brute_force.shortest_lengths(obstacles, disc, starts, goals)

    assert shapely.distance(solid, shapely.points(navigator.corners)).max() <= radius * 1.005
    lengths = np.array([length(path) for path in paths])
    assert (bound(radius) <= lengths + ACCURACY).all()
    assert (lengths <= bound(radius * 1.01) + ACCURACY).all()  # this one's sides cut in by 0.5%


def check_moved(make, body, seed):
    """Turning and scaling by awkward numbers leaves what touched a rounding error apart."""
    rng = np.random.default_rng(seed)
    obstacles, (_, shape) = make(rng), BODIES[body]
    shape = shapely.get_coordinates(shapely.multipoints(shape).convex_hull)
    scale, turn, shift = 10 ** rng.uniform(-3, 5), rng.uniform(0, 7), rng.uniform(-50, 50, 2)
    matrix = scale * np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    bounds = np.array([-30, -30, 30, 30])
    here = Navigator(bounds, obstacles, body=None if body == "point" else shape)
    offset = shift @ matrix
    there = Navigator(
        bounds * scale + np.tile(offset, 2),
        [(outline + shift) @ matrix for outline in obstacles],
        body=None if body == "point" else shape @ matrix,
    )
    for start, goal in zip(*ends(rng, 30), strict=True):
        moved = there.path((start + shift) @ matrix, (goal + shift) @ matrix)
        assert length(moved) / scale == pytest.approx(length(here.path(start, goal)), abs=1e-7)


@pytest.mark.parametrize("body", BODIES)
@pytest.mark.parametrize("make", MAPS)
def test_rounding_errors_open_no_gaps(make, body):
    check_moved(make, body, seed=5)


@pytest.mark.parametrize("body", ["triangle", "square"])
def test_corners_that_meet_across_exact_gaps_are_one_point(body):
    """Were they a rounding error apart, a route could step between them for ever."""
    rng = np.random.default_rng(236)
    for turn in rng.uniform(0, 7, 4):
        matrix = 0.1 * np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
        obstacles = [tile @ matrix for tile in brute_force.tiles(rng, size=20)]
        shape = np.array(BODIES[body][1]) @ matrix
        corners = Navigator((-5, -5, 5, 5), obstacles, body=shape, lazy=True).corners
        assert pdist(np.unique(corners, axis=0)).min() > 1e-12


def test_no_obstacle_is_lost_where_edges_all_but_coincide():
    check_moved(brute_force.tiles, "triangle", seed=54)


@pytest.fixture(scope="module")
def town():
    """About 3,000 vertices, in tiles that touch."""
    obstacles = brute_force.tiles(np.random.default_rng(6), size=50, share=0.3)
    return obstacles, Navigator((0, 0, 50, 50), obstacles)


def test_a_large_batch_gets_the_same_answers_as_single_queries(town):
    obstacles, navigator = town
    rng = np.random.default_rng(7)
    starts = rng.uniform(-1, 51, (1500, 2))
    goals = starts + rng.normal(size=(1500, 2)) * rng.choice([1, 4, 20], (1500, 1))
    routes = np.concatenate([starts[:, None], navigator.routes(starts, goals, 200)], axis=1)
    walked = np.nan_to_num([length(route) for route in routes], nan=np.inf)
    singly = [length(navigator.path(*pair)) for pair in zip(starts, goals, strict=True)]
    assert walked == pytest.approx(singly)
    assert np.isfinite(walked).sum() > 300

    free = shapely.box(0, 0, 50, 50).difference(shapely.union_all(shapely.polygons(obstacles)))
    shapely.prepare(free)
    lines = shapely.linestrings(np.stack([starts, goals], axis=1))
    assert (navigator.sees(starts, goals) == shapely.covers(free, lines)).all()
    assert ((navigator.regions(starts) >= 0) == shapely.intersects_xy(free, starts)).all()


@pytest.mark.parametrize("body", BODIES)
@pytest.mark.parametrize("make", MAPS)
def test_nearest_free_and_walls(make, body):
    rng = np.random.default_rng(8)
    navigator = Navigator(BOUNDS, make(rng), lazy=True, **BODIES[body][0])
    points = rng.uniform(-2, SIZE + 2, (300, 2))
    free, moved = navigator.regions(points) >= 0, navigator.nearest_free(points)
    assert (moved[free] == points[free]).all()
    assert (navigator.regions(moved) >= 0).all()
    walls = navigator.walls
    gap = shapely.distance(shapely.multilinestrings(walls), shapely.points(points[~free]))
    assert np.hypot(*(moved - points)[~free].T) == pytest.approx(gap, abs=1e-3)

    along = walls[:, 1] - walls[:, 0]
    lengths = np.hypot(*along.T)[:, None]
    # A passage exactly as wide as the body is little wider than this, and its end no longer.
    left = along / lengths @ [[0, 1], [-1, 0]] * 7e-10
    assert (navigator.regions(walls.mean(axis=1) + left) >= 0).all()
    assert (navigator.regions(walls.mean(axis=1) - left) == -1).all()
