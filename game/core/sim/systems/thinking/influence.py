"""The influence layers. Agents spread theirs a short way; a landmark's crosses the arena."""

from game.core.sim.arrays import Floats
from game.core.sim.state.world import World
from game.core.sim.systems.thinking.inputs import LANDMARKS
from game.core.sim.systems.thinking.perception import select


def spread_influence(world: World) -> None:
    agents, table = world.agents, world.tables.landscapes
    agents.cell = world.terrain.cells_at(agents.position)
    strength = world.tables.kinds.strength[agents.kind]
    for layer, feeders in table.feeders.items():
        agents.source[:, layer] = table.strength[layer] * strength * select(world, feeders)
    world.spread = None
    world.trace.influence = layers(world)


def layers(world: World) -> tuple[Floats, ...]:
    """For each layer, its value in every cell."""
    agents, terrain, fed = world.agents, world.terrain, list(world.tables.landscapes.feeders)
    if world.spread is None:
        world.spread = terrain.grid.spread(terrain.row_column[agents.cell], agents.source[:, fed])
    spread = iter(world.spread)
    return tuple(
        next(spread).ravel()
        if layer.landmark == "none"
        else terrain.influence_of(tuple(LANDMARKS[layer.landmark](world)), layer.strength)
        for layer in world.rules.influence.layers.values()
    )
