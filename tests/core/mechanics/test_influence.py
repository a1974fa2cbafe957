"""Influence by walked distance."""

import numpy as np
import pytest
import shapely
from numpy.random import default_rng
from pygame import Rect
from scipy import ndimage

from game.core.mechanics.influence import InfluenceGrid

OPEN = np.ones((9, 9), bool)


def every_cell(shape):
    return np.stack(np.indices(shape), axis=-1)


def random_floor(rng):
    return rng.random(rng.integers(1, 22, 2)) > rng.choice([0.01, 0.15, 0.35])


def test_open_ground_falls_off_in_even_circles():
    grid = InfluenceGrid(np.ones((41, 41), bool), reach=10)
    layer = grid.spread([(20, 20)], [2.0])
    straight = np.hypot(*(np.indices((41, 41)) - 20))
    assert layer[20, 20:32] == pytest.approx([*np.linspace(2, 0, 11), 0], abs=1e-6)
    assert layer == pytest.approx(2 * grid.falloff(straight), abs=0.06)
    assert not layer[straight >= 10].any()
    for mirrored in (layer.T, layer[::-1], layer[:, ::-1]):
        assert layer == pytest.approx(mirrored, abs=1e-6)


def test_influence_walks_round_a_wall():
    floor = np.ones((4, 3), bool)
    floor[:3, 1] = False
    grid = InfluenceGrid(floor, reach=10)
    assert grid.distance((0, 0), (0, 2)) == 8
    assert grid.spread([(0, 0)], [1.0])[0].tolist() == pytest.approx([1, 0, 0.2])


def test_nothing_leaks_between_diagonal_cells():
    grid = InfluenceGrid(~np.eye(9, dtype=bool), reach=20)
    layer = grid.spread([(3, 4)], [1.0])
    assert np.array_equal(layer > 0, np.triu(OPEN, 1))


@pytest.mark.parametrize("seed", range(40))
def test_windows_agree_with_a_search_of_the_whole_floor(seed):
    rng = default_rng(seed)
    floor, reach = random_floor(rng), rng.choice([0.5, 1.5, 2.1, 3.5, 6.3, 30.1])
    grid = InfluenceGrid(floor, reach)
    cells, strengths = rng.integers(0, floor.shape, (6, 2)), rng.normal(size=6)
    walks = np.array([grid.distances_from([cell]) for cell in cells])

    rooms, _ = ndimage.label(floor)
    homes = np.array([np.unravel_index(walk.argmin(), floor.shape) for walk in walks])
    if floor.any():
        gaps = np.hypot(*(np.argwhere(floor) - cells[:, None]).T).min(axis=0)
        assert np.hypot(*(homes - cells).T) == pytest.approx(gaps)
    same_room = floor & (rooms == rooms[tuple(homes.T)][:, None, None])
    assert np.array_equal(np.isfinite(walks), same_room)
    assert np.allclose(grid.distances_from(cells), walks.min(axis=0))
    expected = np.tensordot(strengths, grid.falloff(walks), axes=1)
    assert np.allclose(grid.spread(cells, strengths), expected, atol=1e-4)
    reaches = rng.uniform(0.1, reach, 6)
    expected = np.tensordot(strengths, np.maximum(1 - walks / reaches[:, None, None], 0), axes=1)
    assert np.allclose(grid.spread(cells, strengths, reaches), expected, atol=1e-4)
    near = grid.distance(cells[:, None, None], every_cell(floor.shape))
    assert np.allclose(near, np.where(walks <= reach, walks, np.inf), atol=1e-4)


@pytest.mark.parametrize("seed", range(8))
def test_a_rebuilt_grid_equals_a_new_one_and_leaves_the_old_alone(seed):
    rng = default_rng(seed)
    floor = rng.random((24, 30)) > 0.02
    cells, strengths = np.argwhere(np.ones_like(floor)), rng.random(floor.size)
    first = grid = InfluenceGrid(floor, reach=4)
    before = first.spread(cells, strengths)
    for height in (3, 0, 2, 24):
        row, column = rng.integers(0, floor.shape)
        floor[row : row + height, column : column + 2] ^= True
        grid = grid.rebuilt(floor)
        fresh = InfluenceGrid(floor, reach=4)
        assert np.allclose(grid.distances_from([(5, 5)]), fresh.distances_from([(5, 5)]))
        assert np.array_equal(grid.cells_at(cells), fresh.cells_at(cells))
        assert np.allclose(grid.spread(cells, strengths), fresh.spread(cells, strengths))
    assert np.array_equal(first.spread(cells, strengths), before)


def test_many_layers_and_many_sources_in_one_go():
    rng = default_rng(0)
    grid = InfluenceGrid(rng.random((20, 30)) > 0.1, reach=10)
    cells = rng.integers(0, grid.shape, (5000, 2))
    strengths = (rng.random((5000, 3)) * (rng.random((5000, 3)) < 0.4)).astype(np.float32)
    layers = grid.spread(cells, strengths)
    assert layers.dtype == np.float32
    assert np.allclose(layers, [grid.spread(cells, column) for column in strengths.T], rtol=1e-4)


def test_a_source_on_a_wall_spreads_from_one_side_of_it():
    floor = OPEN.copy()
    floor[:, 4] = False
    layer = InfluenceGrid(floor, reach=3).spread([(4, 4)], [1.0])
    assert sorted([layer[:, :4].max(), layer[:, 5:].max()]) == [0, 1]
    assert not InfluenceGrid(~OPEN).spread([(4, 4)], [1.0]).any()


