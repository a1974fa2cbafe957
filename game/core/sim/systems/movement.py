"""Steering sets velocities from routes, crowding and knock-back; moving applies them each tick."""

import numpy as np

from game.core.sim.arrays import Vectors, unit
from game.core.sim.clock import STEER_TICKS, TICK
from game.core.sim.world import World

STEER = STEER_TICKS * TICK
AT_CORNER = 1.0
CROWD_STIFFNESS = 9.0  # px/s of push for each px of overlap
SIDESTEP = 1 + 0.3j  # turns pushes a little, so that two who meet head on slip past
KNOCK_KEPT = 0.6  # at each steering
STRONGEST_SHOVE = 300.0  # with the fastest dash, this keeps a step within walls.LONGEST_STEP


def steer(world: World) -> None:
    agents = world.agents
    route = agents.route
    gap = route[:, 0] - agents.position
    turning = ((abs(gap) < AT_CORNER) & (route[:, 0] != route[:, 1])).nonzero()[0]
    if turning.size:
        route[turning, :-1] = route[turning, 1:]
        gap[turning] = route[turning, 0] - agents.position[turning]

    distance = abs(gap)
    busy = np.maximum(agents.strike_tick, agents.staggered_until) >= world.tick
    pace = np.minimum(agents.speed, distance / STEER)
    pace[busy | agents.in_reach | (distance < AT_CORNER / 2)] = 0
    heading = gap * (1 / (distance + 1e-12))
    np.copyto(agents.facing, heading, where=pace > 0)

    shove = _crowding(world) + agents.knock
    agents.shove = shove * (STRONGEST_SHOVE / np.maximum(abs(shove), STRONGEST_SHOVE))
    agents.knock *= KNOCK_KEPT * (abs(agents.knock) > 1)
    agents.velocity = heading * pace + agents.shove


def _crowding(world: World) -> Vectors:
    """Overlapping bodies push each other apart, and the lighter one gives way more."""
    agents, (one, other, touching) = world.agents, world.contacts
    push = np.zeros(len(agents), np.complex128)
    apart = agents.position[one] - agents.position[other]
    overlap = touching - abs(apart)
    pairs = (overlap > 0).nonzero()[0]
    if pairs.size:
        one, other, apart = one[pairs], other[pairs], apart[pairs]
        apart[apart == 0] = 1
        mobility = world.tables.kinds.mobility
        mine, theirs = mobility[agents.kind[one]], mobility[agents.kind[other]]
        strength = (
            overlap[pairs] * (agents.alive[one] & agents.alive[other]) / (mine + theirs + 1e-9)
        )
        force = unit(apart) * strength * (CROWD_STIFFNESS * SIDESTEP)
        np.add.at(push, one, force * mine)
        np.subtract.at(push, other, force * theirs)
    return push


def move(world: World) -> None:
    agents = world.agents
    step = agents.velocity * TICK
    world.terrain.walls.slide(agents.position, step, agents.body)
    agents.previous, agents.position = agents.position, agents.position + step
