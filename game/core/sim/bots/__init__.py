"""Bots play the captain from the view alone, and no sooner than a person could react to it."""

from game.core.sim.bots.pilot import Bot, BotMaker, Pilot
from game.core.sim.bots.shipped import Expert, Idle, Novice, Veteran

__all__ = ["BOTS", "Bot", "BotMaker", "Expert", "Idle", "Novice", "Pilot", "Veteran"]

BOTS: dict[str, BotMaker] = {"idle": Idle, "novice": Novice, "veteran": Veteran, "expert": Expert}
