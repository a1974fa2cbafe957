"""Every blow is announced, and then falls: on its target if still in reach, or as an arrow."""

import numpy as np

from game.core.sim.arrays import Floats, Ints, unit
from game.core.sim.clock import STEER_TICKS, TICKS_PER_SECOND
from game.core.sim.events import Happening
from game.core.sim.state.world import World
from game.core.sim.systems.arrows import shoot
from game.core.sim.systems.harm import land

FRONT = 0.5  # the cosine of half the arc that a blow covers


def announce_blows(world: World) -> None:
    agents, kinds = world.agents, world.tables.kinds
    agents.in_reach[:] = False
    rows = (agents.target >= 0).nonzero()[0]
    if not rows.size:
        return
    target = agents.target[rows]
    gap = agents.position[target] - agents.position[rows]
    near = (abs(gap) <= reach(world, rows, target)) & agents.alive[target] & agents.alive[rows]
    agents.in_reach[rows] = near
    ready = (near & (agents.ready_tick[rows] <= world.tick)).nonzero()[0]
    if not ready.size:
        return
    rows, gap = rows[ready], gap[ready]
    kind = agents.kind[rows]
    vigour = np.where(kinds.heavy[kind], world.sky.heavy_speed, 1)
    agents.facing[rows] = np.where(gap == 0, agents.facing[rows], unit(gap))
    agents.windup_tick[rows] = world.tick
    agents.strike_tick[rows] = world.tick + _steerings(kinds.windup[kind] / vigour)
    agents.ready_tick[rows] = agents.strike_tick[rows] + _steerings(kinds.recovery[kind] / vigour)
    world.report(Happening.WINDUP, rows)


def land_blows(world: World) -> None:
    agents = world.agents
    rows = (agents.strike_tick == world.tick).nonzero()[0]
    if not rows.size:
        return
    rows = rows[agents.alive[rows] & (agents.target[rows] >= 0)]
    ranged = world.tables.kinds.ranged[agents.kind[rows]]
    shoot(world, rows[ranged])
    rows = rows[~ranged]
    world.report(Happening.SWING, rows)

    target = agents.target[rows]
    gap = agents.position[target] - agents.position[rows]
    distance = abs(gap)
    in_front = (gap * agents.facing[rows].conj()).real >= FRONT * distance
    near = distance <= reach(world, rows, target) + world.rules.combat.lunge
    rows = rows[in_front & near & agents.alive[target]]
    if rows.size:
        rows = rows[world.terrain.sees(agents.position[rows], agents.position[agents.target[rows]])]
        land(world, agents.target[rows], agents.facing[rows], agents.kind[rows], rows)


def reach(world: World, strikers: Ints | int, victims: Ints) -> Floats:
    """The distance between centres at which each striker can hit its victim."""
    kinds, kind = world.tables.kinds, world.agents.kind
    distance: Floats = (kinds.reach + kinds.radius)[kind[strikers]] + kinds.radius[kind[victims]]
    return distance


def _steerings(seconds: Floats) -> Ints:
    """In ticks, rounded up to whole steerings, since only those look for blows that fall."""
    return np.ceil(seconds * (TICKS_PER_SECOND / STEER_TICKS) - 1e-9).astype(np.int64) * STEER_TICKS
