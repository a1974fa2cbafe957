"""The influence layers: agents spread theirs afresh; the castle, banner and lairs stand still."""

import numpy as np

from game.core.sim.state.tables import DEFENDER, MONSTER, VILLAGER
from game.core.sim.state.world import World

SPREADING_SIDES = np.array([DEFENDER, VILLAGER, MONSTER])


def spread_influence(world: World) -> None:
    agents, terrain = world.agents, world.terrain
    agents.cell = terrain.cells_at(agents.position)
    # A monster in flight is no longer a threat.
    agents.source = world.tables.kinds.strength[agents.kind] * (agents.alive & ~agents.fleeing)
    strengths = agents.source[:, None] * (agents.side[:, None] == SPREADING_SIDES)
    moving = terrain.grid.spread(terrain.row_column[agents.cell], strengths.astype(np.float32))

    banner = world.banner.influence if world.banner else np.zeros_like(terrain.castle_influence)
    still = (terrain.castle_influence, banner, terrain.lair_influence)
    world.influence = np.stack((*moving.reshape(len(SPREADING_SIDES), -1), *still), axis=1)
