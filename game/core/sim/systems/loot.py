"""Shields on the ground: the day's first kill or rout drops one from the loot deck."""

from game.core.sim.events import Happening
from game.core.sim.state.records import Gear, Loot
from game.core.sim.state.world import World, new_gear

MOST_ON_THE_GROUND = 6


def drop_loot(world: World, at: complex) -> None:
    if world.loot_due:
        world.loot_due = False
        lay_down(world, new_gear(world.rules, world.loot_deck.draw()), at)


def lay_down(world: World, gear: Gear, at: complex) -> None:
    world.loot = [*world.loot, Loot(gear, at)][-MOST_ON_THE_GROUND:]
    world.report_at(Happening.LOOT, at)
