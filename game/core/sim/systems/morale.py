"""Retreat: each monster counts heads, reads its zone's curve, and runs if that beats its nerve."""

import numpy as np

from game.core.mechanics.morale import fighting_ratio, retreat_chance
from game.core.rules.behaviour import Factor
from game.core.sim.arrays import NEVER, NOBODY, Floats, Ints
from game.core.sim.clock import ticks
from game.core.sim.events import Happening
from game.core.sim.state.tables import MONSTER
from game.core.sim.state.trace import MoraleTrace
from game.core.sim.state.world import World
from game.core.sim.systems.perception import nearest, tree_of
from game.core.sim.terrain.arena import ZONES


def check_morale(world: World) -> None:
    agents, rules = world.agents, world.rules.morale
    fighters = (agents.fighters & ~agents.fleeing).nonzero()[0]
    heads, strength = _count_heads(world, fighters)
    agents.odds[fighters] = fighting_ratio(*strength.T)

    is_monster = agents.side[fighters] == MONSTER
    rows, heads, strength = fighters[is_monster], heads[is_monster], strength[is_monster]
    if not rows.size:
        world.trace.morale = None
        return
    each_worth = np.where(strength > 0, strength / np.maximum(heads, 1), 1)
    cell = world.terrain.cells_at(agents.position[rows])
    factors = {
        "ally strength": each_worth[:, 0] ** rules.strength_power,
        "enemy strength": each_worth[:, 1] ** -rules.strength_power,
        "health": _scaled(rules.health, agents.health[rows] / agents.max_health[rows]),
        "lair": _scaled(rules.lair, world.terrain.lair_distance[cell]),
        "chief": _scaled(rules.chief, chief_distance(world, rows)),
    }
    ratio = fighting_ratio(*heads.T) * np.multiply.reduce(list(factors.values()))

    zone = world.terrain.zone[cell]
    curves = [getattr(rules.zones, name) for name in ZONES]
    k, max_chance = np.array([(curve.k, curve.max_chance) for curve in curves])[zone].T
    chance = np.asarray(retreat_chance(ratio, k, max_chance, rules.max_ratio))
    heartened = world.tick < agents.rallied_tick[rows] + ticks(rules.rally_holds)
    unbreakable = heartened | world.tables.kinds.fearless[agents.kind[rows]]
    nerve = np.where(unbreakable, 1, agents.nerve[rows])

    allies, enemies = heads.T
    world.trace.morale = MoraleTrace(
        agents.id[rows], zone, allies, enemies, factors, ratio, chance, nerve
    )
    _retreat(world, rows[chance > nerve])


def _count_heads(world: World, fighters: Ints) -> tuple[Ints, Floats]:
    """The number and the strength near each fighter, as (own side, other side) pairs."""
    agents = world.agents
    tree = tree_of(agents.position[fighters])
    one, other = tree.query_pairs(world.rules.morale.radius, output_type="ndarray").T
    itself = np.arange(len(fighters))
    counter, counted = np.concatenate((one, other, itself)), np.concatenate((other, one, itself))
    side, worth = agents.side[fighters], world.tables.kinds.strength[agents.kind[fighters]]
    tally = 2 * counter + (side[counter] != side[counted])
    heads = np.bincount(tally, minlength=2 * len(fighters))
    strength = np.bincount(tally, worth[counted], minlength=2 * len(fighters))
    return heads.reshape(-1, 2), strength.astype(float).reshape(-1, 2)


def _scaled(factor: Factor, raw: Floats) -> Floats:
    return factor.scale ** factor.curve.curve(raw)


def chief_distance(world: World, rows: Ints) -> Floats:
    """To the nearest chief that still stands its ground."""
    agents = world.agents
    leading = world.tables.kinds.leader[agents.kind] & agents.alive & ~agents.fleeing
    chief = nearest(agents.position, rows, leading & (agents.side == MONSTER))
    return np.where(chief < 0, np.inf, abs(agents.position[chief] - agents.position[rows]))


def _retreat(world: World, rows: Ints) -> None:
    if not rows.size:
        return
    agents = world.agents
    agents.fleeing[rows] = True
    agents.broke_tick[rows] = agents.escape_tick[rows] = world.tick
    agents.nearest_escape[rows] = np.inf
    agents.target[rows], agents.strike_tick[rows] = NOBODY, NEVER
    world.report(Happening.RETREAT, rows)
    for band, fled in zip(*np.unique(agents.band[rows], return_counts=True), strict=True):
        world.warbands[band].fled += int(fled)
