"""Dread: each fright adds to it, less with distance and not through walls, and it fades."""

import numpy as np
from numpy.typing import ArrayLike

from game.core.mechanics.morale import faded, fright
from game.core.rules.kinds import MONSTER
from game.core.sim.clock import THINK_TICKS, TICK
from game.core.sim.state.agents import FRIGHTS, Frights
from game.core.sim.state.world import World
from game.core.sim.systems.thinking.perception import tree_of


def frighten(world: World, cause: str, at: ArrayLike) -> None:
    """A fright at each place. Monsters feel it when they next weigh their nerve."""
    frights, places = world.rules.morale.dread.frights, np.atleast_1d(at)
    amount = (
        getattr(frights, cause) if hasattr(frights, cause) else world.rules.moves.of(cause).dread
    )
    if amount and places.size:
        world.frights.append(len(places), at=places, amount=amount, cause=FRIGHTS.index(cause))


def feel_dread(world: World) -> None:
    agents, rules, frights = world.agents, world.rules.morale.dread, world.frights
    agents.dread = faded(agents.dread, THINK_TICKS * TICK, rules.half_life * world.sky.dread_lasts)
    if not frights.at.size:
        return
    world.frights = Frights()
    rows = (agents.alive & (agents.side == MONSTER)).nonzero()[0]
    pairs = tree_of(agents.position[rows]).sparse_distance_matrix(
        tree_of(frights.at), rules.radius, output_type="ndarray"
    )
    places = np.concatenate((agents.position[rows], frights.at))
    pairs = pairs[world.terrain.sees_among(places, pairs["i"], len(rows) + pairs["j"])]
    row, added = rows[pairs["i"]], fright(frights.amount[pairs["j"]], pairs["v"], rules.radius)
    agents.dread += np.bincount(row, added, len(agents))
    order = added.argsort()  # of several for one monster, the greatest is written last
    agents.fright[row[order]] = frights.cause[pairs["j"][order]]
    agents.fright_tick[row] = world.tick
