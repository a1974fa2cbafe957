"""The shipped bots, cut down to one trick, or with one skill given or taken away."""

from dataclasses import replace

from game.core.sim.bots import BOTS, Veteran

NO_LEVERS = {"banner_at": None, "use_shield": False}


class HoldBlock(Veteran):
    """Walks up to the raids and never lowers the shield."""

    def __call__(self, view):
        return replace(super().__call__(view), block=True, strike=False, **NO_LEVERS)


class MashStrike(Veteran):
    """Chases monsters with strike held down, and never blocks."""

    def defend(self, view):
        return None

    def __call__(self, view):
        return replace(super().__call__(view), strike=True, dash=False, **NO_LEVERS)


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
    """Sends the company after the worst warband, and waits at the start."""

    def choose_quarry(self, view):
        return None

    def post(self, view):
        return complex(*view.arena.start)


class OnlyMoves(Veteran):
    """Walks up to the raids and uses the shield's move, but never the sword or the banner."""

    def __call__(self, view):
        return replace(super().__call__(view), strike=False, banner_at=None)


def skilled(bot, skill, has):
    """One that lacks a skill knows it, and plays accordingly."""
    return type(bot.__name__, (bot,), {"skill": replace(bot.skill, **{skill: has})})


class NoCards(Veteran):
    def choose_card(self, view):
        return None


class AnyCard(Veteran):
    def choose_card(self, view):
        return int(self.rng.integers(len(view.offer)))


VARIANTS = {
    f"{name} {way} {skill}": skilled(BOTS[name], skill, way == "with")
    for name in ("novice", "veteran", "expert")
    for way in ("with", "without")
    for skill in ("banner", "moves", "blocks", "weather", "answers")
} | {"no cards": NoCards, "any card": AnyCard}
TRICKS = {
    "hold block": HoldBlock,
    "mash strike": MashStrike,
    "stand at the gate": StandAtGate,
    "camp a lair": CampLair,
    "only the banner": OnlyBanner,
    "only shield moves": OnlyMoves,
}
