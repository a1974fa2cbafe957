"""Arrows fly straight until they meet their target, the captain or a wall."""

import numpy as np

from game.core.sim.arrays import NOBODY, Ints
from game.core.sim.clock import TICK, TICKS_PER_SECOND
from game.core.sim.events import Happening
from game.core.sim.systems.harm import land
from game.core.sim.tables import MONSTER, POINT
from game.core.sim.world import World

GRAZE = 4.0  # an arrow this near a body hits it
OVERSHOOT = 1.2


def shoot(world: World, rows: Ints) -> None:
    """Looses arrows the way the archers face, which is where they aimed as they drew."""
    if not rows.size:
        return
    agents, speed = world.agents, world.rules.combat.arrow_speed
    stray = np.radians(world.sky.arrow_stray) * world.random.blows.standard_normal(len(rows))
    flight = OVERSHOOT * world.tables.kinds.reach[agents.kind[rows]] / speed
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
    agents, arrows, kinds = world.agents, world.arrows, world.tables.kinds
    if not len(arrows):
        return
    step = arrows.velocity * TICK
    spent = world.terrain.walls.stops(arrows.position, step, POINT) | (
        arrows.falls_tick <= world.tick
    )
    arrows.position = arrows.position + step

    # The captain can step in front of an arrow that was meant for another.
    victim, captain = arrows.target, world.captain.row
    if captain != NOBODY:
        near = (
            abs(arrows.position - agents.position[captain])
            < kinds.radius[agents.kind[captain]] + GRAZE
        )
        victim = np.where(near & (kinds.side[arrows.kind] == MONSTER), captain, victim)
    if len(agents):
        near = (
            abs(arrows.position - agents.position[victim])
            < kinds.radius[agents.kind[victim]] + GRAZE
        )
        hit = (near & ~spent & (victim >= 0) & agents.alive[victim]).nonzero()[0]
        if hit.size:
            direction = arrows.velocity[hit] / abs(arrows.velocity[hit])
            land(world, victim[hit], direction, arrows.kind[hit], np.full(len(hit), NOBODY))
            spent[hit] = True
    if spent.any():
        arrows.keep(~spent)
