"""Cheap ways to play. Each is the veteran bot, cut down to one trick."""

from dataclasses import replace

from game.core.sim.arrays import NOBODY
from game.core.sim.bots import VETERAN, Captaincy
from game.core.sim.commands import Command


class Trick(Captaincy):
    def __init__(self, seed):
        super().__init__(VETERAN, seed)


class HoldBlock(Trick):
    """Walks up to the raids and never lowers the shield."""

    def decide(self, world, here):
        return replace(super().decide(world, here), block=True, strike=False, banner=False)


class MashStrike(Trick):
    """Chases monsters with strike held down, and never blocks."""

    def defend(self, world, here, monsters):
        return None

    def decide(self, world, here):
        return replace(super().decide(world, here), strike=True, banner=False, dash=False)


class Camper(Trick):
    """Fights well, but only what comes to its post."""

    def choose_quarry(self, world, here, monsters):
        near = abs(world.agents.position[monsters] - self.post(world)) < 220
        return super().choose_quarry(world, here, monsters[near]) if near.any() else NOBODY


class StandAtGate(Camper):
    def post(self, world):
        return complex(*world.arena.start)


class CampLair(Camper):
    def post(self, world):
        return complex(world.terrain.roads[len(world.arena.roads) // 2, 2])


class OnlyBanner(Trick):
    """Plants the banner where an announced road ends, and waits at the start."""

    def decide(self, world, here):
        if world.plan is None:
            return Command()
        end = complex(world.terrain.roads[min(world.plan.roads), -1])
        if world.banner and abs(world.banner.at - end) < 60:
            return Command(move=self.towards(world, here, complex(*world.arena.start)))
        return Command(move=self.towards(world, here, end), banner=abs(end - here) < 40)


TRICKS = {
    "hold block": HoldBlock,
    "mash strike": MashStrike,
    "stand at the gate": StandAtGate,
    "camp a lair": CampLair,
    "only the banner": OnlyBanner,
}
