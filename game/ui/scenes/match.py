"""The screen of a match in play."""

import math

import pygame

from game.core.sim.clock import TICK
from game.core.sim.view import view_of
from game.store.settings import PAD
from game.ui.app import App, Scene
from game.ui.council.scene import CouncilScene
from game.ui.graphics import theme
from game.ui.help import HelpScene
from game.ui.hud.signature import draw_opening
from game.ui.scenes.pause import GiveUpScene, PauseScene
from game.ui.scenes.result import ResultScene
from game.ui.scenes.session import MatchSession, Setup
from game.ui.widgets import Ui

_RESULT_DELAY = 1.2  # seconds in which to see how it ended


class MatchScene(Scene):
    navigable = False
    aims = True

    def __init__(self, app: App, setup: Setup) -> None:
        super().__init__(app)
        self.session = MatchSession(app, setup)
        self.stage, self.world = self.session.stage, self.session.world
        self._since_end = 0.0
        self._reported_unrated = self.session.unrated_by_choice

    def enter(self) -> None:
        self.stage.clock.paused = False
        self.stage.drop_banner_aim()
        self.app.backdrop.hold(self.stage)

    def handle(self, event: pygame.Event, pressed: int) -> bool:
        action = self.app.controls.action(pressed)
        if action == "pause":
            self.interrupt()
        elif action == "help":
            self.interrupt()
            self.app.push(HelpScene(self.app))
        elif self.stage.calls_council(event, pressed):
            self.app.push(CouncilScene(self.app, self.stage, may_choose=not self.stage.bot))
        else:
            # In play, a pad's B is a button like any other, and not the way back.
            return self.stage.handle(event, pressed) or pressed == PAD + pygame.CONTROLLER_BUTTON_B
        return True

    def back(self) -> None:
        self.interrupt()

    def interrupt(self) -> None:
        self.stage.drop_banner_aim()
        if not self.world.result:
            self.app.push(PauseScene(self.session))

    def may_close(self) -> bool:
        file = self.session.file
        if self.session.entry.entered and not (self.world.result or file.can_be_resumed):
            self.interrupt()
            self.app.push(GiveUpScene(self.session, closing=True))
            return False
        file.suspend()
        return True

    def update(self, seconds: float) -> None:
        clock = self.stage.clock
        # The first dawn has many sprites to make, so it shares the frame that paints the ground.
        opening = self.world.tick == 0 and not clock.paused
        for _ in range(max(clock.ticks(seconds), opening)):
            self.session.tick(self.stage.command())
        self.stage.animate(seconds)
        self.stage.follow_captain(seconds)
        self.app.sound.set_music(None if self.world.result else "match")
        if self.session.entry.unrated and self.session.entry.unrated != self._reported_unrated:
            self._reported_unrated = self.session.entry.unrated
            self.app.notify(f"This match is unrated. {self._reported_unrated}")
        if self.world.result:
            self._since_end += seconds
            if self._since_end > _RESULT_DELAY or self.world.cause == "gave up":
                self.app.replace(ResultScene(self.session, MatchScene))

    def fast_forward(self, ticks: int) -> None:
        """Plays on without drawing, for so many ticks or until the end."""
        self.stage.clock.paused, end = False, self.world.tick + ticks
        while self.world.tick < end and not self.world.result:
            self.session.tick(self.stage.command())
            self.stage.animate(TICK)
        self.stage.follow_captain(math.inf)
        self.stage.clock.paused = True

    def draw(self, ui: Ui) -> None:
        self.stage.overlays.stakes = (
            None if self.session.entry.unrated else self.session.entry.stakes
        )
        self.stage.draw(ui, ui.area)
        field = self.stage.field
        if self.world.day == 1:
            draw_opening(ui, field, view_of(self.world), paused=self.stage.clock.paused)
        if self.session.hints.showing:
            self.session.hints.draw(ui, field)
            return
        controls = self.app.controls
        keys = f"{controls.hint('pause')} pause · {controls.hint('help')} help"
        room = field.inflate(-8, -6)
        taken = ui.note(keys, room, "bottomleft", theme.TINY, theme.MUTED)
        room = room.move(taken.width + theme.GAP, 0).clip(room)
        ui.note(self.session.terms(), room, "bottomright", theme.TINY, theme.MUTED)
