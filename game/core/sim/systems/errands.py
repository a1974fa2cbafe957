"""Effects at places: picking a shield up, toppling the banner, and leaving the field."""

from game.core.sim.events import Happening
from game.core.sim.state.tables import CARRY, LEAVE, TOPPLE
from game.core.sim.state.world import World
from game.core.sim.systems.banner import topple_banner
from game.core.sim.systems.morale.flight import leave

AT_HAND = 16.0  # from the body's edge


def run_errands(world: World) -> None:
    agents = world.agents
    rows = (agents.effect >= CARRY).nonzero()[0]
    if not rows.size:
        return
    reach = world.tables.kinds.radius[agents.kind[rows]] + AT_HAND
    rows = rows[agents.alive[rows] & (abs(agents.goal[rows] - agents.position[rows]) <= reach)]
    rows = rows[world.terrain.sees(agents.position[rows], agents.goal[rows])]
    for row in rows[agents.effect[rows] == CARRY]:
        loot = next((loot for loot in world.loot if loot.at == agents.goal[row]), None)
        if loot and agents.id[row] not in world.carried:
            world.loot.remove(loot)
            world.carried[int(agents.id[row])] = loot.gear
            world.report(Happening.STEAL, [row])
    if (agents.effect[rows] == TOPPLE).any():
        topple_banner(world)
    leave(world, rows[agents.effect[rows] == LEAVE])
