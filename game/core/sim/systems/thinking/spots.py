"""Where to go: an agent weighs a few spots round it on its action's landscape, and picks one.

score = Σ weight × satisfaction / Σ |weight|, over the layers, self and destination
"""

import numpy as np

from game.core.mechanics.utility import score, weighted_mean
from game.core.sim.arrays import NOBODY, Floats, Ints
from game.core.sim.clock import TICK
from game.core.sim.state.trace import SpotTrace
from game.core.sim.state.world import World
from game.core.sim.systems.thinking.actions import goals
from game.core.sim.systems.thinking.choosing import choose
from game.core.sim.systems.thinking.influence import layers

ARRIVED = 14.0  # near enough to a spot, so that two who share one do not jostle for it
SELF, DESTINATION = -2, -1  # among the pulls


def choose_spots(world: World) -> None:
    agents, terrain, table = world.agents, world.terrain, world.tables.landscapes
    rows = (goals(world) == world.tables.actions.goals.index("spot")).nonzero()[0]
    if not rows.size:
        world.trace.spots = None
        return
    role = world.tables.kinds.role[agents.kind[rows]]
    landscape = world.tables.actions.landscape[role, agents.action[rows]]
    spot = agents.spot[rows]

    # These are (agents, spots, pulls). Spot 0 is the one that the agent has now.
    cells = np.column_stack((spot, _candidates(world, rows)))
    inputs = read_pulls(world, layers(world), rows, cells)
    satisfactions, weights = satisfy(world, inputs), weights_of(world, landscape, rows)

    travelling = (spot < 0) | (abs(terrain.centres[spot] - agents.position[rows]) > ARRIVED)
    agents.travelling_tick[rows[travelling]] = world.tick
    waited = (world.tick - agents.travelling_tick[rows]) * TICK
    cut_off = terrain.regions[agents.body[rows, None], cells] != agents.region[rows, None]
    vetoed = (cells < 0) | cut_off | (inputs[..., SELF] <= 0)
    vetoed[:, 0] |= waited > table.linger[landscape]
    scores = score(weights[:, None], satisfactions, vetoed)
    scores[:, 0] += table.bonus[landscape]

    chosen = choose(scores, np.zeros_like(rows), table.pickers, landscape, world.random.spots)
    picked = np.arange(len(rows)), chosen
    agents.spot[rows] = np.where(vetoed[picked], NOBODY, cells[picked])
    agents.travelling_tick[rows[chosen > 0]] = world.tick
    world.trace.spots = SpotTrace(
        agents.id[rows], landscape, cells, inputs, satisfactions, weights, scores, chosen
    )


def _candidates(world: World, rows: Ints) -> Ints:
    """(agents, candidates): random cells round each agent."""
    terrain, draws = world.terrain, (len(rows), world.rules.influence.candidates)
    return spots_round(
        world, rows, world.random.spots.integers(len(terrain.spot_offsets), size=draws)
    )


def spots_round(world: World, rows: Ints, drawn: Ints) -> Ints:
    """The cells at these of `terrain.spot_offsets` from each agent; NOBODY where off the grid."""
    terrain = world.terrain
    (own_row, own_column), (down, right) = terrain.row_column.T, terrain.spot_offsets.T
    own = world.agents.cell[rows, None]
    row, column = own_row[own] + down[drawn], own_column[own] + right[drawn]
    height, width = terrain.shape
    inside = (row >= 0) & (row < height) & (column >= 0) & (column < width)
    return np.asarray(np.where(inside, row * width + column, NOBODY))


def read_pulls(world: World, influence: tuple[Floats, ...], rows: Ints, cells: Ints) -> Floats:
    """(agents, spots, pulls): each layer there, then nearness to self and to the destination."""
    agents, terrain, grid = world.agents, world.terrain, world.terrain.grid
    own, places = (terrain.row_column.take(each, axis=0) for each in (agents.cell[rows], cells))
    nearness = grid.falloff(grid.distance(own[:, None], places))
    inputs = np.empty((len(influence) + 2, *cells.shape), np.float32)
    for layer, values in enumerate(influence):
        values.take(cells, out=inputs[layer], mode="wrap")
    inputs[:SELF] -= agents.source[rows].T[..., None] * nearness  # its own influence is left out
    inputs[SELF] = nearness
    # ½ is no nearer to the destination than it is now; 1 is a whole reach nearer.
    destination = agents.destination[rows, None]
    now, there = agents.position[rows, None], terrain.centres[cells]
    gained: Floats = abs(destination - now) - abs(destination - there)
    inputs[DESTINATION] = 0.5 + gained / (2 * grid.reach * terrain.cell_size)
    return inputs.transpose(1, 2, 0)


def satisfy(world: World, inputs: Floats) -> Floats:
    """No influence is −1, and a layer's `full` or more is 1."""
    full = world.tables.landscapes.full[: inputs.shape[-1]]
    satisfactions: Floats = np.minimum(np.maximum(inputs * (2 / full) - 1, -1), 1)
    return satisfactions


def weights_of(world: World, landscape: Ints, rows: Ints) -> Floats:
    agents, table = world.agents, world.tables.landscapes
    weights: Floats = table.weights[landscape] * agents.traits[rows][:, table.trait]
    if world.banner and world.banner.carried and world.captain.row != NOBODY:
        # Guards close ranks, or the captain's own influence would push them from the banner.
        own_side = np.ix_(
            world.tables.kinds.guard[agents.kind[rows]], agents.source[world.captain.row] > 0
        )
        weights[own_side] = np.maximum(weights[own_side], 0)
    return weights


def landscape(world: World, name: str, row: int | None = None) -> Floats:
    """A landscape over the whole grid: as one agent sees it or, without one, its layers alone."""
    terrain, table, influence = world.terrain, world.tables.landscapes, world.trace.influence
    index = np.array([table.names.index(name)])
    weights: Floats
    inputs: Floats
    if row is None:
        weights, inputs = table.weights[index, : len(influence)], np.array(influence).T
    else:
        rows, cells = np.array([row]), np.arange(len(terrain.centres))[None]
        weights, inputs = weights_of(world, index, rows), read_pulls(world, influence, rows, cells)
    return weighted_mean(weights, satisfy(world, inputs)).reshape(terrain.shape)
