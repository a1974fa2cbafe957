"""What agents can know and weigh: where places are, and measures of themselves and of targets."""

from collections.abc import Callable

import numpy as np

from game.core.sim.arrays import NOWHERE, Bools, Floats, Ints, Vectors
from game.core.sim.clock import TICK
from game.core.sim.state.world import World
from game.core.sim.systems.thinking.perception import STATES, distance_between

MEASURES: dict[str, Callable[[World], Floats | Bools]] = {
    "nothing": lambda world: np.zeros(len(world.agents)),
    "health": lambda world: world.agents.health / world.agents.max_health,
    "strength": lambda world: world.tables.kinds.strength[world.agents.kind],
    "odds": lambda world: world.agents.odds,
    "dread": lambda world: world.agents.dread,
    "on_road": lambda world: world.agents.road >= 0,
    "fleeing": STATES["fleeing"],
    "cornered": lambda world: world.agents.cornered,
    "carrying": STATES["carrying"],
}
LANDMARKS: dict[str, Callable[[World], list[complex]]] = {
    "castle": lambda world: [complex(*world.arena.gate)] if world.arena.gate else [],
    "banner": lambda world: [world.banner.at] if world.banner else [],
    "lair": lambda world: world.terrain.lairs.tolist(),
    "shield": lambda world: [loot.at for loot in world.loot],
}


def read_input(world: World, subject: str, measure: str) -> Floats | Bools:
    """For every agent. With no target, `distance` and `unseen` are infinite, and the rest 0."""
    agents, everyone = world.agents, slice(None)
    if not subject:
        return MEASURES[measure](world)
    if subject not in world.rules.targets:
        return np.abs(locate(world, subject, everyone) - agents.position)
    column = world.tables.targets.index(subject)
    target = agents.noticed[:, column]
    if measure == "distance":
        return distance_between(agents.position, everyone, target)
    if measure == "unseen":
        return np.where(target < 0, np.inf, (world.tick - agents.noticed_tick[:, column]) * TICK)
    return np.where(target < 0, 0.0, MEASURES[measure](world)[target])


def locate(world: World, place: str, rows: Ints | slice) -> Vectors:
    """Each agent's destination, or its nearest landmark of that name; NOWHERE if there is none."""
    if place == "destination":
        return world.agents.destination[rows]
    points = np.array(LANDMARKS[place](world) or [NOWHERE])
    nearest: Vectors = points[abs(world.agents.position[rows, None] - points).argmin(axis=1)]
    return nearest
