"""A bot file as plain data, which can travel with a match, and a pilot for any bot."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from game.core.sim.bots import BOTS, Pilot
from game.store.bots.process import BotProcess
from game.store.text_files import read_text

MAX_BYTES = 1_000_000


@dataclass(frozen=True)
class BotFile:
    name: str
    path: str
    """For messages. The file is not read again."""
    source: str


type BotChoice = str | BotFile
"""A shipped bot's name, or a file."""


def load_bot(path: Path) -> BotFile:
    """Reads the file, and runs none of it. Its name is never that of a shipped bot."""
    name = path.name if path.stem.strip().casefold() in BOTS else path.stem
    return BotFile(name, str(path), read_text(path, MAX_BYTES, may_be_empty=True))


def name_of(bot: BotChoice) -> str:
    return bot if isinstance(bot, str) else bot.name


def pilot(bot: BotChoice, seed: int, *, quiet: bool = False) -> Pilot:
    """What a file prints goes to standard error or, if `quiet`, nowhere. It may raise BotError."""
    if isinstance(bot, str):
        return Pilot(BOTS[bot], seed)
    return Pilot(partial(BotProcess, bot.path, bot.source, quiet), seed)


def check_bot(bot: BotChoice) -> None:
    """Raises BotError if it cannot even be made."""
    pilot(bot, 0, quiet=True)
