"""A siege of any size: a land of hamlets and lairs that grows with the count, and never empties."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from game.core.mechanics.checks import whole
from game.core.rules import Rules
from game.core.sim.arrays import Vectors, from_xy
from game.core.sim.clock import THINK_TICKS
from game.core.sim.events import Happening
from game.core.sim.exhibits.exhibit import Exhibit, Findings, Pick, RuleKnob
from game.core.sim.exhibits.scenery import box
from game.core.sim.state.world import World, new_world
from game.core.sim.step import think
from game.core.sim.systems.spawning import MAX_AGENTS, spawn
from game.core.sim.terrain.arena import ZONES, Arena, Obstacle, Point, Zone

USUAL_SIZE = 2000
GROUND_EACH = 5000.0  # px² for each agent
PARISH = 800.0  # the side of the square that holds one hamlet and one lair
SHARES = {
    "guard": 0.36,
    "villager": 0.14,
    "goat": 0.02,
    "goblin": 0.32,
    "wolf": 0.08,
    "archer": 0.05,
    "ogre": 0.015,
    "chief": 0.015,
}
SCATTER = 130.0


@dataclass(eq=False)
class Siege(Exhibit):
    title = "Siege"
    idea = "The same code that runs twenty agents runs thousands."
    picture = "ogre"
    predict = "With four times the agents, does a tick cost four times as much, or sixteen?"
    try_this = "Change the size and read the timing. Zoom in, and click anyone to ask why."
    why = (
        "Each system is a few array operations over everyone at once, and each agent looks only at "
        "its neighbours. The land grows with the crowd, so the cost grows no faster than the count."
    )
    overlays = ("timing",)
    knobs = (
        Pick("agents", "Agents", lambda rules: (500, USUAL_SIZE, 8000)),
        RuleKnob("morale.radius", "How far each counts heads"),
    )

    settings: dict[str, Any] = field(default_factory=lambda: {"agents": USUAL_SIZE})
    wanted: dict[str, int] = field(default_factory=dict)

    def build(self, rules: Rules, seed: int) -> World:
        agents = whole("agents", self.settings["agents"], 1, MAX_AGENTS)
        world = new_world(rules, _land(agents), seed)
        counts = np.diff(np.rint(np.cumsum([0, *SHARES.values()]) * agents)).astype(int)
        self.wanted = dict(zip(SHARES, counts.tolist(), strict=True))
        self.script(world)
        think(world)
        return world

    def script(self, world: World) -> None:
        """Replaces the fallen and the fled once in each cycle of thought."""
        if world.tick % THINK_TICKS:
            return
        agents, names, rng = world.agents, world.tables.kinds.names, world.random.raids
        wanted = np.array([self.wanted.get(name, 0) for name in names])
        missing = wanted - np.bincount(agents.kind[agents.alive], minlength=len(names))
        kinds = np.arange(len(names)).repeat(missing.clip(0))
        if kinds.size:
            home = rng.choice(from_xy(world.arena.homes), len(kinds))
            at: Vectors = home + from_xy(rng.normal(0, SCATTER, (len(kinds), 2)))
            spawn(world, kinds, at, destination=home)

    def findings(self, world: World) -> Findings:
        agents, tally = world.agents, world.tally
        return [
            ("So far", "Agents"),
            ("Alive", f"{agents.living:,}"),
            ("In a fight", f"{(agents.alive & (agents.target >= 0)).sum():,}"),
            ("Fallen", f"{tally[Happening.KILL] + tally[Happening.DEATH]:,}"),
            ("Fled", f"{tally[Happening.RETREAT]:,}"),
        ]


def _land(agents: int) -> Arena:
    area = max(agents * GROUND_EACH, 2 * PARISH**2)
    width, height = round((area * 16 / 9) ** 0.5), round((area * 9 / 16) ** 0.5)
    columns, rows = round(width / PARISH), round(height / PARISH)
    across, down = width / columns, height / rows
    parishes = [(column * across, row * down) for column in range(columns) for row in range(rows)]

    def in_each(x: float, y: float) -> tuple[Point, ...]:
        return tuple((left + x * across, top + y * down) for left, top in parishes)

    third = width / len(ZONES)
    return Arena(
        "Siege",
        width,
        height,
        obstacles=tuple(Obstacle(box(x, y, 80, 60), "house") for x, y in in_each(0.38, 0.38)),
        zones=tuple(
            Zone(name, box(place * third, 0, third, height))
            for place, name in enumerate(reversed(ZONES))
        ),
        lairs=in_each(0.9, 0.15),
        homes=in_each(0.3, 0.3) + in_each(0.6, 0.7),
    )
