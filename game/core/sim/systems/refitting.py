"""Fits a running world to new rules or new walls, changing no more of it than they do."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from game.core.mechanics.chance import Deck
from game.core.rules import Rules
from game.core.rules.kinds import MONSTER, POINT
from game.core.sim.arrays import NEVER, NOBODY, Ints, as_xy
from game.core.sim.state.records import Gear, Loot, Warband
from game.core.sim.state.tables import Tables
from game.core.sim.state.world import World, loot_cards, new_gear
from game.core.sim.systems.movement import keep_off_walls
from game.core.sim.systems.spawning import find_captain_and_gate, place, remove_dead
from game.core.sim.systems.thinking.influence import spread_influence
from game.core.sim.terrain.terrain import Terrain, TerrainRules


def set_terrain(world: World, terrain: Terrain) -> None:
    """Only those who now stand in a wall are moved."""
    agents, old = world.agents, world.terrain
    world.terrain, world.arena, world.spread = terrain, terrain.arena, None
    world.arrows.keep(terrain.nearest_free(world.arrows.position, POINT) == world.arrows.position)
    for body, navigator in enumerate(terrain.navigators):
        rows = (agents.body == body).nonzero()[0]
        agents.region[rows] = navigator.regions(as_xy(agents.position[rows]))
    walled_in = (agents.region < 0).nonzero()[0]
    place(world, walled_in, agents.position[walled_in])
    keep_off_walls(world)
    agents.deflected[:] = True  # a route that is still the shortest is found again
    if terrain.cell_size != old.cell_size:
        agents.cell, agents.spot[:] = terrain.cells_at(agents.position), NOBODY
    before, after = (each.lair_distance[each.cells_at(agents.position)] for each in (old, terrain))
    agents.nearest_escape[after > before] = np.inf


def set_rules(world: World, rules: Rules) -> None:
    old, tables = world.rules, Tables(rules)
    reshaped = TerrainRules.of(rules) != TerrainRules.of(old)
    terrain = Terrain(world.arena, TerrainRules.of(rules)) if reshaped else None
    _carry_over_kinds(world, tables)
    _carry_over_thoughts(world, tables)
    world.rules, world.tables = rules, tables
    find_captain_and_gate(world)
    if terrain:
        set_terrain(world, terrain)
    if list(rules.influence.layers.items()) != list(old.influence.layers.items()):
        world.agents.source = np.zeros((len(world.agents), len(rules.influence.layers)), np.float32)
        spread_influence(world)
    _refit_shields(world, old)
    world.criticals.wave.reshape(rules.criticals.edges, rules.criticals.step)
    world.weather_wave.wave.reshape(rules.weather.edges, rules.weather.step)
    world.weather_wave.wave.set_push(rules.weather.push)
    world.raid_deck = _with_cards(world.raid_deck, rules.warlords[world.warlord].deck)
    world.loot_deck = _with_cards(world.loot_deck, loot_cards(rules))


def _with_cards(deck: Deck[str], cards: tuple[str, ...]) -> Deck[str]:
    return deck if deck.cards == cards else Deck(cards, deck.rng)


def _places(names: Sequence[str], among: Sequence[str]) -> Ints:
    return np.array([among.index(name) if name in among else NOBODY for name in names])


def _carry_over_kinds(world: World, tables: Tables) -> None:
    """Agents keep their kind by name. Those whose kind is gone, go."""
    agents, old, new = world.agents, world.tables.kinds, tables.kinds
    renamed = _places(old.names, new.names)
    if (gone := renamed[agents.kind] == NOBODY).any():
        agents.alive &= ~gone
        remove_dead(world)
        world.spread = None
    world.arrows.keep(renamed[world.arrows.kind] != NOBODY)
    world.arrows.kind = renamed[world.arrows.kind]
    kind = renamed[agents.kind]
    tougher = new.health[kind] / old.health[agents.kind]
    agents.health, agents.max_health = agents.health * tougher, agents.max_health * tougher
    before, after = (
        [each.actions.names[role] for role in each.kinds.role] for each in (world.tables, tables)
    )
    for was, now in enumerate(renamed):
        if before[was] != after[now]:
            agents.action[agents.kind == was] = NOBODY
    reshaped = (new.body[kind] != agents.body).nonzero()[0]
    agents.kind, agents.side, agents.body = kind, new.side[kind], new.body[kind]
    place(world, reshaped, agents.position[reshaped])

    is_monster = agents.side == MONSTER
    agents.fleeing &= is_monster & ~new.unbreakable[kind]
    agents.cornered &= agents.fleeing
    for row in (is_monster & (agents.band == NOBODY)).nonzero()[0]:
        agents.band[row] = agents.id[row]
        world.warbands[int(agents.id[row])] = Warband(size=1)


def _carry_over_thoughts(world: World, tables: Tables) -> None:
    """Agents keep what they have noticed, by the target's name, if they still look for it."""
    agents, was = world.agents, _places(tables.targets, world.tables.targets)
    kept = np.zeros((len(agents), len(was)), bool)
    for search in tables.searches:
        kept[:, search.column] |= search.seekers[agents.kind] & (was[search.column] != NOBODY)
    agents.noticed = np.where(kept, agents.noticed[:, was], NOBODY)
    agents.noticed_tick = np.where(kept, agents.noticed_tick[:, was], NEVER)


def _refit_shields(world: World, old: Rules) -> None:
    """Shields follow the new rules wherever they are, and keep the wear that they had."""
    rules, captain = world.rules, world.captain

    def refitted(gear: Gear) -> Gear | None:
        if gear.name not in rules.shields:
            return None
        wear = old.shields[gear.name].durability - gear.shield.durability
        made = new_gear(rules, gear.name).shield
        return Gear(gear.name, replace(made, durability=max(made.durability - wear, 1.0)))

    captain.gear = captain.gear and refitted(captain.gear)
    world.loot = [Loot(new, at) for gear, at in world.loot if (new := refitted(gear))]
    world.carried = {key: new for key, gear in world.carried.items() if (new := refitted(gear))}
    if world.thrown:
        flying = refitted(world.thrown.gear)
        world.thrown = flying and world.thrown._replace(gear=flying)
    if rules.captain.shield != old.captain.shield:
        captain.gear = new_gear(rules, rules.captain.shield)
