"""The weather exhibit: short days, so that the wave can be watched, and counted."""

from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np

from game.core.rules import Rules
from game.core.rules.campaign import WEATHERS
from game.core.sim.exhibits.exhibit import Button, Exhibit, Findings, RuleKnob, Sign
from game.core.sim.exhibits.scenery import box, houses, mend, rows_of, trees
from game.core.sim.state.world import World, new_world
from game.core.sim.systems.spawning import huddle, spawn
from game.core.sim.terrain.arena import Arena, Road, Zone

DAY_SECONDS = 3.0
DAYS_SKIPPED = 1000
WEST, EAST, ROAD_Y, GRASS_Y = 70, 630, 330, 450
COUNTRY = Arena(
    "Weather",
    700,
    700,
    obstacles=(
        *houses((70, 70), (230, 110)),
        *trees((520, 70), (620, 150), (470, 190), (90, 620), (610, 630)),
    ),
    zones=(Zone("village", box(0, 0, 380, 280)), Zone("forest", box(420, 0, 280, 250))),
    roads=(Road("high", ((700, ROAD_Y), (0, ROAD_Y))),),
)


@dataclass(eq=False)
class Weather(Exhibit):
    title = "Weather"
    idea = "One wandering number gives weather that comes in spells."
    picture = "weather_stormy"
    predict = "Storms have their share of the wave's line. Do they get that share of the days?"
    try_this = "Skip a thousand days and compare. Then widen the storms' band, and skip again."
    why = (
        "The wave turns at a random point in each half of the line. It crosses the middle on every "
        "swing and seldom reaches an end, so extremes are rare. No step can skip a band, so rain "
        "always warns of a storm."
    )
    overlays = ("weather",)
    knobs = (
        Button("skip", f"Skip {DAYS_SKIPPED:,} days"),
        RuleKnob("weather.stormy.band", "Width of the storms' band"),
    )
    holds: ClassVar = {
        "match.day_seconds": DAY_SECONDS,
        "match.last_day_seconds": DAY_SECONDS,
        "weather.push_low": 0.0,
        "weather.push_high": 0.0,
        "kinds.guard.role": "runner",
    }

    walkers: list[int] = field(default_factory=list)
    days: list[int] = field(default_factory=lambda: [0] * len(WEATHERS))
    """How many there have been in each band."""

    def build(self, rules: Rules, seed: int) -> World:
        world = new_world(rules, COUNTRY, seed)
        rows = spawn(world, "guard", WEST + 1j * np.array([ROAD_Y, GRASS_Y]))
        world.agents.agility[rows] = 1
        self.walkers = world.agents.id[rows].tolist()
        spawn(world, "villager", huddle(190 + 210j, 4))
        spawn(world, "goat", huddle(350 + 590j, 4))
        return world

    def script(self, world: World) -> None:
        mend(world)
        if world.tick == world.dawn_tick:
            self.days[world.weather_wave.wave.band] += 1
        agents, rows = world.agents, rows_of(world, self.walkers)
        rows = rows[abs(agents.position[rows] - agents.destination[rows]) < 10]
        agents.destination.real[rows] = WEST + EAST - agents.destination.real[rows]

    def react(self, world: World, cue: str) -> None:
        for _ in range(DAYS_SKIPPED):
            self.days[world.weather_wave.advance()] += 1
        world.day += DAYS_SKIPPED

    def reconsider(self, world: World, old: Rules) -> None:
        """Days under other bands or steps say nothing about these."""
        new = world.rules.weather
        if (new.edges, new.step) != (old.weather.edges, old.weather.step):
            self.days = [0] * len(WEATHERS)

    def findings(self, world: World) -> Findings:
        edges, days = world.rules.weather.edges, self.days
        widths, total = np.diff(edges) / edges[-1], sum(days)
        tomorrow = world.weather_wave.wave.forecast(1)[0]
        likeliest = int(tomorrow.argmax())
        return [
            (f"After {total:,} day{'s' * (total != 1)}", "Of the line", "Of days"),
            *(
                (name.capitalize(), f"{widths[band]:.0%}", f"{days[band] / max(total, 1):.0%}")
                for band, name in enumerate(WEATHERS)
            ),
            ("Tomorrow", WEATHERS[likeliest], f"{tomorrow[likeliest]:.0%}"),
        ]

    def signs(self, world: World) -> list[Sign]:
        agents, rows = world.agents, rows_of(world, self.walkers)
        return [
            Sign(f"{agents.speed[row]:.0f} px/s", [complex(agents.position[row]) + 36j])
            for row in rows
        ]
