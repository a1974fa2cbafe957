"""The chance exhibit: the captain strikes a patient ogre, by dice and by the critical wave."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from game.core.mechanics.chance import Dice
from game.core.rules import Rules
from game.core.sim.arrays import NOBODY
from game.core.sim.commands import Command
from game.core.sim.exhibits.exhibit import Button, Exhibit, Findings, RuleKnob
from game.core.sim.exhibits.scenery import mend
from game.core.sim.exhibits.shield import YARD
from game.core.sim.state.world import World, new_gear, new_world
from game.core.sim.systems.loot import MOST_ON_THE_GROUND, lay_down
from game.core.sim.systems.spawning import spawn

POST, DUMMY = 175 + 170j, 235 + 170j
FIRST_CARD, CARD_SPACING = 85 + 290j, 50
ROLLS, DICE_LISTED = 1000, 5


@dataclass(eq=False)
class Chance(Exhibit):
    title = "Chance"
    idea = "Dice forget, a deck remembers, and a wave runs in streaks."
    picture = "icon_sword"
    predict = "1d20 and 3d6 both average 10½. Which rolls a 10 more often, and by how much?"
    try_this = "Pick each, and roll a thousand. Then draw the loot deck to its end."
    why = (
        "Many rolls of three dice add up to a middling total, and few to an extreme one. Dice "
        "only near their curve over many rolls, while a deck is exact after every pass, so bad "
        "luck with loot cannot last."
    )
    overlays = ("chance",)
    knobs = (
        RuleKnob("kinds.captain.damage", "The captain's dice", ("1d20", "3d6", "4d6-L", "10d2")),
        Button("roll", f"Roll {ROLLS:,}"),
        Button("draw", "Draw a card"),
    )
    holds: ClassVar = {
        "kinds.captain.strength": 0.1,
        "kinds.ogre.role": "none",
        "kinds.ogre.speed": 0.0,
        "kinds.ogre.health": 2000.0,
        "kinds.ogre.fearless": True,
    }

    drawn: int = 0

    def build(self, rules: Rules, seed: int) -> World:
        world = new_world(rules, YARD, seed)
        world.forced_weather = "cloudy"
        spawn(world, rules.roster.captain, POST)
        spawn(world, "ogre", DUMMY)
        return world

    def command(self, world: World) -> Command:
        agents, row = world.agents, world.captain.row
        if row == NOBODY or agents.foe[row] == NOBODY:
            return Command()
        towards = complex(agents.position[agents.foe[row]] - agents.position[row])
        return Command(move=towards * (abs(towards) > abs(DUMMY - POST)), aim=towards, strike=True)

    def script(self, world: World) -> None:
        mend(world)

    def react(self, world: World, cue: str) -> None:
        if cue == "roll":
            world.roll(
                Dice.parse(world.rules.kinds[world.rules.roster.captain].damage),
                ROLLS,
                world.random.blows,
            )
        else:
            at = FIRST_CARD + CARD_SPACING * (self.drawn % MOST_ON_THE_GROUND)
            lay_down(world, new_gear(world.rules, world.loot_deck.draw()), at)
            self.drawn += 1

    def findings(self, world: World) -> Findings:
        rolled = list(world.rolls)[-DICE_LISTED:]
        return [
            ("Chance of a ten", "Rolls", "Seen", "Exact"),
            *(_tens(world, text) for text in rolled),
        ]


def _tens(world: World, text: str) -> tuple[str, ...]:
    seen = Counter(world.rolls[text])
    return (
        text,
        f"{seen.total():,}",
        f"{seen[10] / seen.total():.1%}",
        f"{_chance_of_ten(text):.1%}",
    )


@lru_cache(maxsize=DICE_LISTED)
def _chance_of_ten(text: str) -> float:
    return Dice.parse(text).distribution().get(10, 0)
