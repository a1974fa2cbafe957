"""The shield exhibit: the captain holds up one shield after another until it breaks."""

from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np

from game.core.rules import Rules
from game.core.sim.arrays import NEVER, NOBODY
from game.core.sim.clock import ticks
from game.core.sim.commands import Command
from game.core.sim.events import Happening
from game.core.sim.exhibits.exhibit import Button, Exhibit, Findings, Pick, RuleKnob
from game.core.sim.exhibits.scenery import box, dismiss, mend, trees
from game.core.sim.state.world import World, new_gear, new_world
from game.core.sim.systems.combat.blocking import hits_left
from game.core.sim.systems.combat.shield_moves import can_use, price_of, use_shield
from game.core.sim.systems.spawning import place, spawn
from game.core.sim.terrain.arena import Arena, Obstacle

POST, CORNER = 170 + 210j, 290 + 210j
BREATHER = ticks(1.5)
BOUTS_LISTED = 4
YARD = Arena(
    "Yard",
    420,
    420,
    obstacles=(
        *(Obstacle(box(30, y, 360, 8), "fence") for y in (70, 342)),
        *trees((45, 32), (370, 388)),
    ),
)


def attackers(rules: Rules) -> list[str]:
    """The monsters that will strike a captain, lightest blow first."""
    fighting = [
        name
        for name, kind in rules.kinds.items()
        if kind.side == "monster"
        and name != rules.roster.gate
        and any(action.goal == "foe" for action in rules.roles[kind.role].actions.values())
    ]
    return sorted(fighting, key=lambda name: rules.kinds[name].attack) or ["goblin"]


@dataclass(eq=False)
class Shields(Exhibit):
    title = "Shield"
    idea = "A blow far above a shield's guard wears it many times as fast."
    picture = "shield_kite"
    predict = "Does a shield with twice the durability always last twice as long?"
    try_this = (
        "Try the tower shield and the mirror against a goblin, and then against an ogre. "
        "See how many hits each one's move costs."
    )
    why = (
        "A blow wears 1 until its attack passes the shield's guard by a margin, and 1 more for "
        "each band beyond. So durability decides against light blows, and guard against heavy ones."
    )
    overlays = ("shield",)
    knobs = (
        Pick("shield", "Shield", lambda rules: list(rules.shields), "shield_{}"),
        Pick("attacker", "Attacker", attackers, "{}"),
        Button("move", "Make its move"),
        RuleKnob("combat.shield_band", "Attack for each point of wear"),
    )
    # Attackers that like their odds, and do not dawdle.
    holds: ClassVar = {"kinds.captain.strength": 0.1, "morale.dread.scale": 1} | {
        f"kinds.{kind}.recovery": 0.1 for kind in ("goblin", "wolf", "chief")
    }

    attacker: int = NOBODY
    foretold: int = 0
    blocks_before: int = 0
    spent: int = 0  # on moves, in this bout
    broke_tick: int | None = None
    lasted: dict[str, tuple[int, int]] = field(default_factory=dict)

    def build(self, rules: Rules, seed: int) -> World:
        world = new_world(rules, YARD, seed)
        world.forced_weather = "cloudy"
        self.react(world, "shield")
        return world

    def command(self, world: World) -> Command:
        agents, row = world.agents, world.captain.row
        if row == NOBODY or agents.foe[row] == NOBODY:
            return Command(block=True)
        return Command(
            aim=complex(agents.position[agents.foe[row]] - agents.position[row]), block=True
        )

    def script(self, world: World) -> None:
        mend(world)
        if self.spent and world.loot and world.captain.gear is None:  # thrown, and handed back
            world.captain.gear = world.loot.pop().gear
        if self.broke_tick is not None:
            if world.tick - self.broke_tick >= BREATHER:
                self.react(world, "shield")
        elif not (world.captain.gear or world.thrown or world.carried):
            self.lasted.pop(self._bout, None)
            self.lasted[self._bout] = self.foretold, self._blocked(world)
            self.broke_tick = world.tick
        elif world.agents.row_of(self.attacker) == NOBODY:
            self.broke_tick = world.tick

    def react(self, world: World, cue: str) -> None:
        if cue == "move":
            self._make_move(world)
            return
        rules, settings = world.rules, self.settings
        if settings.get("shield") not in rules.shields:
            settings["shield"] = rules.captain.shield
        if settings.get("attacker") not in (known := attackers(rules)):
            settings["attacker"] = known[len(known) // 2]
        dismiss(world, [self.attacker, *world.carried])
        world.carried, world.thrown, self.spent = {}, None, 0
        world.captain.move_tick = world.captain.move_until = world.captain.dash_until = NEVER
        if world.captain.row == NOBODY:
            spawn(world, rules.roster.captain, POST)
        captain = world.living(rules.roster.captain).nonzero()[0]
        place(world, captain, np.full(len(captain), POST))
        self.attacker = world.next_id
        spawn(world, settings["attacker"], CORNER, nerve=1, destination=POST)
        gear = world.captain.gear = new_gear(world.rules, settings["shield"])
        self.foretold = hits_left(world, gear, list(rules.kinds).index(settings["attacker"]))
        self.blocks_before, self.broke_tick = world.tally[Happening.BLOCK], None

    def _make_move(self, world: World) -> None:
        """The sum is done again with what the price leaves."""
        if (gear := world.captain.gear) and can_use(world):
            price, kind = price_of(world, gear.name), self.settings["attacker"]
            left = hits_left(world, gear.spending(price), list(world.rules.kinds).index(kind))
            self.foretold, self.spent = self._blocked(world) + left, self.spent + price
            use_shield(world)

    def reconsider(self, world: World, old: Rules) -> None:
        self.react(world, "shield")

    def findings(self, world: World) -> Findings:
        lasted = list(self.lasted.items())[-BOUTS_LISTED:]
        return [
            ("Hits", "By the sum", "Blocked"),
            (f"Now: {self._bout.lower()}", str(self.foretold), str(self._blocked(world))),
            *((bout, str(foretold), str(hits)) for bout, (foretold, hits) in reversed(lasted)),
        ]

    @property
    def _bout(self) -> str:
        bout = "{shield} v {attacker}".format(**self.settings).replace("_", " ").capitalize()
        return f"{bout}, {self.spent} spent" if self.spent else bout

    def _blocked(self, world: World) -> int:
        return world.tally[Happening.BLOCK] - self.blocks_before
