"""The banner: planted, carried or torn down; and the company of guards who stand under it."""

import numpy as np

from game.core.rules.kinds import POINT
from game.core.sim.arrays import NOBODY, NOWHERE, Bools, Ints
from game.core.sim.clock import THINK_TICKS, TICK, ticks
from game.core.sim.commands import Command
from game.core.sim.events import Happening
from game.core.sim.state.records import Banner
from game.core.sim.state.world import World

CARRY_AFTER = ticks(0.25)  # longer than a tap


def handle_banner(world: World, command: Command, held: Command) -> None:
    captain, banner = world.captain, world.banner
    if command.banner and not held.banner:
        captain.banner_tick = world.tick
    if world.tick < captain.banner_ready_tick:
        return
    if command.banner_at is not None and command.banner_at != held.banner_at:
        plant_banner(world, command.banner_at)
    elif command.banner and not held.banner:
        plant_banner(world, complex(world.agents.position[captain.row]))
    elif command.banner and world.tick - captain.banner_tick >= CARRY_AFTER:
        here = complex(world.agents.position[captain.row])
        world.banner = Banner(here, world.tick + ticks(world.rules.captain.banner_time), True)
    elif banner and banner.carried:
        plant_banner(world, banner.at)


def banner_ground(world: World, at: complex) -> complex:
    """The nearest free ground."""
    arena = world.arena
    inside = complex(min(max(at.real, 0), arena.width), min(max(at.imag, 0), arena.height))
    return complex(world.terrain.nearest_free(np.array([inside]), POINT)[0])


def plant_banner(world: World, at: complex) -> None:
    at = banner_ground(world, at)
    world.banner = Banner(at, world.tick + ticks(world.rules.captain.banner_time))
    world.report_at(Happening.BANNER, at)


def topple_banner(world: World) -> None:
    """One that the captain carries is safe."""
    if world.banner and not world.banner.carried:
        world.report_at(Happening.TOPPLE, world.banner.at)
        world.banner = None
        world.captain.banner_ready_tick = world.tick + ticks(world.rules.company.lost_for)


def under_banner(world: World, rows: Ints) -> Bools:
    """Which of these are near the banner, and in sight of it."""
    at, position = world.banner.at if world.banner else NOWHERE, world.agents.position[rows]
    near: Bools = abs(position - at) <= world.rules.company.radius
    if near.any():
        near[near] = world.terrain.sees(position[near], np.full(near.sum(), at))
    return near


def company_worth(world: World) -> float:
    """How many fighters each of the company counts as today, in the monsters' odds."""
    return world.rules.company.worth * world.sky.company_worth


def form_company(world: World) -> None:
    agents, rules, banner = world.agents, world.rules.company, world.banner
    agents.in_company[:] = False
    if banner is None:
        return
    under = world.tables.kinds.guard[agents.kind]
    if world.captain.row != NOBODY:
        under[world.captain.row] = rules.healing > 0
    rows = (under & agents.alive).nonzero()[0]
    rows = rows[under_banner(world, rows)]
    healed = agents.health[rows] + rules.healing * THINK_TICKS * TICK
    agents.health[rows] = np.minimum(healed, agents.max_health[rows])
    agents.in_company[rows[rows != world.captain.row]] = True
