"""Small path problems with known answers, and the Navigator's other promises."""

import json
import pickle
from pathlib import Path

import numpy as np
import pygame
import pytest
import shapely

from game.core.mechanics import shapes
from game.core.mechanics.navigation import Navigator, graph
from tests.core.mechanics.cases import LIBRARY
from tests.core.mechanics.navigation.brute_force import length

CASES = json.loads(Path(__file__).with_name("paths.json").read_text(encoding="utf-8"))
BOUNDS = (0, 0, 10, 10)
TRIANGLE = [(0, 0), (1, 0), (0, 1)]


def box(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


WALL = box(4, 0, 6, 7)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
@pytest.mark.parametrize("lazy", [False, True])
def test_cases_that_other_libraries_got_wrong(case, lazy):
    navigator = Navigator(case["bounds"], case["obstacles"], radius=case["radius"], lazy=lazy)
    expected = pytest.approx(case["length"] or np.inf, rel=1e-12)
    assert length(navigator.path(case["start"], case["goal"])) == expected
    assert length(navigator.path(case["goal"], case["start"])) == expected


def test_no_path_passes_where_two_obstacles_touch():
    navigator = Navigator(BOUNDS, [box(3, 3, 5, 5), box(5, 5, 7, 7)])
    assert length(navigator.path((4, 6), (6, 4))) == pytest.approx(4 + 2 * np.sqrt(2))
    assert not navigator.sees([(4, 6), (1, 5)], [(6, 4), (9, 5)]).any()


@pytest.mark.parametrize("pinch", [(5, 5), (5 + 1e-14, 5 - 1e-14), (5 - 1e-14, 5 - 1e-14)])
def test_a_path_may_begin_or_end_where_two_rooms_touch(pinch):
    navigator = Navigator(BOUNDS, [box(0, 0, 5, 5), box(5, 5, 10, 10)])
    assert navigator.path((1, 9), (9, 1)) is None
    for room in [(1, 9), (9, 1)]:
        assert length(navigator.path(pinch, room)) == pytest.approx(np.sqrt(32))
        assert navigator.routes([room], [pinch], 1).tolist() == [[list(pinch)]]


def test_a_path_may_bend_round_the_outside_of_two_touching_tips():
    tips = [[(5, 8), (2, 0), (4, 0)], [(5, 8), (6, 0), (8, 0)]]
    navigator = Navigator(BOUNDS, tips)
    assert navigator.path((1, 1), (9, 1)).tolist() == [[1, 1], [5, 8], [9, 1]]
    assert navigator.path((5, 1), (5, 9)) is None


def test_an_outline_may_touch_itself_and_repeat_its_vertices():
    ring = [(2, 2), (8, 2), (8, 2), (8, 8), (5, 8), (7, 4), (3, 4), (5, 8), (2, 8), (2, 2)]
    navigator = Navigator(BOUNDS, [ring])
    assert navigator.regions([(1, 1), (5, 5), (5, 3)]).tolist() == [0, 1, -1]


@pytest.mark.parametrize("width", [1, 0.3, 0.7, 1 / 3])
@pytest.mark.parametrize("kind", ["radius", "body"])
@pytest.mark.parametrize("left", [0, 0.1, 4.1])
def test_a_gap_as_wide_as_the_body_lets_a_polygon_through_and_not_a_circle(width, kind, left):
    body = {"radius": width / 2, "body": width * np.array(TRIANGLE)}[kind]
    for extra, passes in [(-1e-6, False), (0, kind == "body"), (1e-6, True)]:
        walls = [box(-1, 4, left, 6), box(left + width + extra, 4, 10, 6)]
        navigator = Navigator(BOUNDS, walls, **{kind: body})
        assert (navigator.path((5, 1), (5, 8)) is not None) == passes


@pytest.mark.parametrize("case", LIBRARY["paths"], ids=lambda case: case["says"])
def test_cases_from_pygame_projects(case):
    bounds = case.get("bounds") or pygame.Rect(case["rect"])
    navigator = Navigator(bounds, case["obstacles"], body=case.get("body"))
    assert length(navigator.path(case["start"], case["goal"])) == case["length"]


def test_a_sprite_walks_a_maze_of_its_own_width_on_whole_pixels():
    rows = [".#...", ".#.#.", "...#."]
    walls = [
        pygame.Rect(32 * x, 32 * y, 32, 32)
        for y, row in enumerate(rows)
        for x, tile in enumerate(row)
        if tile == "#"
    ]
    navigator = Navigator(pygame.Rect(0, 0, 160, 96), walls, body=pygame.Rect(0, 0, 32, 32))
    path = [[0, 0], [0, 64], [64, 64], [64, 0], [128, 0], [128, 64]]
    assert navigator.path(path[0], path[-1]).tolist() == path
    assert navigator.routes(path[:-1], path[-1], 1)[:, 0].tolist() == path[1:]
    assert navigator.nearest_free((3, 20), margin=1) == pytest.approx((0, 20), abs=1e-6)


@pytest.mark.parametrize("rect", [pygame.Rect, pygame.FRect])
def test_rects_are_read_by_their_edges(rect):
    navigator = Navigator(rect(2, 0, 8, 10), [rect(4, 0, 2, 7)])
    assert navigator.path((3, 1), (9, 1)).tolist() == [[3, 1], [4, 7], [6, 7], [9, 1]]


@pytest.mark.parametrize("body", [{}, {"radius": 0.4}, {"body": shapely.box(0, 0, 0.5, 0.5)}])
def test_shapely_polygons_keep_their_holes(body):
    yard = shapely.box(2, 2, 8, 8).difference(shapely.box(3, 3, 7, 7))
    both = shapely.MultiPolygon([yard, shapely.box(4.5, 4.5, 5.5, 5.5)])
    for obstacles in (both, [both], both.geoms):
        navigator = Navigator(shapely.box(*BOUNDS), obstacles, **body)
        outside, inside, wall, well = navigator.regions([(1, 1), (3.5, 3.5), (2.5, 5), (5, 5)])
        assert ({outside, inside}, wall, well) == ({0, 1}, -1, -1)
        assert len(navigator.path((3.5, 3.5), (6.4, 6.4))) > 2


def test_one_point_gives_one_answer_or_stands_for_many():
    navigator = Navigator(BOUNDS, [WALL])
    assert navigator.sees(pygame.Vector2(1, 1), (2, 2)) is np.True_
    assert navigator.sees((1, 1), (9, 1)) is np.False_
    assert navigator.sees((1, 1), [(2, 2), (9, 1)]).tolist() == [True, False]
    assert navigator.sees([(8, 2), (2, 2)], (9, 1)).tolist() == [True, False]
    assert navigator.routes((1, 1), (9, 1), 2).tolist() == [[4, 7], [6, 7]]
    assert navigator.regions((5, 5)).tolist() == -1
    assert navigator.nearest_free((4.2, 3), 0.5).tolist() == [3.5, 3]


def test_the_path_is_that_of_the_origin_of_the_body():
    navigator = Navigator(BOUNDS, [WALL], body=TRIANGLE)
    assert navigator.path((1, 1), (8, 1)).tolist() == [[1, 1], [3, 7], [6, 7], [8, 1]]
    assert navigator.regions([(0, 0), (9, 9), (9.1, 5), (8, 9.1)]).tolist() == [0, 0, -1, -1]


def test_a_path_bends_at_the_very_vertices_that_were_given():
    navigator = Navigator(BOUNDS, [box(4.1, 0, 6.3, 7.7)])
    assert navigator.path((1, 1), (9, 1))[1:-1].tolist() == [[4.1, 7.7], [6.3, 7.7]]


def test_an_obstacle_may_reach_far_beyond_the_bounds():
    navigator = Navigator(BOUNDS, [box(4, -1e9, 6, 7), box(-1e9, 9, 1e9, 1e9)])
    assert navigator.path((1, 1), (9, 1)).tolist() == [[1, 1], [4, 7], [6, 7], [9, 1]]


def test_far_from_the_origin():
    shift = np.array([5e6, -4e7])
    navigator = Navigator(np.tile(shift, 2) + BOUNDS, [WALL + shift, box(6, 7, 8, 10) + shift])
    assert navigator.path(shift + 1, shift + np.array([9, 1])) is None
    assert length(navigator.path(shift + np.array([4, 1]), shift + np.array([6, 7]))) == 8


def test_routes_are_cut_short_padded_or_nan():
    navigator = Navigator(BOUNDS, [WALL])
    starts, goals = [(1, 1), (1, 1), (1, 1), (5, 5)], [(9, 1), (2, 2), (5, 5), (1, 1)]
    routes = navigator.routes(starts, goals, 4)
    assert routes[:2].tolist() == [[[4, 7], [6, 7], [9, 1], [9, 1]], [[2, 2]] * 4]
    assert np.isnan(routes[2:]).all()
    assert navigator.routes(starts, goals, 1)[0].tolist() == [[4, 7]]


def test_going_nowhere():
    navigator = Navigator(BOUNDS, [WALL])
    assert navigator.path((1, 1), (1, 1)).tolist() == [[1, 1], [1, 1]]
    assert navigator.path((5, 5), (5, 5)) is None
    assert navigator.sees([(1, 1), (5, 5)], [(1, 1), (5, 6)]).tolist() == [True, False]


def test_nearest_free_keeps_its_margin_if_there_is_room():
    navigator = Navigator(BOUNDS, [WALL])
    points = np.array([(4.2, 3), (-5, -5), (3.9, 3)])
    assert navigator.nearest_free(points, 0.5).tolist() == [[3.5, 3], [0.5, 0.5], [3.9, 3]]
    assert (navigator.regions(navigator.nearest_free(points, 50)) == 0).all()
    assert points[0].tolist() == [4.2, 3]


def test_what_the_overlay_draws():
    navigator = Navigator(BOUNDS, [box(4, 4, 6, 6)], radius=1, tolerance=0.09)
    (ring,) = navigator.grown
    octagon = shapely.Polygon(ring)
    assert octagon.bounds == (3, 3, 7, 7)
    assert len(ring) == len(navigator.corners) == 8
    assert navigator.edges.shape == (8, 2)
    graph_lines = shapely.multilinestrings(navigator.corners[navigator.edges])
    assert graph_lines.hausdorff_distance(octagon.exterior) < 1e-9


@pytest.mark.parametrize(
    ("obstacles", "radius", "free"),
    [([], 0, True), ([], 1, True), ([box(-1, -1, 11, 11)], 0, False), ([], 5, False)],
)
@pytest.mark.parametrize("count", [0, 1, 5000])
def test_no_obstacles_or_no_room(obstacles, radius, free, count):
    navigator = Navigator(BOUNDS, obstacles, radius)
    points = np.full((count, 2), 5.0)
    assert navigator.sees(points, points + 1).tolist() == [free] * count
    assert navigator.regions(points).tolist() == [0 if free else -1] * count
    routes = navigator.routes(points, points + 1, 3)
    np.testing.assert_array_equal(routes, np.full((count, 3, 2), 6 if free else np.nan))
    assert (navigator.nearest_free(points) == points).all()
    assert (navigator.path((5, 5), (6, 6)) is not None) == free
    assert navigator.walls.shape == (4 * free, 2, 2)
    assert navigator.corners.shape == navigator.edges.shape == (0, 2)


@pytest.mark.parametrize("radius", [0, 0.2])
def test_empty_land_round_the_obstacles_changes_no_path_and_costs_no_cells(radius):
    rng = np.random.default_rng(0)
    huts = [box(x, y, x + 1, y + 1) for x, y in rng.uniform(0, 20, (80, 2))]
    snug, wide = (
        Navigator((-far, -far, far, far), huts, radius, tolerance=0.09) for far in (100, 1e5)
    )
    assert wide._sight.grid.finest.side < 5
    starts, goals = rng.uniform(-5, 25, (300, 2)), rng.uniform(-90, 90, (300, 2))
    for start, goal, route in zip(starts, goals, wide.routes(starts, goals, 40), strict=True):
        if (path := snug.path(start, goal)) is None:
            assert np.isnan(route).all()
        else:
            assert length(np.vstack([start, route])) == pytest.approx(length(path))


def test_it_can_be_sent_to_another_process():
    navigator = pickle.loads(pickle.dumps(Navigator(BOUNDS, [WALL])))
    assert len(navigator.path((1, 1), (9, 1))) == 4


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"bounds": (0, 0, 0, 10)}, "bounds"),
        ({"bounds": (0, 0, 10)}, "bounds"),
        ({"bounds": (0, 0, np.inf, 10)}, "finite"),
        ({"bounds": (-1e9, -1e9, 1e9, 1e9)}, "too vast"),
        ({"bounds": pygame.Rect(5, 5, -2, 3)}, "with an area"),
        ({"bounds": shapely.Polygon(TRIANGLE)}, "rectangle"),
        ({"obstacles": None}, "obstacles"),
        ({"obstacles": pygame.Rect(1, 1, 2, 2)}, "a list of"),
        ({"obstacles": [(1, 1, 2, 2)]}, "obstacle 0 must be a rect"),
        ({"obstacles": [pygame.Rect(1, 1, 0, 2)]}, "no area"),
        ({"obstacles": [shapely.Polygon()]}, "no area"),
        ({"obstacles": [shapely.LineString(WALL)]}, "not a LineString"),
        ({"obstacles": WALL}, "obstacle 0"),
        ({"obstacles": [WALL, [(1, 1), (2, 2)]]}, "obstacle 1 needs at least 3"),
        ({"obstacles": [[(1, 1), (2, 2), (3,)]]}, "different lengths"),
        ({"obstacles": [[(1, 1), (2, 2), (3, 3)]]}, "no area"),
        ({"obstacles": [[(1, 1), (2, 2), (3, np.nan)]]}, "finite"),
        ({"obstacles": [[(1, 1), (3, 3), (3, 1), (1, 3)]]}, "crosses itself"),
        ({"obstacles": [np.zeros((shapes.MAX_VERTICES + 2, 2))]}, "limit"),
        ({"obstacles": [WALL] * 5000, "radius": 1, "tolerance": 1e-5}, "limit"),
        ({"radius": -1}, "radius"),
        ({"radius": np.nan}, "radius"),
        ({"radius": "1"}, "radius"),
        ({"tolerance": 0}, "tolerance"),
        ({"radius": 1, "body": TRIANGLE}, "not both"),
        ({"body": [(0, 0), (2, 1), (4, 0), (2, 3)]}, "convex"),
    ],
)
def test_nonsense_maps_are_refused(change, cause):
    with pytest.raises(ValueError, match=cause):
        Navigator(**{"bounds": BOUNDS, "obstacles": [WALL]} | change)


@pytest.mark.parametrize(
    ("method", "arguments", "cause"),
    [
        ("path", [(1, np.nan), (1, 1)], "start"),
        ("path", [(1, 1), (1, 1, 1)], "goal"),
        ("path", [("1", "1"), (1, 1)], "start"),
        ("path", [None, (1, 1)], "start"),
        ("sees", [[(1, 1)], [(1, 1), (2, 2)]], "1 starts but 2 goals"),
        ("routes", [[(1, 1)], [(2, 2)], 0], "length"),
        ("routes", [[(1, 1)], [(2, 2)], 1.5], "length"),
        ("regions", [(1, 1, 1)], "shape"),
        ("nearest_free", [[(1, 1)], -1], "margin"),
    ],
)
def test_nonsense_queries_are_refused(method, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        getattr(Navigator(BOUNDS, [WALL]), method)(*arguments)


@pytest.mark.parametrize("limit", ["navigator.MAX_CORNERS", "visibility.MAX_EDGES"])
def test_too_large_a_graph_is_refused(limit, monkeypatch):
    monkeypatch.setattr(f"{graph.__package__}.{limit}", 3)
    with pytest.raises(ValueError, match="limit"):
        Navigator(BOUNDS, [box(2, 2, 4, 4)])
