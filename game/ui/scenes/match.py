"""A match in play, from the first dawn to its entry on the ladder."""

import math
from dataclasses import dataclass, replace
from pathlib import Path

import pygame

from game.core.sim.bots import BOTS
from game.core.sim.clock import TICK
from game.core.sim.commands import Command
from game.core.sim.match import new_match
from game.store.arenas import DEFAULT_ARENA, load_arena
from game.store.ladder import Outcome, enter, why_unrated
from game.store.rules import load_rules
from game.store.settings import PAD
from game.ui.app import App
from game.ui.graphics import theme
from game.ui.graphics.words import odds
from game.ui.hud.hints import Hints
from game.ui.scene import Scene
from game.ui.scenes.help import HelpScene
from game.ui.scenes.pause import GiveUpScene, PauseScene
from game.ui.scenes.result import ResultScene
from game.ui.scenes.story import Story
from game.ui.stage import Stage
from game.ui.widgets import Ui

_AFTERGLOW = 1.2  # seconds in which to see how it ended


@dataclass(frozen=True)
class Setup:
    """What was chosen. Whatever was not is fresh, or the player's usual."""

    warlord: str | None = None
    arena: str = DEFAULT_ARENA
    seed: int | None = None
    rules: Path | None = None
    player: str | None = None
    overlays: tuple[str, ...] = ()
    bot: str | None = None


class MatchScene(Scene):
    navigable = False
    aims = True

    def __init__(self, app: App, setup: Setup) -> None:
        super().__init__(app)
        self.setup = setup
        rules = load_rules(setup.rules)
        arena = load_arena(setup.arena, rules)
        self.entry = enter(
            rules,
            setup.arena,
            seed=setup.seed,
            warlord=setup.warlord,
            player=setup.player,
            bot=setup.bot,
        )
        match = self.entry.match
        self.world = new_match(rules, arena, match.seed, match.warlord)
        bot = BOTS[setup.bot](match.seed) if setup.bot else None
        self.stage = Stage(app, self.world, setup.overlays, bot)
        self.story = Story(self.world)
        self.prompts = Hints(app)
        self.outcome: Outcome | None = None
        self._since_end = 0.0
        self._told = why_unrated(rules, setup.arena, setup.seed)

    def enter(self) -> None:
        self.stage.clock.paused = False
        self.app.backdrop.hold(self.stage)

    def handle(self, event: pygame.Event, pressed: int) -> bool:
        action = self.app.controls.action(pressed)
        if action == "pause":
            self.interrupt()
        elif action == "help":
            self.interrupt()
            self.app.push(HelpScene(self.app))
        else:
            # In play, a pad's B is a button like any other, and not the way back.
            return self.stage.handle(event, pressed) or pressed == PAD + pygame.CONTROLLER_BUTTON_B
        return True

    def back(self) -> None:
        self.interrupt()

    def interrupt(self) -> None:
        if not self.world.result:
            self.app.push(PauseScene(self))

    def may_close(self) -> bool:
        if self.entry.entered and not self.world.result:
            self.interrupt()
            self.app.push(GiveUpScene(self, closing=True))
            return False
        return True

    def update(self, seconds: float) -> None:
        clock = self.stage.clock
        # The first dawn has many sprites to make, so it shares the frame that paints the ground.
        opening = self.world.tick == 0 and not clock.paused
        for _ in range(max(clock.ticks(seconds), opening)):
            self.tick(self.stage.command())
        self.stage.animate(seconds)
        self.stage.follow_captain(seconds)
        self.app.sound.set_music(None if self.world.result else "match")
        if self.entry.unrated and self.entry.unrated != self._told:
            self._told = self.entry.unrated
            self.app.notify(f"This match is unrated. {self._told}")
        if self.world.result:
            self._since_end += seconds
            if self._since_end > _AFTERGLOW or self.story.gave_up:
                self.app.replace(ResultScene(self))

    def tick(self, command: Command) -> None:
        world = self.world
        if world.result:
            return
        self.story.observe(self.stage.tick(command))
        villagers = world.rules.match.villagers
        if world.blows_struck:
            self.entry.first_blow(villagers=villagers)
        if world.result:
            self.outcome = self.entry.finish(
                world.result, saved=world.count("villager"), villagers=villagers, ticks=world.tick
            )
        elif not self.stage.bot:
            self.prompts.update(world)

    def fast_forward(self, ticks: int) -> None:
        """Plays on without drawing, for so many ticks or until the end."""
        self.stage.clock.paused, end = False, self.world.tick + ticks
        while self.world.tick < end and not self.world.result:
            self.tick(self.stage.command())
            self.stage.animate(TICK)
        self.stage.follow_captain(math.inf)
        self.stage.clock.paused = True

    def give_up(self) -> None:
        self.story.gave_up = True
        self.tick(Command(give_up=True))

    def again(self) -> MatchScene:
        """The same terms, with the overlays as they were left."""
        overlays = self.stage.overlays.active
        setup = replace(self.setup, warlord=self.entry.match.warlord, overlays=overlays)
        return MatchScene(self.app, setup)

    def draw(self, ui: Ui) -> None:
        self.stage.overlays.stakes = None if self.entry.unrated else self.entry.stakes
        self.stage.draw(ui, ui.area)
        field = self.stage.field
        if self.prompts.showing:
            self.prompts.draw(ui, field)
            return
        controls = self.app.controls
        keys = f"{controls.hint('pause')} pause · {controls.hint('help')} help"
        room = field.inflate(-8, -6)
        taken = ui.note(keys, room, "bottomleft", theme.TINY, theme.MUTED)
        room = room.move(taken.width + theme.GAP, 0).clip(room)
        ui.note(self.terms(), room, "bottomright", theme.TINY, theme.MUTED)

    def terms(self) -> str:
        """Whether the match is rated and, if not, why."""
        if self.entry.unrated:
            return f"Unrated. {self.entry.unrated}"
        lord = self.world.rules.warlords[self.world.warlord].name
        return f"Rated against {lord}, odds {odds(self.entry.stakes.expected)}"
