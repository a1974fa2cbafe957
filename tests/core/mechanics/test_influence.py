"""Influence by walked distance."""

import numpy as np
import pytest
from numpy.random import default_rng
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
    same_room = floor & (rooms == rooms[tuple(cells.T)][:, None, None])
    assert np.array_equal(np.isfinite(walks), same_room)
    assert np.allclose(grid.distances_from(cells), walks.min(axis=0))
    expected = np.tensordot(strengths, grid.falloff(walks), axes=1)
    assert np.allclose(grid.spread(cells, strengths), expected, atol=1e-4)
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
        (lambda: InfluenceGrid(OPEN).rebuilt(OPEN[1:]), "keep shape"),
    ],
)
def test_nonsense_is_refused(nonsense, cause):
    with pytest.raises(ValueError, match=cause):
        nonsense()
