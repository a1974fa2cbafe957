"""What follows a retreat: rallies, being cornered, escape, routs, and each warband's gauge."""

import numpy as np

from game.core.sim.arrays import NEVER, Ints
from game.core.sim.clock import ticks
from game.core.sim.events import Happening
from game.core.sim.state.trace import BandTrace
from game.core.sim.state.world import World
from game.core.sim.systems.loot import drop_loot
from game.core.sim.systems.morale.retreat import leader_distance
from game.core.sim.systems.spawning import take_out
from game.core.sim.systems.thinking.perception import STATES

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
    listening = world.tick - agents.broke_tick[rows] >= ticks(rules.rally_after)
    listeners = rows[~home & listening & (agents.rallied_tick[rows] == NEVER)]
    rally(world, listeners[leader_distance(world, listeners) < rules.rally_radius])
    leave(world, rows[home])


def rally(world: World, rows: Ints) -> None:
    agents = world.agents
    agents.fleeing[rows] = agents.cornered[rows] = False
    agents.rallied_tick[rows] = world.tick
    world.report(Happening.RALLY, rows)
    for band in agents.band[rows].tolist():
        world.warbands[band].fled -= 1


def leave(world: World, rows: Ints) -> None:
    """They quit the field, with whatever they carry."""
    if rows.size:
        agents, names = world.agents, world.tables.kinds.names
        for agent_id in agents.id[rows].tolist():
            world.plundered += world.carried.pop(agent_id, None) is not None
        if world.rules.raids.returning:
            world.returning += [names[kind] for kind in agents.kind[rows[agents.fleeing[rows]]]]
        world.report(Happening.ESCAPE, rows)
        take_out(world, rows)


def call_routs(world: World) -> None:
    """A warband breaks when its share has fled, and is routed once none of it still fights."""
    agents, share = world.agents, world.rules.morale.rout_share
    present = set(agents.band[agents.band >= 0].tolist())
    world.warbands = {band: each for band, each in world.warbands.items() if band in present}
    fighting = set(agents.band[agents.alive & STATES["fighting"](world)].tolist())
    for band, warband in world.warbands.items():
        told = warband.routed or (warband.broken and band in fighting)
        if told or warband.fled < warband.size * share:
            continue
        at = complex(agents.position[agents.band == band][-1])
        warband.routed = band not in fighting
        world.report_at(Happening.ROUT if warband.routed else Happening.BREAKING, at, warband.fled)
        if not warband.broken:
            warband.broken = True
            drop_loot(world, at)


def gauge_warbands(world: World) -> None:
    """A member's strain is chance / nerve, which is 1 as it breaks. The gauge is their mean."""
    agents, morale = world.agents, world.trace.morale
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
    dread = np.bincount(member, agents.dread[rows]) / standing
    latest, order = np.zeros(len(bands), np.int64), agents.fright_tick[rows].argsort()
    latest[member[order]] = rows[order]
    frights = agents.fright[latest], agents.fright_tick[latest]
    world.trace.bands = BandTrace(bands, centre / standing, standing, gauge, dread, *frights)
