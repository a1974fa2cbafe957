"""Props for the exhibits' arenas, and the handling of their casts."""

from collections.abc import Iterable

import numpy as np

from game.core.sim.arrays import Ints
from game.core.sim.state.world import World
from game.core.sim.systems.spawning import take_out
from game.core.sim.terrain.arena import Obstacle, Outline, Point


def box(x: float, y: float, width: float, height: float) -> Outline:
    return (x, y), (x + width, y), (x + width, y + height), (x, y + height)


def houses(*corners: Point) -> tuple[Obstacle, ...]:
    return tuple(Obstacle(box(x, y, 70, 55), "house") for x, y in corners)


def trees(*centres: Point) -> tuple[Obstacle, ...]:
    crown = 26 * np.exp(2j * np.pi * np.arange(8) / 8)
    return tuple(
        Obstacle(tuple((x + z.real, y + z.imag) for z in crown.tolist()), "tree")
        for x, y in centres
    )


def rows_of(world: World, ids: Iterable[int]) -> Ints:
    """The rows of those that still live: the sandbox may remove anyone."""
    agents = world.agents
    return (np.isin(agents.id, list(ids)) & agents.alive).nonzero()[0]


def dismiss(world: World, ids: Iterable[int]) -> None:
    if (rows := rows_of(world, ids)).size:
        take_out(world, rows)


def mend(world: World) -> None:
    """For a scene in which nobody is to fall."""
    agents = world.agents
    planted = world.tables.kinds.planted[agents.kind]  # whose health is its durability
    np.copyto(agents.health, agents.max_health, where=agents.alive & ~planted)
