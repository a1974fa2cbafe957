"""The paths exhibit: a point, a circle and a triangle race through the same walls."""

from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np

from game.core.rules import Rules
from game.core.sim.arrays import NOBODY, as_xy, from_xy
from game.core.sim.clock import TICK, ticks
from game.core.sim.exhibits.exhibit import Button, Exhibit, Findings, RuleKnob, Sign
from game.core.sim.exhibits.scenery import box, houses, trees
from game.core.sim.state.agents import Contacts
from game.core.sim.state.world import World, new_world
from game.core.sim.systems.spawning import place, spawn
from game.core.sim.terrain.arena import Arena, Obstacle

SIZE, WALL_X, WALL_THICKNESS = 760, 360, 36
START, FINISH = 680 + 130j, 80 + 130j
SLIT_Y, ALLEY_Y, GATEWAY_Y = 150, 370, 610
PACE = 150.0
BREATHER, LONGEST_RACE = ticks(2.5), ticks(25)
RUNNERS = {"goat": "Point", "goblin": "Circle", "ram": "Triangle"}


@dataclass
class Runner:
    id: int = NOBODY
    path: tuple[complex, ...] = ()
    seconds: float | None = None


@dataclass(eq=False)
class Paths(Exhibit):
    title = "Paths"
    idea = "The shortest way depends on the shape of who is walking it."
    picture = "ram"
    predict = "A point, a circle and a triangle run at the same pace. Who wins, and by which gap?"
    try_this = "Shrink the circle until it fits the slit. Then draw a wall in the winner's way."
    why = (
        "Each body sees the walls grown by its own shape, and is then only a point. A gap that "
        "the growing closes is no gap. Its path is the shortest chain of corners that see one "
        "another. Click a runner to see its walls."
    )
    overlays = ("paths",)
    knobs = (
        RuleKnob("bodies.small", "Circle's radius"),
        RuleKnob("bodies.ram_width", "Triangle's width"),
        Button("again", "Race again"),
    )
    holds: ClassVar = {
        f"kinds.{kind}.{key}": value
        for kind in RUNNERS
        for key, value in {"role": "runner", "speed": PACE}.items()
    }

    runners: dict[str, Runner] = field(
        default_factory=lambda: {kind: Runner() for kind in ("goblin", "goat", "ram")}
    )
    began: int = 0
    ends: int = 0

    def build(self, rules: Rules, seed: int) -> World:
        world = new_world(rules, _course(rules), seed)
        world.forced_weather = "cloudy"
        self.react(world, "again")
        return world

    def script(self, world: World) -> None:
        if world.tick >= self.ends:
            self.react(world, "again")
        # They pass through one another, so that only the walls decide.
        world.contacts = Contacts()
        run = PACE * (world.tick + 1 - self.began) * TICK
        for runner in self.runners.values():
            row = world.agents.row_of(runner.id)
            if row == NOBODY or not runner.path:
                continue
            # Steering loses a few ticks at some corners, enough to decide a close race. So each
            # runner is held to its path.
            along = np.cumulative_sum(abs(np.diff(runner.path)), include_initial=True)
            world.agents.position[row] = np.interp(run, along, runner.path)
            if run >= along[-1]:
                runner.seconds = float(along[-1]) / PACE
        if all(runner.seconds is not None or not runner.path for runner in self.runners.values()):
            self.ends = min(self.ends, world.tick + BREATHER)

    def react(self, world: World, cue: str) -> None:
        agents = world.agents
        self.began, self.ends = world.tick, world.tick + LONGEST_RACE
        for kind, runner in self.runners.items():
            row = agents.row_of(runner.id)
            rows = spawn(world, kind, START) if row == NOBODY else np.array([row])
            body = int(agents.body[rows[0]])
            ends = world.terrain.nearest_free(np.array([START, FINISH]), body)
            place(world, rows, ends[:1])
            agents.destination[rows] = ends[1]
            path = world.terrain.navigators[body].path(*as_xy(ends))
            corners = () if path is None else tuple(from_xy(path).tolist())
            self.runners[kind] = Runner(int(agents.id[rows[0]]), corners)

    def reconsider(self, world: World, old: Rules) -> None:
        self.react(world, "again")

    def findings(self, world: World) -> Findings:
        rows: Findings = [("Runner", "Path", "Time")]
        for kind, shape in RUNNERS.items():
            runner = self.runners[kind]
            length = f"{abs(np.diff(runner.path)).sum():,.0f} px" if runner.path else "no way"
            time = "–" if runner.seconds is None else f"{runner.seconds:.1f} s"
            rows.append((f"{shape} ({kind})", length, time))
        return rows

    def signs(self, world: World) -> list[Sign]:
        agents = world.agents
        rows = {kind: agents.row_of(runner.id) for kind, runner in self.runners.items()}
        gaps = {"Slit": SLIT_Y, "Alley": ALLEY_Y, "Gateway": GATEWAY_Y}
        return [
            *(Sign("", runner.path) for runner in self.runners.values() if runner.path),
            *(Sign(name, [complex(WALL_X + 90, y + 38)]) for name, y in gaps.items()),
            Sign("Start", [START - 70j]),
            Sign("Finish", [FINISH - 70j]),
            *(
                Sign(RUNNERS[kind], [complex(agents.position[row]) + 30j])
                for kind, row in rows.items()
                if row != NOBODY
            ),
        ]


def _course(rules: Rules) -> Arena:
    """One wall with three gaps, each cut to let one more body through."""
    circle, triangle = 2.2 * rules.bodies.small, rules.bodies.ram_width
    gaps = {
        SLIT_Y: 0.7 * min(circle, triangle),
        ALLEY_Y: (circle + triangle) / 2,
        GATEWAY_Y: max(circle, triangle) + 36,
    }
    edges = [0, *(y + side * gap / 2 for y, gap in gaps.items() for side in (-1, 1)), SIZE]
    walls = (
        Obstacle(box(WALL_X, top, WALL_THICKNESS, bottom - top))
        for top, bottom in zip(edges[::2], edges[1::2], strict=True)
    )
    props = (*houses((170, 250), (600, 600)), *trees((540, 300), (110, 620)))
    return Arena("Race", SIZE, SIZE, obstacles=(*walls, *props))
