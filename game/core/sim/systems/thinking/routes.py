"""Turns each agent's action into a target, a pace and the next corners of a shortest path."""

import numpy as np

from game.core.rules.behaviour import PLACES, WALKS
from game.core.sim.arrays import NOBODY, NOWHERE, Bools, Floats, Ints, Vectors, as_xy, from_xy
from game.core.sim.state.agents import ROUTE_LENGTH
from game.core.sim.state.tables import SHOOT, STRIKE, WAIT
from game.core.sim.state.world import World
from game.core.sim.systems.thinking.actions import goals
from game.core.sim.systems.thinking.inputs import locate
from game.core.sim.systems.thinking.spots import ARRIVED

SPOT, ROAD = WALKS.index("spot"), WALKS.index("road")
FIRST_PLACE, FIRST_TARGET = len(WALKS), len(WALKS) + len(PLACES)  # in `rules.goals`
LOOK_AHEAD = 2  # strides of road
ROAD_END = 50.0


def set_goals(world: World) -> None:
    agents, kinds, table = world.agents, world.tables.kinds, world.tables.actions
    goal, position = goals(world), agents.position
    action = kinds.role[agents.kind], agents.action

    followed = agents.noticed[np.arange(len(agents)), np.maximum(goal - FIRST_TARGET, 0)]
    followed[goal < FIRST_TARGET] = NOBODY
    place = np.where(followed < 0, position, position[followed])
    spot = world.terrain.centres[agents.spot]
    away = (goal == SPOT) & (agents.spot >= 0) & (abs(spot - position) > ARRIVED)
    np.copyto(place, spot, where=away)
    _follow_roads(world, place, goal)
    effect = np.where(agents.action < 0, WAIT, table.effect[action])
    for index in set(goal[(goal >= FIRST_PLACE) & (goal < FIRST_TARGET)].tolist()):
        rows = (goal == index).nonzero()[0]
        place[rows] = locate(world, table.goals[index], rows)
    nowhere = place == NOWHERE
    effect[nowhere] = WAIT
    near_enough = abs(place - position) < table.stop_at[action]
    agents.goal = np.where(nowhere | near_enough & (effect == WAIT), position, place)

    own_speed = kinds.speed[agents.kind] * agents.agility
    agents.speed = np.minimum(own_speed, table.top_speed[action]) * footing(world) * agents.alive
    if world.banner:
        agents.speed[kinds.guard[agents.kind]] *= world.rules.company.pace
    _take_aim(world, np.where(effect == WAIT, NOBODY, followed), effect)


def _take_aim(world: World, target: Ints, effect: Ints) -> None:
    """An agent acts only on one that it has a clear line to. An announced blow keeps its victim."""
    agents, rows = world.agents, (target >= 0).nonzero()[0]
    if rows.size:
        clear = world.terrain.sees_among(agents.position, rows, target[rows])
        target[rows[~clear]] = NOBODY
        effect[(effect == STRIKE) & world.tables.kinds.ranged[agents.kind]] = SHOOT
    free = agents.strike_tick < world.tick
    np.copyto(agents.target, target, where=free)
    np.copyto(agents.effect, effect, where=free)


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
    distance: Floats = abs(road - agents.position[rows, None])
    leg = np.maximum(agents.leg[rows], distance.argmin(axis=1))
    ahead = road[np.arange(len(rows)), np.minimum(leg + LOOK_AHEAD, road.shape[1] - 1)]
    agents.leg[rows] = leg
    agents.road[rows[(distance[:, -1] < ROAD_END) | (ahead == road[:, -1])]] = NOBODY
    marching = goal[rows] == ROAD
    place[rows[marching]] = ahead[marching]


def plan_routes(world: World) -> None:
    agents = world.agents
    going: Bools = abs(agents.goal - agents.position) > 1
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
