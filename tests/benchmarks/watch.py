"""Plays a match while watching every tick for what must never happen."""

from dataclasses import dataclass

import numpy as np

from game.core.sim.arrays import as_xy
from game.core.sim.bots import Pilot
from game.core.sim.clock import THINK_TICKS, TICK, TICKS_PER_SECOND, ticks
from game.core.sim.match import new_match
from game.core.sim.step import step
from tests.benchmarks.tricks import bot_named

STUCK_SECONDS = 5
STUCK_WITHIN = 15  # px


@dataclass
class Watched:
    result: str
    saved: int
    tally: dict
    first_blow: float
    faults: list
    cause: str
    stormy: bool
    unprovoked: int
    """Retreats with no blow struck within `morale.radius` in the last three seconds."""

    @property
    def score(self):
        return {"win": 1, "draw": 0.5, "loss": 0}[self.result]


class Footprints:
    """Keeps where everyone ends each tick, and tests a second's worth at a time."""

    def __init__(self):
        self.ticks = []

    def __call__(self, world):
        agents = world.agents
        self.ticks.append((agents.id, agents.body, agents.position + 0 * agents.health))
        if len(self.ticks) < TICKS_PER_SECOND and world.result is None:
            return {}
        ids, body, position = map(np.concatenate, zip(*self.ticks, strict=True))
        self.ticks.clear()
        finite = np.isfinite(position)
        inside = np.zeros(len(ids), bool)
        for index, navigator in enumerate(world.terrain.navigators):
            rows = finite & (body == index)
            inside[rows] = navigator.regions(as_xy(position[rows])) < 0
        return {"is not finite": ids[~finite], "is in a wall": ids[inside]}


class StuckWatch:
    """An agent is stuck if it has somewhere else to be, is not fighting, and stays in one place."""

    def __init__(self):
        self.since = {}

    def __call__(self, world):
        agents = world.agents
        busy = agents.in_reach | (agents.ready_tick >= world.tick)
        on_its_way = agents.alive & ~busy & (abs(agents.goal - agents.position) > 2 * STUCK_WITHIN)
        since = {}
        for row in on_its_way.nonzero()[0]:
            key, here = int(agents.id[row]), agents.position[row]
            tick, place = self.since.get(key, (world.tick, here))
            since[key] = (tick, place) if abs(here - place) < STUCK_WITHIN else (world.tick, here)
        self.since = since
        limit = STUCK_SECONDS * TICKS_PER_SECOND
        return [key for key, (tick, _) in since.items() if world.tick - tick >= limit]


def watch(fixture, strictly=False, step=step):
    """`strictly` looks for NaN, bodies in walls and stuck agents. `step` plays each tick."""
    world = new_match(fixture.rules, fixture.arena, fixture.seed, fixture.warlord)
    bot = Pilot(bot_named(fixture.bot), fixture.seed)
    footprints, stuck = Footprints(), StuckWatch()
    first_blow, faults, blows, unprovoked = np.inf, {}, [], 0
    while world.result is None:
        for event in step(world, bot(world)):
            if event.what in ("hit", "block"):
                blows += [(world.tick, at) for at in event.at]
            elif event.what == "retreat":
                blows = [(tick, at) for tick, at in blows if tick >= world.tick - ticks(3)]
                gaps = abs(event.at[:, None] - np.array([at for _, at in blows], complex))
                unprovoked += (gaps.min(axis=1, initial=np.inf) > world.rules.morale.radius).sum()
        agents = world.agents
        if first_blow == np.inf and world.blows_struck:
            first_blow = world.tick * TICK
        found = footprints(world) if strictly else {}
        if strictly and world.tick % THINK_TICKS == 0:
            found["is stuck"] = stuck(world)
        for fault, ids in found.items():
            for key in ids:
                row = agents.row_of(key)
                where = f"at {agents.position[row]:.0f}, bound for {agents.goal[row]:.0f}"
                faults.setdefault(key, f"{world.name_of(row)} {fault} {where}, tick {world.tick}")
    return Watched(
        world.result,
        world.villagers,
        dict(world.tally),
        first_blow,
        list(faults.values()),
        world.cause,
        any(dawn.weather == "stormy" for dawn in world.dawns),
        unprovoked,
    )
