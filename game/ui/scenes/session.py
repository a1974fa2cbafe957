"""One match, from its setup to its entry on the ladder. Its three screens share it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from game.core.sim.commands import Command
from game.core.sim.match import new_match
from game.core.sim.view import view_of
from game.store.arenas import DEFAULT_ARENA, load_arena
from game.store.bots import BotChoice, name_of, pilot
from game.store.ladder import Outcome, enter, why_unrated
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


type MatchFactory = Callable[[App, Setup], Scene]
"""Makes a match's scene. Screens that start a match are handed it, since a match leads to them."""


class MatchSession:
    def __init__(self, app: App, setup: Setup) -> None:
        self.app = app
        self.setup = setup
        rules = load_rules(setup.rules)
        arena = load_arena(setup.arena, rules)
        self.entry = enter(
            rules,
            setup.arena,
            seed=setup.seed,
            warlord=setup.warlord,
            player=setup.player,
            bot=name_of(setup.bot) if setup.bot else None,
        )
        match = self.entry.match
        self.world = new_match(rules, arena, match.seed, match.warlord)
        bot = pilot(setup.bot, match.seed) if setup.bot else None
        self.stage = Stage(app, self.world, setup.overlays, bot)
        self.hints = Hints(app)
        self.outcome: Outcome | None = None
        self.unrated_by_choice = why_unrated(rules, setup.arena, setup.seed)

    def tick(self, command: Command) -> None:
        world = self.world
        if world.result:
            return
        self.stage.tick(command)
        villagers = world.rules.match.villagers
        if world.blows_struck:
            self.entry.first_blow(villagers=villagers)
        if world.result:
            self.outcome = self.entry.finish(
                world.result, saved=world.villagers, villagers=villagers, ticks=world.tick
            )
        if not self.stage.bot:
            self.hints.update(view_of(world))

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
