"""Carries out the sandbox's edits. Each shows at once, even while the game is paused."""

from cmath import isfinite
from dataclasses import replace

import numpy as np
import shapely

from game.core.mechanics.checks import whole
from game.core.rules import Rules
from game.core.rules.campaign import WEATHERS
from game.core.rules.fields import require_known
from game.core.sim.arrays import NOBODY, from_xy
from game.core.sim.commands import (
    AddWall,
    Cue,
    DropShield,
    Edit,
    EraseWall,
    Move,
    Remove,
    SetRules,
    SetWeather,
    Spawn,
)
from game.core.sim.exhibits.exhibit import Exhibit
from game.core.sim.match import direct
from game.core.sim.state.records import Gear, Loot, Warband
from game.core.sim.state.tables import MONSTER, POINT, Tables
from game.core.sim.state.world import World
from game.core.sim.step import think
from game.core.sim.systems.captain import banner_at
from game.core.sim.systems.loot import lay_down
from game.core.sim.systems.spawning import MAX_AGENTS, huddle, place, remove_dead, spawn, take_out
from game.core.sim.terrain.arena import Obstacle
from game.core.sim.terrain.terrain import Terrain, TerrainRules

MAX_OBSTACLES = 2000


def apply(world: World, edit: Edit) -> None:
    """Raises ValueError, and changes nothing, for an edit that cannot be made."""
    for place_given in vars(edit).values():
        if isinstance(place_given, complex | float) and not isfinite(place_given):
            raise ValueError(f"{edit} is not at a finite place")
    terms = world.rules, world.terrain
    match edit:
        case Spawn(kind, at, count):
            _spawn(world, kind, at, count)
        case Move(agent_id, to) if (row := world.agents.row_of(agent_id)) != NOBODY:
            place(world, np.array([row]), np.array([to], complex))
        case Remove(agent_id) if (row := world.agents.row_of(agent_id)) != NOBODY:
            take_out(world, np.array([row]))
        case AddWall(obstacle):
            if len(world.arena.obstacles) >= MAX_OBSTACLES:
                raise ValueError(f"an arena holds at most {MAX_OBSTACLES:,} obstacles")
            _set_obstacles(world, (*world.arena.obstacles, obstacle))
        case EraseWall(at) if erased := obstacle_at(world, at):
            _set_obstacles(world, tuple(each for each in world.arena.obstacles if each != erased))
        case DropShield(name, at):
            require_known("the shield", [name], world.rules.shields)
            free = world.terrain.nearest_free(np.array([at], complex), POINT)
            lay_down(world, world.new_gear(name), complex(free[0]))
        case SetWeather(name):
            require_known("the weather", [name] if name else [], WEATHERS)
            world.forced_weather = name
        case SetRules(rules):
            _set_rules(world, rules)
        case Cue(name, value):
            if not isinstance(world.director, Exhibit):
                raise ValueError(f"only an exhibit takes a cue such as {name!r}")
            world.director.cue(world, name, value)
    if isinstance(world.director, Exhibit) and terms != (world.rules, world.terrain):
        world.director.reconsider(world)
    think(world)


def _spawn(world: World, kind: str, at: complex, count: int) -> None:
    require_known("the kind", [kind], world.rules.kinds)
    whole("count", count, 1, MAX_AGENTS)
    if kind in ("captain", "gate"):  # there is only ever one of each
        count, present = 1, world.living(kind).nonzero()[0]
        if present.size:
            place(world, present[:1], np.array([at], complex))
            return
    spawn(world, kind, huddle(at, count))


def obstacle_at(world: World, at: complex) -> Obstacle | None:
    """What EraseWall would take: of those under the point, the last to be added."""
    for obstacle in reversed(world.arena.obstacles):
        xs, ys = zip(*obstacle.outline, strict=True)
        boxed = min(xs) <= at.real <= max(xs) and min(ys) <= at.imag <= max(ys)
        if boxed and shapely.intersects_xy(shapely.Polygon(obstacle.outline), at.real, at.imag):
            return obstacle
    return None


def _set_obstacles(world: World, obstacles: tuple[Obstacle, ...]) -> None:
    arena = replace(world.arena, obstacles=obstacles)
    _set_terrain(world, Terrain(arena, TerrainRules.of(world.rules), before=world.terrain))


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
    old, tables = world.rules, Tables(rules)
    reshaped = TerrainRules.of(rules) != TerrainRules.of(old)
    terrain = Terrain(world.arena, TerrainRules.of(rules)) if reshaped else None
    if (rules.kinds, rules.roles.keys()) != (old.kinds, old.roles.keys()):
        _recast(world, tables)
    if tables.actions.names != world.tables.actions.names:
        world.agents.action[:] = NOBODY
    world.rules, world.tables = rules, tables
    if terrain:
        _set_terrain(world, terrain)
    _refit_shields(world, old)
    if world.director is direct:
        _resettle(world, old)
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
    remove_dead(world)
    world.arrows.keep(renamed[world.arrows.kind] != NOBODY)
    world.arrows.kind = renamed[world.arrows.kind]
    kind = renamed[agents.kind]
    tougher = new.health[kind] / old.health[agents.kind]
    agents.health, agents.max_health = agents.health * tougher, agents.max_health * tougher
    agents.action[new.role[kind] != old.role[agents.kind]] = NOBODY
    reshaped = (new.body[kind] != agents.body).nonzero()[0]
    agents.kind, agents.side, agents.body = kind, new.side[kind], new.body[kind]
    place(world, reshaped, agents.position[reshaped])

    is_monster = agents.side == MONSTER
    agents.fleeing &= is_monster
    agents.cornered &= is_monster
    for row in (is_monster & (agents.band == NOBODY)).nonzero()[0]:
        agents.band[row] = agents.id[row]
        world.warbands[int(agents.id[row])] = Warband(size=1)


def _refit_shields(world: World, old: Rules) -> None:
    """Shields in hand and on the ground follow the new rules, and keep the wear that they had."""
    rules, captain = world.rules, world.captain

    def refitted(gear: Gear) -> Gear | None:
        if gear.name not in rules.shields:
            return None
        wear = old.shields[gear.name].durability - gear.shield.durability
        made = world.new_gear(gear.name).shield
        return Gear(gear.name, replace(made, durability=max(made.durability - wear, 1)))

    if rules.shields != old.shields:
        captain.gear = captain.gear and refitted(captain.gear)
        world.loot = [Loot(new, at) for gear, at in world.loot if (new := refitted(gear))]
        world.loot_deck = world.new_loot_deck()
    if rules.captain.shield != old.captain.shield:
        captain.gear = world.new_gear(rules.captain.shield)


def _resettle(world: World, old: Rules) -> None:
    """A match gains or loses as many as its starting numbers have changed by."""
    for kind in ("guard", "villager", "goat"):
        change = getattr(world.rules.match, f"{kind}s") - getattr(old.match, f"{kind}s")
        if change > 0:
            spawn(world, kind, world.random.spawns.choice(from_xy(world.arena.homes), change))
        elif change < 0 and world.count(kind):
            take_out(world, world.living(kind).nonzero()[0][change:])
