"""A siege of any size: a land of hamlets and lairs that grows with the count, and never empties."""

from dataclasses import dataclass

import numpy as np

from game.core.rules import Rules
from game.core.sim.arena import ZONES, Arena, Obstacle, Outline, Point, Zone
from game.core.sim.arrays import Vectors, from_xy
from game.core.sim.clock import THINK_TICKS
from game.core.sim.spawning import spawn
from game.core.sim.step import think
from game.core.sim.world import World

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


def siege(rules: Rules, seed: int, agents: int) -> World:
    world = World(rules, _land(agents), seed)
    counts = np.diff(np.rint(np.cumsum([0, *SHARES.values()]) * agents)).astype(int)
    world.director = Reinforcements(dict(zip(SHARES, counts.tolist(), strict=True)))
    world.director(world)
    think(world)
    return world


@dataclass(frozen=True)
class Reinforcements:
    """Replaces the fallen and the fled once in each cycle of thought."""

    wanted: dict[str, int]

    def __call__(self, world: World) -> None:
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
        obstacles=tuple(Obstacle(_box(x, y, 80, 60), "house") for x, y in in_each(0.38, 0.38)),
        zones=tuple(
            Zone(name, _box(place * third, 0, third, height))
            for place, name in enumerate(reversed(ZONES))
        ),
        lairs=in_each(0.9, 0.15),
        homes=in_each(0.3, 0.3) + in_each(0.6, 0.7),
    )


def _box(x: float, y: float, width: float, height: float) -> Outline:
    return (x, y), (x + width, y), (x + width, y + height), (x, y + height)
