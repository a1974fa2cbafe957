"""The retreat exhibit: the same fight, over and over, in each of the three zones."""

from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np

from game.core.rules import Rules
from game.core.sim.clock import THINK_TICKS, ticks
from game.core.sim.exhibits.exhibit import Button, Exhibit, Findings, RuleKnob, Sign
from game.core.sim.exhibits.scenery import box, dismiss, houses, rows_of, trees
from game.core.sim.state.world import World, new_world
from game.core.sim.systems.morale.dread import frighten
from game.core.sim.systems.spawning import huddle, spawn
from game.core.sim.terrain.arena import ZONES, Arena, Obstacle, Zone

WIDTH, LANE = 900, 300
GUARDS, GUARDS_X, GOBLINS_X = 4, 170, 470
ODDS = 1.5  # the goblins' strength over the guards'
MOST_GOBLINS = 30
ROUND = ticks(9)
MIDDLES = {zone: (place + 0.5) * LANE for place, zone in enumerate(ZONES)}
LANES = Arena(
    "Retreat",
    WIDTH,
    3 * LANE,
    obstacles=(
        *(Obstacle(box(0, y - 5, WIDTH, 10), "fence") for y in (LANE, 2 * LANE)),
        *trees((50, 250), (330, 35), (600, 262), (690, 40)),
        *houses((20, 820), (560, 612), (680, 830)),
    ),
    zones=tuple(Zone(zone, box(0, y - LANE / 2, WIDTH, LANE)) for zone, y in MIDDLES.items()),
    lairs=tuple((WIDTH - 55, y) for y in MIDDLES.values()),
)


@dataclass(eq=False)
class Retreat(Exhibit):
    title = "Retreat"
    idea = "Monsters count heads, and run when the odds beat their nerve."
    picture = "icon_flee"
    predict = "The same goblins meet the same guards in three places. Where will they run?"
    try_this = (
        "Make them braver in the forest: drag its curve down, and fight again. "
        "Then frighten them, once before they meet the guards and once as they do."
    )
    why = (
        "The odds give a chance, by the zone's curve, and each goblin runs once that passes its "
        "nerve. Every one that runs worsens the odds for the rest, so a small change in the curve "
        "is the difference between a stand and a rout. Dread makes the odds look worse, but it "
        "soon fades, so a fright counts only in the thick of it."
    )
    overlays = ("morale",)
    knobs = (
        RuleKnob("morale.zones", "Chance of retreat"),
        Button("again", "Fight again"),
        Button("frighten", "Frighten them"),
    )
    holds: ClassVar = {"kinds.goblin.strength": 0.5}  # twice the goblins show a share more finely

    began: int = 0
    guards: list[int] = field(default_factory=list)
    goblins: dict[str, list[int]] = field(default_factory=dict)
    fled: dict[str, list[int]] = field(default_factory=dict)
    last_time: dict[str, int] = field(default_factory=dict)

    def build(self, rules: Rules, seed: int) -> World:
        world = new_world(rules, LANES, seed)
        world.forced_weather = "cloudy"
        self.react(world, "again")
        return world

    def script(self, world: World) -> None:
        if world.tick - self.began >= ROUND:
            self.react(world, "again")
        elif world.tick % THINK_TICKS == 0:
            for zone, ids in self.goblins.items():
                rows = rows_of(world, ids)
                running = world.agents.id[rows[world.agents.fleeing[rows]]].tolist()
                self.fled[zone] = sorted({*self.fled[zone], *running})

    def react(self, world: World, cue: str) -> None:
        if cue == "frighten":  # as much as a shieldfall in their midst
            bands = (world.agents.position[rows_of(world, ids)] for ids in self.goblins.values())
            frighten(world, "shieldfall", [band.mean() for band in bands if band.size])
            return
        if world.tick - self.began >= ROUND / 2:  # long enough to say how it went
            self.last_time = {zone: len(fled) for zone, fled in self.fled.items()}
        for ids in (self.guards, *self.goblins.values()):
            dismiss(world, ids)
        agents, kinds = world.agents, world.rules.kinds
        wanted = ODDS * GUARDS * kinds["guard"].strength / max(kinds["goblin"].strength, 0.01)
        count = min(max(round(wanted), 1), MOST_GOBLINS)
        # Evenly spread nerves and average guards leave the zone as the only difference.
        nerves = (np.arange(count) + 0.5) / count
        self.began, self.guards = world.tick, []
        for zone, y in MIDDLES.items():
            post, camp = complex(GUARDS_X, y), complex(GOBLINS_X, y)
            rows = spawn(world, "guard", huddle(post, GUARDS))
            agents.might[rows] = agents.agility[rows] = agents.traits[rows] = 1
            agents.health[rows] = agents.max_health[rows] = kinds["guard"].health
            self.guards += agents.id[rows].tolist()
            rows = spawn(world, "goblin", huddle(camp, count), nerve=nerves, destination=post)
            self.goblins[zone], self.fled[zone] = agents.id[rows].tolist(), []

    def findings(self, world: World) -> Findings:
        return [
            (f"Fled, of {len(self.goblins[ZONES[0]])} goblins", "Last fight", "This one", "Dread"),
            *(
                (
                    zone.capitalize(),
                    str(self.last_time.get(zone, "–")),
                    str(len(fled)),
                    self._dread(world, zone),
                )
                for zone, fled in self.fled.items()
            ),
        ]

    def _dread(self, world: World, zone: str) -> str:
        dread = world.agents.dread[rows_of(world, self.goblins[zone])]
        return f"{dread.mean():.1f}" if dread.size else "–"

    def signs(self, world: World) -> list[Sign]:
        return [Sign(zone.capitalize(), [complex(70, y - 118)]) for zone, y in MIDDLES.items()]
