"""A terrain's tables are right, and take memory in proportion to the arena."""

import tracemalloc

import numpy as np
import shapely

from game.core.mechanics.navigation import Navigator
from game.core.sim.arrays import as_xy, from_xy
from game.core.sim.terrain.arena import Arena, Obstacle, Road
from game.core.sim.terrain.terrain import Terrain, TerrainRules
from game.core.sim.terrain.walls import Walls
from game.store.rules import load_rules

RULES = TerrainRules.of(load_rules())


def square(x, y, side):
    return ((x, y), (x + side, y), (x + side, y + side), (x, y + side))


def test_a_cell_is_on_a_road_if_it_is_near_any_however_many_overlap():
    rng = np.random.default_rng(0)
    lines = [tuple(map(tuple, rng.uniform(0, 600, (4, 2)).tolist())) for _ in range(3)]
    arena = Arena("Roads", 600, 600, roads=tuple(Road("", line) for line in lines * 160))
    terrain = Terrain(arena, RULES)
    gap = shapely.distance(shapely.MultiLineString(lines), shapely.points(as_xy(terrain.centres)))
    assert (terrain.on_road == (gap <= RULES.road_width / 2)).all()


def test_someone_by_a_wall_gets_an_open_cell_on_their_own_side():
    wall = Obstacle(((0, 95), (400, 95), (400, 165), (0, 165)))
    terrain = Terrain(Arena("Halves", 400, 300, (wall,)), RULES)
    places = from_xy(np.random.default_rng(0).uniform(0, (400, 300), (3000, 2)))
    cells = terrain.cells_at(places)
    free = (places.imag < 95) | (places.imag > 165)
    assert terrain.walkable[cells].all()
    assert terrain.sees(places[free], terrain.centres[cells[free]]).all()


def test_long_slanting_walls_and_one_crowded_spot_take_little_memory():
    slants = [((x, 0), (x + 9, 0), (x + 3009, 3000), (x + 3000, 3000)) for x in range(0, 900, 30)]
    gravel = [square(10 + 2 * x, 2000 + 2 * y, 1) for x, y in np.ndindex(20, 20)]
    navigator = Navigator((0, 0, 4000, 3000), slants + gravel, lazy=True)
    tracemalloc.start()
    walls = Walls(4000, 3000, [navigator])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40e6
    starts, steps = np.array([1490 + 1500j, 1000 + 1500j]), np.array([15 + 0j, 15])
    assert walls.crossings(starts, steps, 0)[0].tolist() == [0]
