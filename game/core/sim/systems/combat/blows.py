"""Every effect on an agent is announced, and then lands: a blow, an arrow, a healing or a rally."""

import numpy as np

from game.core.sim.arrays import Floats, Ints, unit
from game.core.sim.clock import STEER_TICKS, TICKS_PER_SECOND
from game.core.sim.events import Happening
from game.core.sim.state.tables import HEAL, RALLY, SHOOT, STRIKE
from game.core.sim.state.world import World
from game.core.sim.systems.combat.arrows import shoot
from game.core.sim.systems.combat.blocking import land
from game.core.sim.systems.combat.harm import roll_damage
from game.core.sim.systems.morale.flight import rally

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
    world.report(Happening.WINDUP, rows[agents.effect[rows] <= SHOOT])


def land_blows(world: World) -> None:
    agents = world.agents
    rows = (agents.strike_tick == world.tick).nonzero()[0]
    if not rows.size:
        return
    rows = rows[agents.alive[rows] & (agents.target[rows] >= 0)]
    shoot(world, rows[agents.effect[rows] == SHOOT])
    rows = rows[agents.effect[rows] != SHOOT]
    world.report(Happening.SWING, rows[agents.effect[rows] == STRIKE])

    target = agents.target[rows]
    gap = agents.position[target] - agents.position[rows]
    distance: Floats = abs(gap)
    in_front = (gap * agents.facing[rows].conj()).real >= FRONT * distance
    near = distance <= reach(world, rows, target) + world.rules.combat.lunge
    rows = rows[in_front & near & agents.alive[target]]
    if not rows.size:
        return
    target = agents.target[rows]
    rows = rows[world.terrain.sees(agents.position[rows], agents.position[target])]
    for effect in sorted(set(agents.effect[rows].tolist())):
        doers = rows[agents.effect[rows] == effect]
        EFFECTS[effect](world, doers, agents.target[doers])


def _strike(world: World, rows: Ints, targets: Ints) -> None:
    land(world, targets, world.agents.facing[rows], world.agents.kind[rows], rows)


def _heal(world: World, rows: Ints, targets: Ints) -> None:
    agents = world.agents
    amounts = np.bincount(targets, roll_damage(world, agents.kind[rows]), len(agents))
    restored = np.minimum(amounts, agents.max_health - agents.health) * agents.alive
    agents.health += restored
    world.report(Happening.HEAL, restored.nonzero()[0], restored[restored > 0])


def _rally(world: World, rows: Ints, targets: Ints) -> None:
    rally(world, np.unique(targets[world.agents.fleeing[targets]]))


EFFECTS = {STRIKE: _strike, HEAL: _heal, RALLY: _rally}


def reach(world: World, strikers: Ints | int, victims: Ints) -> Floats:
    """The distance between centres at which each striker can hit its victim."""
    kinds, kind = world.tables.kinds, world.agents.kind
    distance: Floats = (kinds.reach + kinds.radius)[kind[strikers]] + kinds.radius[kind[victims]]
    return distance


def _steerings(seconds: Floats) -> Ints:
    """In ticks, rounded up to whole steerings, since only those look for blows that fall."""
    return np.ceil(seconds * (TICKS_PER_SECOND / STEER_TICKS) - 1e-9).astype(np.int64) * STEER_TICKS
