"""A paused match, with the field left open to inspect, and the warning before giving up."""

from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from game.ui import theme
from game.ui.canvas import columns, stack
from game.ui.overlays import NAMES
from game.ui.scene import Scene
from game.ui.scenes.help import HelpScene
from game.ui.scenes.settings import SettingsScene
from game.ui.widgets import Ui

if TYPE_CHECKING:
    from game.ui.scenes.match import MatchScene

_BAR_HEIGHT = 96


class Interlude(Scene):
    """A scene that holds a match still."""

    def __init__(self, match: "MatchScene") -> None:
        super().__init__(match.app)
        self.match = match
        self.stage = match.stage
        self.stage.clock.paused = True

    def update(self, seconds: float) -> None:
        self.stage.animate(seconds)


class PauseScene(Interlude):
    def handle(self, event: pygame.Event, pressed: int) -> bool:
        action = self.app.controls.action(pressed)
        if action == "pause":
            self.back()
        elif action == "help":
            self.app.push(HelpScene(self.app))
        else:
            return self.stage.handle(event, pressed)
        return True

    def draw(self, ui: Ui) -> None:
        bar = FRect(0, ui.area.bottom - _BAR_HEIGHT, ui.area.width, _BAR_HEIGHT)
        self.stage.draw(ui, FRect(0, 0, bar.width, bar.top))
        if ui.over(self.stage.field) and ui.take("click"):
            self.stage.inspect()
        ui.surface.fill(theme.PANEL, ui.pixels(bar.inflate(2, 0).move_to(height=bar.height + 2)))
        ui.box(bar.move_to(height=2), theme.EDGE, radius=0)
        inside = bar.inflate(-24, -20).move(0, 1)
        self._draw_buttons(ui, inside.move_to(height=theme.ROW))
        chips = columns(FRect(inside.x, inside.bottom - 28, inside.width, 28), len(NAMES), 5)
        for number, (name, chip) in enumerate(zip(NAMES, chips, strict=True), start=1):
            label = f"{number % 10} {name.capitalize()}"
            if ui.button(chip, label, primary=name in self.stage.overlays.active):
                self.stage.overlays.toggle(name)

    def _draw_buttons(self, ui: Ui, row: FRect) -> None:
        app, match = self.app, self.match
        ui.text("Paused", row.midleft, 30, theme.GOLD, face="display", anchor="midleft")
        room = row.width - 640
        advice = "Click any agent to see why it does what it does."
        if app.controls.pointer is None:
            advice = f"Press {app.controls.hint('inspect')} to see why an agent does what it does."
        ui.text(advice, (row.x + 112, row.y), theme.SMALL, width=room)
        ui.text(match.terms(), (row.x + 112, row.y + 21), theme.TINY, theme.MUTED, width=room)
        resume, guide, settings, leave = columns(FRect(row.right - 520, row.y, 520, row.height), 4)
        if ui.button(resume, "Resume", primary=True):
            self.back()
        if ui.button(guide, "Help"):
            app.push(HelpScene(app))
        if ui.button(settings, "Settings"):
            app.push(SettingsScene(app))
        if not match.world.blows_struck:
            if ui.button(leave, "Leave"):
                app.pop()
                app.pop()
        elif ui.button(leave, "Give up"):
            app.push(GiveUpScene(match, closing=False))


class GiveUpScene(Interlude):
    """Stands over the pause."""

    def __init__(self, match: "MatchScene", *, closing: bool) -> None:
        super().__init__(match)
        self.closing = closing

    def may_close(self) -> bool:
        # The warning is on the screen, so closing the window now is an answer to it.
        self.match.give_up()
        return True

    def draw(self, ui: Ui) -> None:
        self.stage.draw(ui, ui.area)
        ui.veil()
        inside = ui.panel(FRect(0, 0, 500, 208).move_to(center=ui.area.center))
        rows, entry = stack(inside, 44), self.match.entry
        title = "Give up and quit?" if self.closing else "Give up?"
        ui.text(
            title, next(rows).center, theme.HEADING, theme.GOLD, face="display", anchor="center"
        )
        cost = f"Your rating would fall by {-entry.stakes.change(0):.1f}."
        if entry.unrated:
            cost = "It is unrated, so your rating is safe."
        words = f"Blows have been struck, so this match counts as a loss.\n{cost}"
        ui.paragraph(words, next(rows), centred=True)
        stay, go = columns(FRect(inside.x, inside.bottom - 44, inside.width, 44), 2)
        if ui.button(stay, "Fight on", primary=True):
            self.back()
        if not ui.button(go, "Take the loss"):
            return
        if self.closing:
            self.app.close()
        else:
            self.match.give_up()
            self.app.pop()
            self.app.pop()
