"""A match: who stands where at the start, what each dawn brings, and how it is judged."""

import math

import numpy as np

from game.core.rules import Rules
from game.core.sim.arrays import NOBODY, from_xy
from game.core.sim.clock import ticks
from game.core.sim.events import Happening
from game.core.sim.state.tables import DEFENDER, POINT
from game.core.sim.state.world import Result, World
from game.core.sim.step import think
from game.core.sim.systems.spawning import huddle, spawn
from game.core.sim.systems.warlord import plan_raids, send_raids
from game.core.sim.terrain.arena import ZONES, Arena


def new_match(rules: Rules, arena: Arena, seed: int, warlord: str | None = None) -> World:
    """`warlord` is a key of `rules.warlords`, by default the first."""
    if (
        arena.start is None
        or arena.gate is None
        or not (arena.roads and arena.lairs and arena.homes)
    ):
        raise ValueError("a match needs an arena with a start, a gate, a road, a lair and a home")
    world = World(rules, arena, seed, warlord)
    spawn(world, "captain", complex(*arena.start))
    spawn(world, "gate", complex(*arena.gate))
    homes, rng = from_xy(arena.homes), world.random.spawns
    spawn(
        world,
        "guard",
        homes[np.linspace(0, len(homes) - 1, rules.match.guards).round().astype(int)],
    )
    spawn(world, "villager", np.resize(homes, rules.match.villagers))
    terrain = world.terrain
    pasture = (terrain.zone == ZONES.index("field")) & (terrain.regions[POINT] == 0)
    if pasture.any():
        spawn(world, "goat", rng.choice(terrain.centres[pasture], rules.match.goats))
    world.director = direct
    think(world)
    return world


def villagers_needed(rules: Rules, result: Result) -> int:
    share = rules.match.win_share if result == "win" else rules.match.draw_share
    return math.ceil(share * rules.match.villagers)


def direct(world: World) -> None:
    if world.result is not None:
        return
    since_dawn = world.tick - world.dawn_tick
    if since_dawn == 0:
        _dawn(world)
    if since_dawn == ticks(world.rules.raids.warning) and world.plan:
        send_raids(world, world.plan)
    last_dusk = world.day >= world.rules.match.days and world.tick + 1 >= world.dusk_tick
    if last_dusk or world.tally[Happening.DEATH] != world.deaths_judged:
        _judge(world, last_dusk)


def _dawn(world: World) -> None:
    agents, match = world.agents, world.rules.match
    healed = agents.alive & (agents.side == DEFENDER)
    restored = np.minimum(agents.health + match.dawn_healing * agents.max_health, agents.max_health)
    agents.health[healed] = restored[healed]
    if world.count("guard") < match.guards and world.arena.start:
        spawn(world, "guard", huddle(complex(*world.arena.start), 1))
    world.loot_due = True
    plan_raids(world)


def _judge(world: World, last_dusk: bool) -> None:
    world.deaths_judged = world.tally[Happening.DEATH]
    villagers = world.count("villager")
    fallen = NOBODY in (world.captain.row, world.gate_row)
    if fallen or villagers < villagers_needed(world.rules, "draw"):
        world.finish("loss")
    elif last_dusk:
        world.finish("win" if villagers >= villagers_needed(world.rules, "win") else "draw")
