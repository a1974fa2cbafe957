"""The match and sandbox modes: who starts where, what each dawn brings, and how it is judged."""

from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np

from game.core.rules import Rules
from game.core.rules.campaign import GROUPS
from game.core.rules.kinds import DEFENDER, POINT
from game.core.sim.arrays import NOBODY, Ints, from_xy
from game.core.sim.events import Happening
from game.core.sim.state.chronicle import Chronicle
from game.core.sim.state.world import Mode, World, new_world
from game.core.sim.step import think
from game.core.sim.systems.chronicle import chronicled, holding
from game.core.sim.systems.council import follow_cards, offer_cards
from game.core.sim.systems.spawning import spawn, take_out
from game.core.sim.systems.warlord import plan_raids, send_raids
from game.core.sim.terrain.arena import ZONES, Arena


@dataclass(eq=False)
class Match(Mode):
    name: str = "match"
    deaths_judged: int = 0
    chronicle: Chronicle = field(default_factory=Chronicle)
    has_secrets: ClassVar[bool] = True

    def script(self, world: World) -> None:
        if world.result is not None:
            return
        if world.tick == world.dawn_tick:
            _dawn(world)
        if world.plan:
            send_raids(world, world.plan)
        if world.events:
            self.chronicle = chronicled(self.chronicle, world)
        last_dusk = world.day >= world.rules.match.days and world.tick + 1 >= world.dusk_tick
        if last_dusk or world.tally[Happening.DEATH] != self.deaths_judged:
            self.deaths_judged = world.tally[Happening.DEATH]
            _judge(world, last_dusk)


@dataclass(eq=False)
class Sandbox(Match):
    """A match that hides nothing, and whose roster follows its rules."""

    name: str = "sandbox"
    has_secrets: ClassVar[bool] = False

    def reconsider(self, world: World, old: Rules) -> None:
        """It gains or loses as many of each kind as its starting numbers have changed by."""
        changes = {name: -count for name, count in _roster(old, *GROUPS).items()}
        for name, count in _roster(world.rules, *GROUPS).items():
            changes[name] = changes.get(name, 0) + count
        for name, change in changes.items():
            if change > 0:
                spawn(world, name, world.random.spawns.choice(from_xy(world.arena.homes), change))
            elif change < 0 and name in world.rules.kinds and world.count(name):
                take_out(world, world.living(name).nonzero()[0][change:])


def new_match(
    rules: Rules, arena: Arena, seed: int, warlord: str | None = None, mode: type[Match] = Match
) -> World:
    """`warlord` is a key of `rules.warlords`, by default the first."""
    if (
        arena.start is None
        or arena.gate is None
        or not (arena.roads and arena.lairs and arena.homes)
    ):
        raise ValueError("a match needs an arena with a start, a gate, a road, a lair and a home")
    world = new_world(rules, arena, seed, warlord)
    world.mode = mode(chronicle=holding(Chronicle(), world.rules.captain.shield))
    world.council.hand = rules.council.held
    follow_cards(world)
    rules = world.rules
    spawn(world, rules.roster.captain, complex(*arena.start))
    spawn(world, rules.roster.gate, complex(*arena.gate))
    homes, terrain = from_xy(arena.homes), world.terrain
    posts = np.linspace(0, len(homes) - 1, rules.match.guards).round().astype(int)
    spawn(world, _kinds(world, "guards"), homes[posts])
    spawn(world, _kinds(world, "villagers"), np.resize(homes, rules.match.villagers))
    pasture = terrain.centres[
        (terrain.zone == ZONES.index("field")) & (terrain.regions[POINT] == 0)
    ]
    if pasture.size:
        spawn(world, _kinds(world, "goats"), world.random.spawns.choice(pasture, rules.match.goats))
    think(world)
    return world


def _roster(rules: Rules, *groups: str) -> dict[str, int]:
    """How many of each kind there are in these groups: each group's number, shared out."""
    counts: dict[str, int] = {}
    for group in groups:
        shares = getattr(rules.roster, group)
        running = np.cumsum([0, *shares.values()])
        parts = np.diff(np.rint(running / running[-1] * getattr(rules.match, group)))
        for name, part in zip(shares, parts, strict=True):
            counts[name] = counts.get(name, 0) + int(part)
    return counts


def _kinds(world: World, group: str) -> Ints:
    roster, names = _roster(world.rules, group), world.tables.kinds.names
    return np.repeat([names.index(name) for name in roster], list(roster.values()))


def _dawn(world: World) -> None:
    agents, match = world.agents, world.rules.match
    healed = agents.alive & (agents.side == DEFENDER) & ~world.tables.kinds.planted[agents.kind]
    restored = np.minimum(agents.health + match.dawn_healing * agents.max_health, agents.max_health)
    agents.health[healed] = restored[healed]
    roster = _roster(world.rules, "guards")
    short = {name: count - world.count(name) for name, count in roster.items()}
    if sum(short.values()) > 0 and world.arena.start:  # one of the fallen is replaced
        spawn(world, max(short, key=short.__getitem__), complex(*world.arena.start))
    world.loot_due = True
    plan_raids(world)
    offer_cards(world)


def _judge(world: World, last_dusk: bool) -> None:
    match = world.rules.match
    if world.captain.row == NOBODY:
        world.finish("loss", "captain")
    elif world.gate_row == NOBODY:
        world.finish("loss", "gate")
    elif world.villagers < match.to_draw:
        world.finish("loss", "villagers")
    elif last_dusk:
        world.finish("win" if world.villagers >= match.to_win else "draw")
