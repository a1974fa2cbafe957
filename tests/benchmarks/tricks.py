"""Cheap ways to play. Each is the veteran bot, cut down to one trick."""

from dataclasses import replace

from game.core.sim.bots import Veteran
from game.core.sim.commands import Command


class HoldBlock(Veteran):
    """Walks up to the raids and never lowers the shield."""

    def __call__(self, view):
        return replace(super().__call__(view), block=True, strike=False, banner=False)


class MashStrike(Veteran):
    """Chases monsters with strike held down, and never blocks."""

    def defend(self, view):
        return None

    def __call__(self, view):
        return replace(super().__call__(view), strike=True, banner=False, dash=False)


class Camper(Veteran):
    """Fights well, but only what comes to its post."""

    def choose_quarry(self, view):
        post = self.post(view)
        near = (each for each in view.monsters if abs(each.position - post) < 220)
        return min((each for each in near if not each.fleeing), key=view.distance, default=None)


class StandAtGate(Camper):
    def post(self, view):
        return complex(*view.arena.start)


class CampLair(Camper):
    def post(self, view):
        return complex(*view.arena.roads[len(view.arena.roads) // 2].points[0])


class OnlyBanner(Veteran):
    """Plants the banner where an announced road ends, and waits at the start."""

    def __call__(self, view):
        if not view.raids:
            return Command()
        end = view.raids[0].points[-1]
        if view.banner and abs(view.banner - end) < 60:
            return Command(move=view.towards(complex(*view.arena.start)))
        return Command(move=view.towards(end), banner=view.distance(end) < 40)


TRICKS = {
    "hold block": HoldBlock,
    "mash strike": MashStrike,
    "stand at the gate": StandAtGate,
    "camp a lair": CampLair,
    "only the banner": OnlyBanner,
}
