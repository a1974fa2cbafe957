"""What follows a retreat: rallies, being cornered, escape, and each warband's gauge."""

import numpy as np

from game.core.sim.arrays import NEVER, Ints
from game.core.sim.clock import ticks
from game.core.sim.events import Happening
from game.core.sim.state.trace import BandTrace
from game.core.sim.state.world import World
from game.core.sim.systems.loot import drop_loot
from game.core.sim.systems.morale import chief_distance
from game.core.sim.systems.spawning import take_out

ESCAPE_CELLS = 2.0  # how near a lair is near enough to vanish


def follow_flight(world: World) -> None:
    agents, rules, terrain = world.agents, world.rules.morale, world.terrain
    rows = (agents.fleeing & agents.alive).nonzero()[0]
    if not rows.size:
        return
    to_lair = terrain.lair_distance[terrain.cells_at(agents.position[rows])]
    gaining = to_lair < agents.nearest_escape[rows]
    agents.nearest_escape[rows[gaining]] = to_lair[gaining]
    agents.escape_tick[rows[gaining]] = world.tick
    agents.cornered[rows] |= world.tick - agents.escape_tick[rows] > ticks(rules.cornered_after)

    home = to_lair <= ESCAPE_CELLS * terrain.cell_size
    _rally(world, rows[~home])
    _call_routs(world, rows)
    if home.any():
        world.report(Happening.ESCAPE, rows[home])
        take_out(world, rows[home])


def _rally(world: World, rows: Ints) -> None:
    agents, rules = world.agents, world.rules.morale
    listening = world.tick - agents.broke_tick[rows] >= ticks(rules.rally_after)
    rows = rows[listening & (agents.rallied_tick[rows] == NEVER)]
    rows = rows[chief_distance(world, rows) < rules.rally_radius]
    agents.fleeing[rows] = agents.cornered[rows] = False
    agents.rallied_tick[rows] = world.tick
    world.report(Happening.RALLY, rows)
    for band in agents.band[rows].tolist():
        world.warbands[band].fled -= 1


def _call_routs(world: World, rows: Ints) -> None:
    agents = world.agents
    just_broke = rows[agents.broke_tick[rows] == world.tick]
    for band, row in dict(zip(agents.band[just_broke].tolist(), just_broke, strict=True)).items():
        warband, at = world.warbands[band], complex(agents.position[row])
        if not warband.routed and warband.fled >= warband.size * world.rules.morale.rout_share:
            warband.routed = True
            world.report_at(Happening.ROUT, at, warband.fled)
            drop_loot(world, at)


def gauge_warbands(world: World) -> None:
    """A member's strain is chance / nerve, which is 1 as it breaks. The gauge is their mean."""
    agents, morale = world.agents, world.trace.morale
    present = set(np.unique(agents.band).tolist())
    world.warbands = {band: each for band, each in world.warbands.items() if band in present}
    if morale is None:
        world.trace.bands = None
        return
    rows = agents.id.searchsorted(morale.ids)
    bands, member = np.unique(agents.band[rows], return_inverse=True)
    standing = np.bincount(member)
    strain = np.bincount(member, np.minimum(morale.chance / np.maximum(morale.nerve, 1e-9), 1))
    already = np.array([world.warbands[band].fled for band in bands.tolist()])
    already -= np.bincount(member, agents.fleeing[rows]).astype(int)
    centre = np.zeros(len(bands), np.complex128)
    np.add.at(centre, member, agents.position[rows])
    gauge = (strain + already) / (standing + already)
    world.trace.bands = BandTrace(bands, centre / standing, standing, gauge)
