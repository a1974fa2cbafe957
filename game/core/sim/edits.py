"""Carries out the sandbox's edits. Each shows at once, even while the game is paused."""

from cmath import isfinite
from dataclasses import replace

import numpy as np
import shapely

from game.core.mechanics.checks import whole
from game.core.rules import Rules
from game.core.rules.campaign import WEATHERS
from game.core.rules.cards import in_force
from game.core.rules.fields import require_known
from game.core.rules.kinds import POINT
from game.core.sim.arrays import NOBODY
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
from game.core.sim.state.world import World, new_gear
from game.core.sim.step import preview
from game.core.sim.systems.council import active_cards
from game.core.sim.systems.loot import lay_down
from game.core.sim.systems.refitting import set_rules, set_terrain
from game.core.sim.systems.spawning import MAX_AGENTS, huddle, place, spawn, take_out
from game.core.sim.terrain.arena import Obstacle
from game.core.sim.terrain.terrain import Terrain, TerrainRules

MAX_OBSTACLES = 2000


def apply(world: World, edit: Edit) -> None:
    """Disturbs only what it edits. Raises ValueError, and changes nothing, if it cannot be made."""
    for place_given in vars(edit).values():
        if isinstance(place_given, complex | float) and not isfinite(place_given):
            raise ValueError(f"{edit} is not at a finite place")
    rules, arena = world.rules, world.arena
    match edit:
        case Spawn(kind, at, count):
            _spawn(world, kind, at, count)
        case Move(agent_id, to) if (row := world.agents.row_of(agent_id)) != NOBODY:
            place(world, np.array([row]), np.array([to], complex))
        case Remove(agent_id) if (row := world.agents.row_of(agent_id)) != NOBODY:
            take_out(world, np.array([row]))
        case AddWall(obstacle):
            if len(arena.obstacles) >= MAX_OBSTACLES:
                raise ValueError(f"an arena holds at most {MAX_OBSTACLES:,} obstacles")
            _set_obstacles(world, (*arena.obstacles, obstacle))
        case EraseWall(at) if erased := obstacle_at(world, at):
            _set_obstacles(world, tuple(each for each in arena.obstacles if each != erased))
        case DropShield(name, at):
            require_known("the shield", [name], rules.shields)
            free = world.terrain.nearest_free(np.array([at], complex), POINT)
            lay_down(world, new_gear(rules, name), complex(free[0]))
        case SetWeather(name):
            require_known("the weather", [name] if name else [], WEATHERS)
            world.forced_weather = name
        case SetRules(new) if new != world.base_rules:
            _set_base_rules(world, new)
        case Cue(name, value):
            world.mode.cue(world, name, value)
    if world.rules is not rules or world.arena is not arena:
        world.mode.reconsider(world, rules)
    preview(world)


def _set_base_rules(world: World, rules: Rules) -> None:
    council, known = world.council, rules.council.cards
    warlord = world.warlord if world.warlord in rules.warlords else next(iter(rules.warlords))
    # Marking a card as held deals it, and taking the mark off takes it back.
    was, now = (set(each.council.held) for each in (world.base_rules, rules))
    hand = [name for name in known if name in (now | {*council.hand} - was)]
    twin = world.copy()  # so that rules which fit no terrain change nothing
    twin.base_rules, twin.warlord = rules, warlord
    twin.council.hand = sorted(hand, key=lambda name: (*council.hand, name).index(name))
    fresh = known.keys() - hand if rules.council.offer else set()
    offers = (tuple(name for name in offer if name in fresh) for offer in council.offers)
    twin.council.offers = [offer for offer in offers if offer]
    twin.council.active = active_cards(twin)
    set_rules(twin, in_force(rules, warlord, twin.council.active))
    vars(world).update(vars(twin))


def _spawn(world: World, kind: str, at: complex, count: int) -> None:
    require_known("the kind", [kind], world.rules.kinds)
    whole("count", count, 1, MAX_AGENTS)
    if kind in (
        world.rules.roster.captain,
        world.rules.roster.gate,
    ):  # there is only ever one of each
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
    set_terrain(world, Terrain(arena, TerrainRules.of(world.rules), before=world.terrain))
