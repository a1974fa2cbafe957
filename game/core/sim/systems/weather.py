"""Days pass, the weather wave moves at each dawn, and storms throw lightning."""

import numpy as np

from game.core.rules.kinds import POINT
from game.core.sim.arrays import NOBODY, unit
from game.core.sim.clock import STEER, ticks
from game.core.sim.events import Happening
from game.core.sim.state.records import WAVE_MEMORY, Bolt, Dawn
from game.core.sim.state.world import World
from game.core.sim.systems.combat.harm import wound
from game.core.sim.systems.morale.dread import frighten


def pass_time(world: World) -> None:
    """Runs first in each tick, so that a mode sees the new day on the tick that it dawns."""
    if world.tick >= world.dusk_tick and world.result is None:
        world.day += 1
        world.dawn_tick = world.tick
        world.weather_wave.advance()
    if world.tick == world.dawn_tick:
        dawn = Dawn(world.weather, world.villagers, world.tally["retreat"], world.tally["rout"])
        world.dawns = [*world.dawns[1 - WAVE_MEMORY :], dawn]
        world.report_at(Happening.DAWN, amount=world.day)


def throw_lightning(world: World) -> None:
    """A bolt is marked by the banner or, with none, by some fighter. It strikes either side."""
    if world.bolt is None:
        drawn = world.rules.weather.lightning_rod if world.banner else 1
        chance = world.sky.lightning * drawn * STEER / 60
        if chance and world.random.lightning.random() < chance:
            _mark(world)
    elif world.bolt.strikes_tick <= world.tick:
        _strike(world, world.bolt.at)
        world.bolt = None


def _mark(world: World) -> None:
    agents, rules, rng = world.agents, world.rules.weather, world.random.lightning
    if world.banner:
        aim, stray = world.banner.at, rules.lightning_radius / 2
    elif (fighters := agents.fighters.nonzero()[0]).size:
        near, stray = rng.choice(fighters), rules.lightning_radius
        aim = agents.position[near] + agents.velocity[near] * rules.lightning_warning
    else:
        return
    at = complex(aim + complex(*rng.normal(0, stray, 2)))
    world.bolt = Bolt(at, world.tick + ticks(rules.lightning_warning))
    world.report_at(Happening.LIGHTNING_MARK, at)


def _strike(world: World, at: complex) -> None:
    agents, rules = world.agents, world.rules.weather
    world.report_at(Happening.LIGHTNING, at)
    frighten(world, "lightning", world.terrain.nearest_free(np.array([at]), POINT))
    flesh = agents.fighters & ~world.tables.kinds.planted[agents.kind]
    struck = (flesh & (abs(agents.position - at) <= rules.lightning_radius)).nonzero()[0]
    damage = np.full(len(struck), float(rules.lightning_damage))
    agents.struck_by[struck] = NOBODY
    wound(world, struck, damage, unit(agents.position[struck] - at))
