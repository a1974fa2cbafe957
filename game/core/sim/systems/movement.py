"""Steering sets velocities from routes, crowding and knock-back; moving applies them each tick.

A velocity is bent along the walls when it is set, so that it is safe until the next steering.
"""

import numpy as np

from game.core.sim.arrays import NOBODY, Vectors
from game.core.sim.clock import STEER, STEER_TICKS, TICK, ticks
from game.core.sim.state.world import World

AT_GOAL = 0.5
CROWD_STIFFNESS = 9.0  # px/s of push for each px of overlap
SIDESTEP = 1 + 0.3j  # turns pushes a little, so that two who meet head on slip past
PATIENCE = 2.0  # seconds without headway, after which a walker squeezes through a crowd
HEADWAY = 30.0
KNOCK_KEPT = 0.6  # at each steering
STRONGEST_SHOVE = 200.0  # with the fastest dash, this keeps a step within walls.LONGEST_STEP


def steer(world: World) -> None:
    agents = world.agents
    route = agents.route
    gap = route[:, 0] - agents.position
    distance = abs(gap)
    busy = np.maximum(agents.strike_tick, agents.staggered_until) >= world.tick
    pace = agents.speed * ~(busy | agents.in_reach)
    heading = gap * (1 / (distance + 1e-12))

    # Whoever is within a stride of a corner walks on through it; at the goal they stop short.
    away = distance > AT_GOAL
    last = route[:, 0] == route[:, 1]
    turning = ((distance < pace * STEER) & ~last).nonzero()[0]
    if turning.size:
        route[turning, :-1] = route[turning, 1:]
    np.minimum(pace, distance * away / STEER, out=pace, where=last)

    patient = agents.headway_tick >= world.tick - ticks(PATIENCE)
    shove = _crowding(world) * patient + agents.knock
    agents.shove = shove * (STRONGEST_SHOVE / np.maximum(abs(shove), STRONGEST_SHOVE))
    agents.knock *= KNOCK_KEPT * (abs(agents.knock) > 1)
    walk = heading * pace
    if world.captain.row != NOBODY:  # who has no route, and faces as commanded
        pace[world.captain.row], walk[world.captain.row] = 0, world.captain.walk
    np.copyto(agents.facing, heading, where=(pace > 0) & away)
    agents.velocity = _along_walls(world, slice(None), walk)
    agents.deflected |= abs(agents.velocity - walk) > 1


def note_headway(world: World) -> None:
    """Marks where and when each agent last got somewhere, or had nowhere to go."""
    agents = world.agents
    content = agents.route[:, -1] == agents.position
    content |= abs(agents.position - agents.headway) > HEADWAY
    np.copyto(agents.headway, agents.position, where=content)
    agents.headway_tick[content] = world.tick


def turn_captain(world: World) -> None:
    """The captain answers the controls at once, without waiting for the next steering."""
    rows = slice(world.captain.row, world.captain.row + 1)
    if world.tick % STEER_TICKS:
        world.agents.velocity[rows] = _along_walls(world, rows, world.captain.walk)


def keep_off_walls(world: World) -> None:
    """For when the walls have changed between steerings."""
    agents, seconds = world.agents, (-world.tick % STEER_TICKS) * TICK
    blocked = world.terrain.walls.crossings(agents.position, agents.velocity * seconds, agents.body)
    agents.velocity[blocked[0]] = 0


def _along_walls(world: World, rows: slice, walk: Vectors | complex) -> Vectors:
    agents, seconds = world.agents, (STEER_TICKS - world.tick % STEER_TICKS) * TICK
    step = (walk + agents.shove[rows]) * seconds
    return world.terrain.walls.slide(agents.position[rows], step, agents.body[rows]) * (1 / seconds)


def _crowding(world: World) -> Vectors:
    """Overlapping bodies push each other apart, and the lighter one gives way more."""
    agents, contacts = world.agents, world.contacts
    one, other = contacts.one, contacts.other
    push = np.zeros(len(agents), np.complex128)
    apart = agents.position[one] - agents.position[other]
    pairs = (abs(apart) < contacts.touching).nonzero()[0]
    if pairs.size:
        one, other, apart = one[pairs], other[pairs], apart[pairs]
        apart[apart == 0] = 1e-9
        distance = abs(apart)
        overlap = (contacts.touching[pairs] - distance) * (agents.alive[one] & agents.alive[other])
        mobility = world.tables.kinds.mobility
        mine, theirs = mobility[agents.kind[one]], mobility[agents.kind[other]]
        both = np.maximum(mine + theirs, 1e-9)  # new rules may have stopped them since they met
        force = apart * (overlap / (distance * both)) * (CROWD_STIFFNESS * SIDESTEP)
        np.add.at(push, one, force * mine)
        np.subtract.at(push, other, force * theirs)
    return push


def move(world: World) -> None:
    agents = world.agents
    agents.previous, agents.position = agents.position, agents.position + agents.velocity * TICK
    if len(world.arrows):
        world.arrows.position += world.arrows.velocity * TICK
