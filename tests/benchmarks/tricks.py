"""The shipped bots: cut down to one trick, bent on one thing, or with other skills."""

from dataclasses import replace

from game.core.sim.bots import BOTS, Veteran
from game.core.sim.commands import Command
from game.store.rules import load_rules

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


class CampWithCompany(Camper):
    """Holds the end of the middle road, with the banner at its feet."""

    def post(self, view):
        return complex(*view.arena.roads[len(view.arena.roads) // 2].points[-1])

    def banner_place(self, view, quarry):
        return None if view.banner else self.post(view)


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


def hoarder(move):
    """Leaves any fight for a shield that can pay for that move."""

    def pays(shield):
        return shield and shield.move == move and shield.durability > shield.price

    class Hoarder(Veteran):
        def fight(self, view, quarry):
            if pays(view.shield):
                return replace(super().fight(view, quarry), take=False)
            if near := min(filter(pays, view.dropped_shields), key=view.distance, default=None):
                return Command(move=view.towards(near), take=view.shield_in_reach == near)
            return super().fight(view, quarry)

    return Hoarder


def devotee(*favourites):
    """Keeps one of those cards, or of those families, whenever it is offered."""

    class Devotee(Veteran):
        def choose_card(self, view):
            cards = view.rules.council.cards
            offer = tuple(x for x in view.offer if x in favourites or cards[x].family in favourites)
            narrowed = replace(view, offer=offer or view.offer)
            return view.offer.index(narrowed.offer[super().choose_card(narrowed)])

    return Devotee


def skilled(bot, **skills):
    """One that lacks a skill knows it, and plays accordingly."""
    return type(bot.__name__, (bot,), {"skill": replace(bot.skill, **skills)})


def bot_named(name):
    """A shipped bot, a trick, or such as "veteran without banner, moves"."""
    if name in (known := BOTS | TRICKS | ABUSES | CHOOSERS):
        return known[name]
    bot, way, skills = name.split(" ", 2)
    return skilled(BOTS[bot], **dict.fromkeys(skills.split(", "), way == "with"))


class NoCards(Veteran):
    def choose_card(self, view):
        return None


class AnyCard(Veteran):
    def choose_card(self, view):
        return int(self.rng.integers(len(view.offer)))


CHOOSERS = {"no cards": NoCards, "any card": AnyCard}
ABUSES = {
    "hoard kites": hoarder("charge"),
    "hoard pot lids": hoarder("clang"),
    "call the rain": devotee("rain_dance", "copper_finial", "hobnails"),
    "call the sun": devotee("sun_wheel"),
} | {f"favour {family} cards": devotee(family) for family in load_rules().council.boons}
TRICKS = {
    "hold block": HoldBlock,
    "mash strike": MashStrike,
    "stand at the gate": StandAtGate,
    "camp a lair": CampLair,
    "camp with the company": CampWithCompany,
    "only the banner": OnlyBanner,
    "only shield moves": OnlyMoves,
}
