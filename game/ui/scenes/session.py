"""One match, from its setup to its entry on the ladder. Its three screens share it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from game.core.sim.commands import Command
from game.core.sim.match import new_match
from game.core.sim.state.world import World
from game.core.sim.view import view_of
from game.store.arenas import DEFAULT_ARENA, load_arena
from game.store.bots import BotChoice, name_of, pilot
from game.store.ladder import Entry, Outcome, enter, why_unrated
from game.store.recordings.match_file import MatchFile
from game.store.rules import load_rules
from game.ui.app import App, Scene
from game.ui.graphics.words import odds
from game.ui.hud.hints import Hints
from game.ui.stage import Stage


@dataclass(frozen=True)
class Setup:
    """What was chosen. Whatever was not is fresh, or the player's usual."""

    warlord: str | None = None
    arena: str = DEFAULT_ARENA
    seed: int | None = None
    rules: Path | None = None
    player: str | None = None
    overlays: tuple[str, ...] = ()
    bot: BotChoice | None = None
    resume: Path | None = None
    """A suspended match, which brings its own terms."""


type MatchFactory = Callable[[App, Setup], Scene]
"""Makes a match's scene. Screens that start a match are handed it, since a match leads to them."""


class MatchSession:
    def __init__(self, app: App, setup: Setup) -> None:
        self.app = app
        self.setup = setup
        self.unrated_by_choice: str | None = None
        if setup.resume:
            self.file, self.world, self.entry = MatchFile.resume(setup.resume)
            match = self.entry.match
            self.setup = Setup(arena=match.arena, player=match.player, bot=setup.bot)
        else:
            self.file, self.world, self.entry = self._begin()
        bot = pilot(setup.bot, self.world.seed) if setup.bot else None
        self.stage = Stage(app, self.world, setup.overlays, bot)
        self.hints = Hints(app)
        self.outcome: Outcome | None = None
        self._keep_up()  # the game may have been killed between the recording and the ladder

    def _begin(self) -> tuple[MatchFile, World, Entry]:
        setup, rules = self.setup, load_rules(self.setup.rules)
        arena = load_arena(setup.arena, rules)
        entry = enter(
            rules,
            setup.arena,
            seed=setup.seed,
            warlord=setup.warlord,
            player=setup.player,
            bot=name_of(setup.bot) if setup.bot else None,
        )
        world = new_match(rules, arena, entry.match.seed, entry.match.warlord)
        self.unrated_by_choice = why_unrated(rules, setup.arena, setup.seed)
        file = MatchFile.begin(world, entry) if self.app.settings_file.on_disk else MatchFile()
        return file, world, entry

    @property
    def at_stake(self) -> bool:
        """Whether leaving is a loss."""
        return self.world.blows_struck or self.entry.entered

    def tick(self, command: Command) -> None:
        if self.world.result:
            return
        self.file.add(command, self.stage.tick(command))
        self._keep_up()
        if not self.stage.bot:
            self.hints.update(view_of(self.world))

    def _keep_up(self) -> None:
        """Brings the ladder up to the world, and tells of any trouble with the recording."""
        world, villagers = self.world, self.world.rules.match.villagers
        if world.blows_struck:
            self.entry.first_blow(villagers=villagers)
        if world.result:
            self.outcome = self.entry.finish(
                world.result, saved=world.villagers, villagers=villagers, ticks=world.tick
            )
            self.file.end()
        if self.file.trouble:
            self.app.notify(self.file.trouble)
            self.file.trouble = ""

    def give_up(self) -> None:
        self.tick(Command(give_up=True))

    def rematch(self) -> Setup:
        """The same terms, with the overlays as they were left."""
        overlays = self.stage.overlays.active
        return replace(self.setup, warlord=self.entry.match.warlord, overlays=overlays)

    def terms(self) -> str:
        """Whether the match is rated and, if not, why."""
        if self.entry.unrated:
            return f"Unrated. {self.entry.unrated}"
        lord = self.world.rules.warlords[self.world.warlord].name
        return f"Rated against {lord}, odds {odds(self.entry.stakes.expected)}"
