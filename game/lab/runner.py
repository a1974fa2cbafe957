"""Plays one world to its end without a window, and reports what happened."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from game.core.mechanics.rating import SCORES
from game.core.rules import Rules
from game.core.sim.commands import Command
from game.core.sim.events import Event, Happening
from game.core.sim.match import new_match
from game.core.sim.state.world import Result, World
from game.core.sim.step import step
from game.core.sim.terrain.arena import Arena
from game.store.bots import BotChoice, pilot


@dataclass(frozen=True)
class Fixture:
    """All that decides a match."""

    rules: Rules
    arena: Arena
    warlord: str
    bot: BotChoice
    seed: int


@dataclass(frozen=True)
class Report:
    seed: int
    result: Result | None
    ticks: int
    saved: int
    villagers: int
    """How many there were at the start."""
    weather: list[str]
    events: dict[str, int]
    cards: list[str]
    """Those kept, in order."""
    state_hash: str
    agent_steps: int
    """Living agents, summed over ticks."""
    step_seconds: float
    """Processor time inside the step."""

    @property
    def score(self) -> float:
        """Of a match that was played to its end."""
        return SCORES[str(self.result)]


def play(fixture: Fixture) -> Report:
    world = new_match(fixture.rules, fixture.arena, fixture.seed, fixture.warlord)
    return run(world, pilot(fixture.bot, fixture.seed, quiet=True))


def run(
    world: World,
    bot: Callable[[World], Command],
    ticks: int | None = None,
    on_blow: Callable[[], None] | None = None,
    on_step: Callable[[Command, list[Event]], None] | None = None,
) -> Report:
    """Steps until there is a result, or until tick `ticks`. `on_blow` hears of the first blow."""
    agent_steps, step_seconds = 0, 0.0
    weather, villagers = [world.weather], world.villagers
    while world.result is None and (ticks is None or world.tick < ticks):
        command = bot(world)
        started = time.process_time()
        events = step(world, command)
        step_seconds += time.process_time() - started
        agent_steps += world.agents.living
        if on_step:
            on_step(command, events)
        if on_blow and world.blows_struck:
            on_blow()
            on_blow = None
        if world.day > len(weather):
            weather.append(world.weather)
    return Report(
        seed=world.seed,
        result=world.result,
        ticks=world.tick,
        saved=world.villagers,
        villagers=villagers,
        weather=weather,
        events={what.value: world.tally[what] for what in Happening},
        cards=list(world.council.hand),
        state_hash=world.state_hash(),
        agent_steps=agent_steps,
        step_seconds=step_seconds,
    )
