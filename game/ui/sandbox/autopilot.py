"""The bot that plays the sandbox's captain: a shipped one, or a file that is watched."""

import sys
from pathlib import Path

from game.core.sim.bots import BOTS, Pilot
from game.core.sim.commands import Command
from game.core.sim.state.world import World
from game.store.bots import BotChoice, BotError, BotFile, load_bot, name_of, pilot
from game.store.errors import UserError


class Autopilot:
    def __init__(self, bot: BotChoice) -> None:
        self.file = bot if isinstance(bot, BotFile) else None
        self.names = [*BOTS, *([self.file.name] if self.file else [])]
        self._unreadable = False
        self.choose(name_of(bot))

    def choose(self, name: str) -> None:
        self.name, self.trouble = name, ""
        self.forget()

    def forget(self) -> None:
        """The next command comes from a new bot."""
        self._pilot: Pilot | None = None

    def command(self, world: World) -> Command | None:
        """None if the bot failed, and then `trouble` says how."""
        bot = self.file if self.file and self.name == self.file.name else self.name
        try:
            self._pilot = self._pilot or pilot(bot, world.seed)
            command = self._pilot(world)
        except BotError as error:
            print(error, file=sys.stderr)
            self.trouble, self._pilot = str(error), None
            return None
        if not self._unreadable:
            self.trouble = ""
        return command

    def reload(self) -> bool:
        """Takes up the file if it has changed, and then it is the bot that plays."""
        if self.file is None:
            return False
        try:
            file = load_bot(Path(self.file.path))
        except UserError as error:  # the last good one plays on
            self.trouble, self._unreadable = str(error), True
            return False
        if self._unreadable:
            self.trouble, self._unreadable = "", False
        # An editor may empty the file for a moment as it saves.
        if file == self.file or not file.source:
            return False
        self.file = file
        self.choose(file.name)
        return True