def test_each_source_keeps_its_reach_in_every_layer():
    grid = InfluenceGrid(np.ones((1, 6), bool), reach=4)
    layers = grid.spread([(0, 0), (0, 5)], [(0, 4), (2, 0)], reach=[4, 2])
    assert layers[:, 0].tolist() == [[0, 0, 0, 0, 1, 2], [4, 3, 2, 1, 0, 0]]
    assert grid.spread([(0, 0)], [2], reach=2)[0, 1] == 2 * grid.falloff(1, reach=2) == 1


def test_pixels_and_cells():
    grid = InfluenceGrid(OPEN[:4], cell_size=32, origin=(100, -64))
    points = [(100, -64), (163.9, 0), (9999, -9999)]
    assert grid.cells_at(points).tolist() == [[0, 0], [2, 1], [0, 8]]
    assert grid.cells_at((132, -1)).tolist() == [1, 1]
    assert grid.centres((2, 1)).tolist() == [148, 16]
    assert grid.cells_at([]).shape == (0, 2)


@pytest.mark.parametrize("size", [32, 0.1])
def test_tiles_close_their_own_cells_and_no_others(size):
    floor = default_rng(0).random((7, 11)) > 0.3
    row, column = (~floor).nonzero()
    tiles = shapely.box(*(size * np.array([column + 3, row + 5, column + 4, row + 6])))
    bounds = size * np.array([3, 5, 14, 12])
    for obstacles in (tiles, shapely.union_all(tiles)):
        assert np.array_equal(InfluenceGrid.from_obstacles(bounds, obstacles, size).walkable, floor)
    assert InfluenceGrid.from_obstacles(bounds, [], size).walkable.all()


@pytest.mark.parametrize("left", [96, 97, 110, 126, 127])
def test_whoever_hugs_a_thin_fence_is_felt_on_their_own_side_only(left):
    grid = InfluenceGrid.from_obstacles(Rect(0, 0, 250, 170), [Rect(left, 0, 2, 170)], 32)
    xs = grid.centres(every_cell(grid.shape))[..., 0]
    for x in (left - 3, left, left + 2, left + 5):
        layer = grid.spread(grid.cells_at([(x, 90)]), [1.0])
        assert np.array_equal(layer > 0, grid.walkable & ((xs < left) == (x <= left)))


def test_no_sources_give_no_influence():
    grid = InfluenceGrid(OPEN, reach=3)
    assert np.array_equal(grid.spread([], []), np.zeros((9, 9)))
    assert grid.spread(np.zeros((0, 2), int), np.zeros((0, 3))).shape == (3, 9, 9)
    assert np.isinf(grid.distances_from([])).all()


def test_cells_off_the_grid_are_infinitely_far():
    grid = InfluenceGrid(OPEN, reach=3)
    outside = [(-1, 0), (0, -1), (9, 8), (0, 9), (500, -500)]
    everywhere = every_cell((9, 9))[:, :, None]
    assert np.isinf(grid.distance(outside, everywhere)).all()
    assert np.isinf(grid.distance(everywhere, outside)).all()


@pytest.mark.parametrize(
    ("nonsense", "cause"),
    [
        (lambda: InfluenceGrid(np.ones((3, 3))), "bool"),
        (lambda: InfluenceGrid(OPEN[0]), "shape"),
        (lambda: InfluenceGrid(OPEN[:0]), "shape"),
        (lambda: InfluenceGrid(OPEN, reach=0), "reach"),
        (lambda: InfluenceGrid(OPEN, reach=np.nan), "reach"),
        (lambda: InfluenceGrid(np.ones((1001, 1000), bool)), "1,000,000 cells"),
        (lambda: InfluenceGrid(np.ones((300, 300), bool), reach=200), "shorten the reach"),
        (lambda: InfluenceGrid(OPEN).spread([(-1, 0)], [1]), "inside the grid"),
        (lambda: InfluenceGrid(OPEN).spread([(0, 9)], [1]), "inside the grid"),
        (lambda: InfluenceGrid(OPEN).spread([(0.5, 1)], [1]), "integers"),
        (lambda: InfluenceGrid(OPEN).spread([(0, 0)], [1, 2]), "one row"),
        (lambda: InfluenceGrid(OPEN).spread([(0, 0)], [np.nan]), "finite"),
        (lambda: InfluenceGrid(OPEN).falloff(-1), "negative"),
        (lambda: InfluenceGrid(OPEN).spread([(0, 0)], [1], reach=9), "at most the grid's"),
        (lambda: InfluenceGrid(OPEN).spread([(0, 0)], [1], reach=[1, 2]), "one number"),
        (lambda: InfluenceGrid(OPEN).cells_at((np.nan, 0)), "finite"),
        (lambda: InfluenceGrid(OPEN).centres((9, 0)), "inside the grid"),
        (lambda: InfluenceGrid.from_obstacles((0, 0, 9, 9), [], 0), "cell_size"),
        (lambda: InfluenceGrid.from_obstacles((0, 0, 9, 9), [], 1e-6), "1,000,000 cells"),
        (lambda: InfluenceGrid(OPEN).rebuilt(OPEN[1:]), "keep shape"),
    ],
)
def test_nonsense_is_refused(nonsense, cause):
    with pytest.raises(ValueError, match=cause):
        nonsense()
