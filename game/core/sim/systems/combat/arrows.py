"""Arrows fly straight until they meet their target, the captain or a wall."""

import numpy as np

from game.core.rules.kinds import MONSTER, POINT
from game.core.sim.arrays import NOBODY, Bools, Ints, Vectors, unit
from game.core.sim.clock import STEER, TICKS_PER_SECOND
from game.core.sim.events import Happening
from game.core.sim.state.world import World
from game.core.sim.systems.combat.blocking import land

GRAZE = 4.0  # an arrow this near a body hits it
OVERSHOOT = 1.2


def shoot(world: World, rows: Ints) -> None:
    """Looses arrows the way the archers face, which is where they aimed as they drew."""
    if not rows.size:
        return
    agents, speed = world.agents, world.rules.combat.arrow_speed
    stray = np.radians(world.sky.arrow_stray) * world.random.blows.standard_normal(len(rows))
    kinds, kind = world.tables.kinds, agents.kind
    reach = (kinds.reach + kinds.radius)[kind[rows]] + kinds.radius[kind[agents.target[rows]]]
    flight = OVERSHOOT * reach / speed
    world.arrows.append(
        len(rows),
        position=agents.position[rows],
        velocity=agents.facing[rows] * np.exp(1j * stray) * speed,
        kind=agents.kind[rows],
        target=agents.target[rows],
        falls_tick=world.tick + flight * TICKS_PER_SECOND,
    )
    world.report(Happening.SHOOT, rows)


def fly_arrows(world: World) -> None:
    """Settles what each arrow meets before the next steering."""
    agents, arrows = world.agents, world.arrows
    if not len(arrows):
        return
    step = arrows.velocity * STEER
    spent = arrows.falls_tick <= world.tick
    spent[world.terrain.walls.crossings(arrows.position, step, POINT)[0]] = True
    if len(agents):
        victim = arrows.target
        if world.captain.row != NOBODY:  # who can step in front of an arrow meant for another
            captain = np.full(len(arrows), world.captain.row)
            hostile = world.tables.kinds.side[arrows.kind] == MONSTER
            victim = np.where(hostile & _meets(world, step, captain), captain, victim)
        hit = (_meets(world, step, victim) & ~spent).nonzero()[0]
        if hit.size:
            land(world, victim[hit], unit(step[hit]), arrows.kind[hit], np.full(len(hit), NOBODY))
            spent[hit] = True
    if spent.any():
        arrows.keep(~spent)


def _meets(world: World, step: Vectors, victim: Ints) -> Bools:
    agents = world.agents
    # In steps: the real part is how far ahead of the arrow, and the imaginary how far aside.
    offset = (agents.position[victim] - world.arrows.position) / step
    width = world.tables.kinds.radius[agents.kind[victim]] + GRAZE
    passing = (offset.real > -0.5) & (offset.real <= 1) & (abs(offset.imag * step) < width)
    meets: Bools = passing & (victim >= 0) & agents.alive[victim]
    return meets
