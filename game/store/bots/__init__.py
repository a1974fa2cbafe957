"""Bots that people write: reading their files, and running each where it can spoil nothing else."""

from game.store.bots.files import BotChoice, BotFile, check_bot, load_bot, name_of, pilot
from game.store.bots.process import BotError, Overtime

__all__ = [
    "BotChoice",
    "BotError",
    "BotFile",
    "Overtime",
    "check_bot",
    "load_bot",
    "name_of",
    "pilot",
]
