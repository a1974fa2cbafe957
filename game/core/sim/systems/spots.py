"""Where to go: an agent weighs a few spots round it on its action's landscape, and picks one."""

import numpy as np

from game.core.mechanics.utility import score, weighted_mean
from game.core.sim.arrays import NOBODY, Floats, Ints
from game.core.sim.clock import TICKS_PER_SECOND
from game.core.sim.state.tables import GOALS, LAYERS, NEUTRAL, PULLS
from game.core.sim.state.trace import SpotTrace
from game.core.sim.state.world import World
from game.core.sim.systems.actions import goals
from game.core.sim.systems.choosing import choose

ARRIVED = 14.0  # near enough to a spot, so that two who share one do not jostle for it
SELF, DESTINATION = PULLS.index("self"), PULLS.index("destination")


def choose_spots(world: World) -> None:
    agents, terrain, table = world.agents, world.terrain, world.tables.landscapes
    rows = (goals(world) == GOALS.index("spot")).nonzero()[0]
    if not rows.size:
        world.trace.spots = None
        return
    role = world.tables.kinds.role[agents.kind[rows]]
    landscape = world.tables.actions.landscape[role, agents.action[rows]]
    spot, rng = agents.spot[rows], world.random.spots

    draws = (len(rows), 1 + world.rules.influence.candidates)
    offsets = terrain.spot_offsets.take(rng.integers(len(terrain.spot_offsets), size=draws), axis=0)
    places = terrain.row_column.take(agents.cell[rows], axis=0)[:, None] + offsets
    places[:, 0] = terrain.row_column.take(spot, axis=0)
    cells = (places[..., 0] * terrain.shape[1] + places[..., 1]) % len(terrain.centres)
    inputs = _read_pulls(world, rows, places, cells)
    satisfactions, weights = _satisfy(world, inputs), _weights(world, landscape, rows)

    travelling = (spot < 0) | (abs(terrain.centres[spot] - agents.position[rows]) > ARRIVED)
    agents.travelling_tick[rows[travelling]] = world.tick
    waited = (world.tick - agents.travelling_tick[rows]) / TICKS_PER_SECOND
    cut_off = terrain.regions[agents.body[rows, None], cells] != agents.region[rows, None]
    vetoed = cut_off | (inputs[..., SELF] <= 0)
    vetoed[:, 0] |= (spot < 0) | (waited > table.linger[landscape])
    scores = score(weights[:, None], satisfactions, vetoed)
    scores[:, 0] += table.bonus[landscape]

    chosen = choose(scores, np.zeros_like(rows), table.pickers, landscape, rng)
    picked = np.arange(len(rows)), chosen
    agents.spot[rows] = np.where(vetoed[picked], NOBODY, cells[picked])
    agents.travelling_tick[rows[chosen > 0]] = world.tick
    world.trace.spots = SpotTrace(
        agents.id[rows], landscape, cells, inputs, satisfactions, weights, scores, chosen
    )


def landscape(world: World, name: str, row: int | None = None) -> Floats:
    """A landscape over the whole grid: as one agent sees it or, without one, its layers alone."""
    terrain, table = world.terrain, world.tables.landscapes
    index = np.array([table.names.index(name)])
    if row is None:
        weights = table.weights[index, : len(LAYERS)]
        satisfactions = _satisfy(world, world.influence)
    else:
        rows, cells = np.array([row]), np.arange(len(terrain.centres))[None]
        weights = _weights(world, index, rows)
        satisfactions = _satisfy(world, _read_pulls(world, rows, terrain.row_column[None], cells))
    return weighted_mean(weights, satisfactions).reshape(terrain.shape)


def _read_pulls(world: World, rows: Ints, places: Ints, cells: Ints) -> Floats:
    """(agents, spots, PULLS). `places` are the cells as (row, column), perhaps off the grid."""
    agents, terrain = world.agents, world.terrain
    inputs = np.empty((*cells.shape, len(PULLS)), np.float32)
    inputs[..., : len(LAYERS)] = world.influence.take(cells, axis=0)
    own_place = terrain.row_column.take(agents.cell[rows], axis=0)[:, None]
    nearness = inputs[..., SELF] = terrain.grid.falloff(terrain.grid.distance(own_place, places))

    # An agent leaves its own influence out of its side's layer.
    side = agents.side[rows]
    spreading = (side != NEUTRAL).nonzero()[0]
    own = agents.source[rows[spreading], None] * nearness[spreading]
    inputs[spreading, :, side[spreading]] -= own

    # ½ is no nearer to the destination than it is now; 1 is a whole reach nearer.
    destination = agents.destination[rows, None]
    gained = abs(destination - agents.position[rows, None]) - abs(
        destination - terrain.centres[cells]
    )
    inputs[..., DESTINATION] = 0.5 + gained / (2 * terrain.grid.reach * terrain.cell_size)
    return inputs


def _satisfy(world: World, inputs: Floats) -> Floats:
    """No influence is −1, and a layer's `full` or more is 1."""
    full = world.tables.landscapes.full[: inputs.shape[-1]]
    satisfactions: Floats = inputs * (2 / full) - 1
    return satisfactions.clip(-1, 1, out=satisfactions)


def _weights(world: World, landscape: Ints, rows: Ints) -> Floats:
    table = world.tables.landscapes
    return table.weights.take(landscape, axis=0) * world.agents.traits[rows][:, table.trait]
