"""Turns each agent's action into a target, a pace and the next corners of a shortest path."""

import numpy as np

from game.core.sim.arrays import NOBODY, Floats, Ints, Vectors, as_xy, from_xy
from game.core.sim.state.agents import ROUTE_LENGTH
from game.core.sim.state.tables import GOALS
from game.core.sim.state.world import World
from game.core.sim.systems.actions import goals
from game.core.sim.systems.spots import ARRIVED

SPOT, FOE, PREY, GATE, CRY, ROAD, LAIR, DESTINATION = map(
    GOALS.index, ("spot", "foe", "prey", "gate", "cry", "road", "lair", "destination")
)
LOOK_AHEAD = 2  # strides of road
ROAD_END = 50.0


def set_goals(world: World) -> None:
    agents, terrain = world.agents, world.terrain
    goal, position = goals(world), agents.position
    target = np.full(len(agents), NOBODY)
    np.copyto(target, agents.foe, where=goal == FOE)
    np.copyto(target, agents.prey, where=goal == PREY)
    target[goal == GATE] = world.gate_row
    # A blow that has been announced keeps its victim.
    np.copyto(agents.target, target, where=agents.strike_tick < world.tick)

    followed = np.where(goal == CRY, agents.crier, target)
    place = np.where(followed < 0, position, position[followed])
    spot = terrain.centres[agents.spot]
    np.copyto(
        place, spot, where=(goal == SPOT) & (agents.spot >= 0) & (abs(spot - position) > ARRIVED)
    )
    np.copyto(place, agents.destination, where=goal == DESTINATION)
    _follow_roads(world, place, goal)
    bolting = (goal == LAIR).nonzero()[0]
    if bolting.size and terrain.lairs.size:
        place[bolting] = terrain.lairs[abs(position[bolting, None] - terrain.lairs).argmin(axis=1)]
    agents.goal = place

    role = world.tables.kinds.role[agents.kind]
    top_speed = world.tables.actions.top_speed[role, agents.action]
    own_speed = world.tables.kinds.speed[agents.kind] * agents.agility
    agents.speed = np.minimum(own_speed, top_speed) * footing(world) * agents.alive


def footing(world: World) -> Floats:
    """What the weather leaves of each agent's pace."""
    agents, sky = world.agents, world.sky
    mud = np.where(world.terrain.on_road[agents.cell], 1, sky.offroad_speed)
    heat = np.where(world.tables.kinds.heavy, sky.heavy_speed, 1)[agents.kind]
    pace: Floats = mud * heat
    return pace


def _follow_roads(world: World, place: Vectors, goal: Ints) -> None:
    """Raiders make for a point a little way on from the nearest one, and never turn back."""
    agents = world.agents
    rows = (agents.road >= 0).nonzero()[0]
    if not rows.size:
        return
    road = world.terrain.roads[agents.road[rows]]
    distance = abs(road - agents.position[rows, None])
    leg = np.maximum(agents.leg[rows], distance.argmin(axis=1))
    ahead = road[np.arange(len(rows)), np.minimum(leg + LOOK_AHEAD, road.shape[1] - 1)]
    agents.leg[rows] = leg
    agents.road[rows[(distance[:, -1] < ROAD_END) | (ahead == road[:, -1])]] = NOBODY
    marching = goal[rows] == ROAD
    place[rows[marching]] = ahead[marching]


def plan_routes(world: World) -> None:
    agents = world.agents
    going = abs(agents.goal - agents.position) > 1
    # Those within reach of their target stand and fight.
    going &= agents.alive & ~(agents.in_reach & (agents.target >= 0))
    np.copyto(agents.route, agents.position[:, None], where=~going[:, None])
    # A route that still ends at the goal, and has been followed, is still the shortest.
    stale = going & (agents.deflected | (agents.route[:, -1] != agents.goal))
    agents.deflected[:] = False
    for body, navigator in enumerate(world.terrain.navigators):
        rows = (stale & (agents.body == body)).nonzero()[0]
        if not rows.size:
            continue
        starts, ends = agents.position[rows], agents.goal[rows]
        route = from_xy(navigator.routes(as_xy(starts), as_xy(ends), ROUTE_LENGTH))
        lost = np.isnan(route[:, 0]).nonzero()[0]
        if lost.size:  # the goal may only be too near a wall for this body
            starts, ends = (world.terrain.nearest_free(each[lost], body) for each in (starts, ends))
            route[lost] = from_xy(navigator.routes(as_xy(starts), as_xy(ends), ROUTE_LENGTH))
            np.copyto(route, agents.position[rows, None], where=np.isnan(route))
        agents.route[rows] = route
