"""The patrol exhibit: guards spread over a village with nobody giving orders."""

from dataclasses import dataclass

import numpy as np

from game.core.rules import Rules
from game.core.sim.arrays import Floats, from_xy
from game.core.sim.exhibits.exhibit import Button, Exhibit, Findings, RuleKnob
from game.core.sim.exhibits.scenery import box, houses, trees
from game.core.sim.explain.muster import muster
from game.core.sim.state.world import World, new_world
from game.core.sim.systems.banner import company_worth, plant_banner
from game.core.sim.systems.spawning import huddle, spawn
from game.core.sim.terrain.arena import Arena, Obstacle, Zone

GUARDS, VILLAGERS, RAIDERS = 6, 12, 6
MUSTER, OUTPOST, LAIR = 330 + 450j, 760 + 720j, 840 + 110j
NEAR = 150
VILLAGE = Arena(
    "Patrol",
    900,
    880,
    obstacles=(
        Obstacle(box(0, 0, 90, 880), "castle"),
        Obstacle(box(600, 300, 16, 300)),
        *houses((200, 130), (400, 150), (180, 690), (400, 680)),
        *trees((720, 60), (850, 260), (740, 330), (850, 560)),
    ),
    zones=(Zone("village", box(0, 0, 600, 880)), Zone("forest", box(680, 0, 220, 400))),
    lairs=((LAIR.real, LAIR.imag),),
    homes=((240, 240), (450, 260), (230, 630), (440, 620)),
    gate=(100, 440),
)


@dataclass(eq=False)
class Patrol(Exhibit):
    title = "Patrol"
    idea = "Guards choose where to stand by weighing what pulls on them."
    picture = "guard"
    predict = "Six guards start on one spot, and nobody gives orders. What makes them spread out?"
    try_this = "Plant the banner, and see who comes. Then drag the pull of other guards above zero."
    why = (
        "Each guard scores a few spots: a weighted sum of the influence there. Other guards count "
        "against a spot, so they spread. Turn that weight round and they huddle. The banner is "
        "one more term in the sum, not an order."
    )
    overlays = ("influence",)
    knobs = (
        Button("banner", "Plant the banner"),
        Button("raid", "Send goblins"),
        RuleKnob("landscapes.guard.pulls.guards", "Pull of other guards"),
        RuleKnob("landscapes.guard.pulls.villagers", "Pull of villagers"),
        RuleKnob("landscapes.guard.pulls.banner", "Pull of the banner"),
    )

    foreseen: int | None = None
    """How many guards the landscape said would come, when the button was last pressed."""

    def build(self, rules: Rules, seed: int) -> World:
        world = new_world(rules, VILLAGE, seed)
        world.forced_weather = "cloudy"
        spawn(world, "guard", huddle(MUSTER, GUARDS))
        spawn(world, "villager", np.resize(from_xy(VILLAGE.homes), VILLAGERS))
        return world

    def react(self, world: World, cue: str) -> None:
        if cue == "banner":
            self.foreseen = len(muster(world, OUTPOST).coming)
            plant_banner(world, OUTPOST)
        else:
            spawn(world, "goblin", huddle(LAIR, RAIDERS), destination=MUSTER)

    def findings(self, world: World) -> Findings:
        position = world.agents.position
        guards, villagers = (position[world.living(kind)] for kind in ("guard", "villager"))
        # A few are enough to measure, however many have been spawned.
        guards, villagers = guards[:200], villagers[:200]
        gaps: Floats = abs(guards[:, None] - guards)[np.triu_indices(len(guards), 1)]
        watched = (abs(villagers[:, None] - guards) < NEAR).any(axis=1)
        rows: Findings = [
            ("Just now", ""),
            ("Guards stand apart by", f"{gaps.mean():.0f} px" if gaps.size else "–"),
            ("Villagers with a guard near", f"{watched.sum()} of {len(villagers)}"),
        ]
        if world.banner:
            count = int(np.count_nonzero(world.agents.in_company & world.agents.alive))
            rows += [
                ("Guards at the banner", f"{count} of {world.count('guard')}"),
                ("As a company, worth", f"{count * company_worth(world):.3g} fighters"),
            ]
        if world.banner and self.foreseen is not None:
            rows.append(("Foreseen to come", str(self.foreseen)))
        return rows
