"""Where a shield's move would fall and whom it would reach, before it is made."""

from typing import NamedTuple

import numpy as np

from game.core.sim.arrays import Ints
from game.core.sim.clock import STEER
from game.core.sim.state.world import World
from game.core.sim.systems.combat.harm import monsters_within

PLANTED_AHEAD = 34.0


class Aim(NamedTuple):
    at: complex
    """The middle of the move's area; for a charge, where it ends."""
    reach: float
    rows: Ints
    """Those whom it reaches if they stand still; for a throw, in the order of its bounces."""


def aim_of(world: World, name: str) -> Aim:
    """For the captain as they stand and face now."""
    row, move, reach = world.captain.row, world.rules.moves.of(name), reach_of(world, name)
    here, facing = complex(world.agents.position[row]), complex(world.agents.facing[row])
    if name == "charge":
        return _charge(world, here, facing)
    at = planting_place(world, here, facing) if name == "plant" else here
    rows = monsters_within(world, at, reach, facing, move.arc)
    return Aim(at, reach, _bounces(world, rows, here) if name == "throw" else rows)


def reach_of(world: World, name: str) -> float:
    """The sun carries a dazzle as much further as it does keen eyes."""
    return world.rules.moves.of(name).reach * (world.sky.keen_sight if name == "dazzle" else 1)


def planting_place(world: World, here: complex, facing: complex) -> complex:
    """A step ahead, or underfoot if a wall is in the way."""
    ahead = here + facing * PLANTED_AHEAD
    return ahead if world.terrain.sees(np.array([here]), np.array([ahead]))[0] else here


def nearest_first(world: World, rows: Ints, to: complex) -> Ints:
    return rows[abs(world.agents.position[rows] - to).argsort(kind="stable")]


def _bounces(world: World, rows: Ints, at: complex) -> Ints:
    rules, hit = world.rules.moves, np.zeros(0, np.int64)
    while rows.size and len(hit) < rules.bounces:
        hit = np.append(hit, nearest_first(world, rows, at)[0])
        at = complex(world.agents.position[hit[-1]])
        rows = np.setdiff1d(monsters_within(world, at, rules.throw.reach), hit)
    return hit


def _charge(world: World, here: complex, facing: complex) -> Aim:
    """The lane runs straight, as far as the first wall."""
    agents, move = world.agents, world.rules.moves.charge
    times = np.arange(0, move.seconds + STEER / 2, STEER)
    lane = here + facing * world.rules.captain.dash_speed * times
    lane = lane[world.terrain.sees(np.full(len(lane), here), lane) | (times == 0)]
    rows = monsters_within(world, here, abs(lane[-1] - here) + move.reach)
    gaps = abs(agents.position[rows, None] - lane).min(axis=1)
    touched = gaps <= move.reach + world.tables.kinds.radius[agents.kind[rows]]
    return Aim(complex(lane[-1]), move.reach, rows[touched])
