"""Carries out the sandbox's edits. Each shows at once, even while the game is paused."""

from dataclasses import replace

import numpy as np
import shapely

from game.core.rules import Rules
from game.core.rules.campaign import WEATHERS
from game.core.rules.fields import require_known
from game.core.sim.arena import Obstacle
from game.core.sim.arrays import NOBODY
from game.core.sim.commands import (
    AddWall,
    DropShield,
    Edit,
    EraseWall,
    Move,
    Remove,
    SetRules,
    SetWeather,
    Spawn,
)
from game.core.sim.spawning import bury, huddle, place, spawn, take_out
from game.core.sim.step import think
from game.core.sim.systems.captain import banner_at
from game.core.sim.systems.loot import lay_down
from game.core.sim.tables import MONSTER, POINT, Tables
from game.core.sim.terrain import Terrain, shape_rules
from game.core.sim.world import Warband, World


def apply(world: World, edit: Edit) -> None:
    """Raises ValueError, and changes nothing, for an edit that cannot be made."""
    match edit:
        case Spawn(kind, at, count):
            _spawn(world, kind, at, count)
        case Move(agent_id, to) if (row := world.agents.row_of(agent_id)) != NOBODY:
            place(world, np.array([row]), np.array([to], complex))
        case Remove(agent_id) if (row := world.agents.row_of(agent_id)) != NOBODY:
            take_out(world, np.array([row]))
        case AddWall(obstacle):
            _set_obstacles(world, (*world.arena.obstacles, obstacle))
        case EraseWall(at):
            _erase_wall(world, at)
        case DropShield(name, at):
            require_known("the shield", [name], world.rules.shields)
            free = world.terrain.nearest_free(np.array([at], complex), POINT)
            lay_down(world, world.new_gear(name), complex(free[0]))
        case SetWeather(name):
            require_known("the weather", [name] if name else [], WEATHERS)
            world.forced_weather = name
        case SetRules(rules):
            _set_rules(world, rules)
    think(world)


def _spawn(world: World, kind: str, at: complex, count: int) -> None:
    require_known("the kind", [kind], world.rules.kinds)
    if kind in ("captain", "gate"):  # there is only ever one of each
        count, present = 1, world.living(kind).nonzero()[0]
        if present.size:
            place(world, present, np.array([at], complex))
            return
    spawn(world, kind, huddle(at, count))


def _erase_wall(world: World, at: complex) -> None:
    obstacles = world.arena.obstacles
    point = shapely.Point(at.real, at.imag)
    kept = tuple(each for each in obstacles if not shapely.Polygon(each.outline).intersects(point))
    if len(kept) < len(obstacles):
        _set_obstacles(world, kept)


def _set_obstacles(world: World, obstacles: tuple[Obstacle, ...]) -> None:
    arena = replace(world.arena, obstacles=obstacles)
    _set_terrain(world, Terrain(arena, world.rules, before=world.terrain))


def _set_terrain(world: World, terrain: Terrain) -> None:
    world.terrain = terrain
    if world.banner:
        world.banner = banner_at(world, world.banner.at, world.banner.falls_tick)
    world.arrows.keep(terrain.nearest_free(world.arrows.position, POINT) == world.arrows.position)
    _settle(world)


def _settle(world: World) -> None:
    """Moves everyone out of any wall that they now stand in."""
    place(world, np.arange(len(world.agents)), world.agents.position.copy())


def _set_rules(world: World, rules: Rules) -> None:
    old = world.rules
    reshaped = shape_rules(rules) != shape_rules(old)
    terrain = Terrain(world.arena, rules) if reshaped else None
    if (rules.kinds, rules.roles.keys()) != (old.kinds, old.roles.keys()):
        _recast(world, Tables(rules))
        terrain = terrain or world.terrain
    if (
        list(map(list, (role.actions for role in rules.roles.values())))
        != world.tables.actions.names
    ):
        world.agents.action[:] = NOBODY
    world.rules, world.tables = rules, Tables(rules)
    if terrain:
        _set_terrain(world, terrain)
    if rules.shields != old.shields:
        _refit_shields(world)
    if rules.criticals.edges != old.criticals.edges or rules.criticals.step != old.criticals.step:
        world.criticals = world.new_criticals()
    if rules.weather.edges != old.weather.edges or rules.weather.step != old.weather.step:
        world.weather_wave = world.new_weather_wave()
    if world.warlord not in rules.warlords:
        world.warlord = next(iter(rules.warlords))
    if tuple(world.raid_deck.cards) != rules.warlords[world.warlord].deck:
        world.raid_deck = world.new_raid_deck()


def _recast(world: World, tables: Tables) -> None:
    """Carries agents over to new kinds by name. Those whose kind is gone, go."""
    agents, old, new = world.agents, world.tables.kinds, tables.kinds
    renamed = np.array(
        [new.names.index(name) if name in new.names else NOBODY for name in old.names]
    )
    agents.alive &= renamed[agents.kind] != NOBODY
    bury(world)
    world.arrows.keep(renamed[world.arrows.kind] != NOBODY)
    world.arrows.kind = renamed[world.arrows.kind]
    kind = renamed[agents.kind]
    tougher = new.health[kind] / old.health[agents.kind]
    agents.health, agents.max_health = agents.health * tougher, agents.max_health * tougher
    agents.action[new.role[kind] != old.role[agents.kind]] = NOBODY
    agents.kind, agents.side, agents.body = kind, new.side[kind], new.body[kind]

    is_monster = agents.side == MONSTER
    agents.fleeing &= is_monster
    agents.cornered &= is_monster
    for row in (is_monster & (agents.band == NOBODY)).nonzero()[0]:
        agents.band[row] = agents.id[row]
        world.warbands[int(agents.id[row])] = Warband(size=1)


def _refit_shields(world: World) -> None:
    """Shields in hand and on the ground are made anew to the new rules."""
    known, gear = world.rules.shields, world.captain.gear
    world.captain.gear = world.new_gear(gear.name) if gear and gear.name in known else None
    world.loot = [
        loot._replace(gear=world.new_gear(loot.gear.name))
        for loot in world.loot
        if loot.gear.name in known
    ]
    world.loot_deck = world.new_loot_deck()
