"""Retreat: each monster counts heads, reads its zone's curve, and runs if that beats its nerve."""

import numpy as np

from game.core.mechanics.morale import fighting_ratio, retreat_chance
from game.core.mechanics.utility import respond
from game.core.rules.kinds import MONSTER
from game.core.sim.arrays import NEVER, NOBODY, Bools, Floats, Ints
from game.core.sim.clock import ticks
from game.core.sim.events import Happening
from game.core.sim.state.trace import MoraleTrace
from game.core.sim.state.world import World
from game.core.sim.systems.banner import company_worth
from game.core.sim.systems.morale.dread import frighten
from game.core.sim.systems.thinking.perception import best_in_sight, distance_between, tree_of
from game.core.sim.terrain.arena import ZONES


def check_morale(world: World) -> None:
    agents, rules = world.agents, world.rules.morale
    planted = world.tables.kinds.planted[agents.kind]
    fighters = (agents.fighters & ~agents.fleeing & ~planted).nonzero()[0]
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
    } | _curved_factors(world, rows, cell)
    ratio = fighting_ratio(*heads.T) * np.multiply.reduce(list(factors.values()))

    zone = world.terrain.zone[cell]
    curves = [getattr(rules.zones, name) for name in ZONES]
    k, max_chance = np.array([(curve.k, curve.max_chance) for curve in curves])[zone].T
    chance = np.asarray(retreat_chance(ratio, k, max_chance, rules.max_ratio))
    heartened = world.tick < agents.rallied_tick[rows] + ticks(rules.rally_holds)
    unbreakable = heartened | world.tables.kinds.unbreakable[agents.kind[rows]]
    nerve = np.where(unbreakable, 1, agents.nerve[rows])

    allies, enemies = heads.T
    world.trace.morale = MoraleTrace(
        agents.id[rows], zone, allies, enemies, factors, ratio, chance, nerve
    )
    if (breaks := chance > nerve).any():
        calm = retreat_chance(ratio / factors["dread"], k, max_chance, rules.max_ratio)
        _retreat(world, rows[breaks], (calm <= nerve)[breaks])


def _count_heads(world: World, fighters: Ints) -> tuple[Ints, Floats]:
    """The number and the strength in sight of each fighter, as (own side, other side) pairs."""
    agents = world.agents
    position = agents.position[fighters]
    one, other = tree_of(position).query_pairs(world.rules.morale.radius, output_type="ndarray").T
    seen = world.terrain.sees_among(position, one, other, world.rules.morale.radius)
    one, other = one[seen], other[seen]
    is_monster = agents.side[fighters] == MONSTER
    worth = world.tables.kinds.strength[agents.kind[fighters]]
    worth = worth * np.where(agents.in_company[fighters], company_worth(world), 1)
    heads, strength = np.zeros((2, len(fighters), 2))
    heads[:, 0], strength[:, 0] = 1, worth  # each counts itself
    opposed = is_monster[one] != is_monster[other]
    for counter, counted in ((one, other), (other, one)):
        tally = 2 * counter + opposed
        heads += np.bincount(tally, minlength=heads.size).reshape(-1, 2)
        strength += np.bincount(tally, worth[counted], heads.size).reshape(-1, 2)
    return heads.astype(np.int64), strength


def _curved_factors(world: World, rows: Ints, cell: Ints) -> dict[str, Floats]:
    """Each is its scale raised to its curve's satisfaction."""
    agents = world.agents
    raw = {
        "health": agents.health[rows] / agents.max_health[rows],
        "lair": world.terrain.lair_distance[cell],
        "chief": leader_distance(world, rows),
        "dread": agents.dread[rows],
    }
    factors = [getattr(world.rules.morale, name) for name in raw]
    felt = respond([factor.curve.curve for factor in factors], np.array(list(raw.values())))
    return {name: each.scale**power for name, each, power in zip(raw, factors, felt, strict=True)}


def leader_distance(world: World, rows: Ints) -> Floats:
    """To the nearest leader in sight that still stands its ground. A leader counts itself."""
    agents, rules = world.agents, world.rules.morale
    leading = world.tables.kinds.leader[agents.kind] & (agents.side == MONSTER)
    leading &= agents.alive & ~agents.fleeing
    if not (rows.size and leading.any()):
        return np.full(len(rows), np.inf)
    leader, led = rows.copy(), (~leading[rows]).nonzero()[0]
    sway = np.full(len(led), max(rules.chief.curve.high, rules.rally_radius))
    leader[led] = best_in_sight(world, rows[led], leading, sway)
    return distance_between(agents.position, rows, leader)


def _retreat(world: World, rows: Ints, from_dread: Bools) -> None:
    agents = world.agents
    agents.fleeing[rows] = True
    agents.broke_tick[rows] = agents.escape_tick[rows] = world.tick
    agents.nearest_escape[rows] = np.inf
    agents.target[rows], agents.strike_tick[rows] = NOBODY, NEVER
    world.report(Happening.RETREAT, rows, from_dread)
    frighten(world, "flight", agents.position[rows])
    for band in agents.band[rows].tolist():
        world.warbands[band].fled += 1
