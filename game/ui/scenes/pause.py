"""A paused match, with the field left open to inspect, and the warning before giving up."""

import pygame
from pygame import FRect

from game.ui.app import Scene
from game.ui.council.scene import CouncilScene
from game.ui.graphics import theme
from game.ui.graphics.canvas import columns, stack
from game.ui.help import HelpScene
from game.ui.overlays import KEYS, NAMES
from game.ui.scenes.session import MatchSession
from game.ui.scenes.settings import SettingsScene
from game.ui.widgets import Ui

_BUTTONS_HEIGHT, _CHIPS_HEIGHT = 52, 36


class OverMatch(Scene):
    """A scene over a match, which it holds still."""

    def __init__(self, match: MatchSession) -> None:
        super().__init__(match.app)
        self.match = match
        self.stage = match.stage
        self.stage.clock.paused = True

    def update(self, seconds: float) -> None:
        self.stage.animate(seconds)


class PauseScene(OverMatch):
    def __init__(self, match: MatchSession) -> None:
        super().__init__(match)
        self.chips = False
        """Whether the row of overlays is open."""

    def enter(self) -> None:
        if not self.stage.clock.paused:  # keeping a card resumes play
            self.back()

    def _show_cards(self) -> None:
        self.app.push(CouncilScene(self.app, self.stage, may_choose=not self.stage.bot))

    def handle(self, event: pygame.Event, pressed: int) -> bool:
        action = self.app.controls.action(pressed)
        if action == "pause":
            self.back()
        elif action == "help":
            self.app.push(HelpScene(self.app))
        elif self.stage.calls_council(event, pressed):
            self._show_cards()
        else:
            return self.stage.handle(event, pressed)
        return True

    def draw(self, ui: Ui) -> None:
        overlays = self.stage.overlays
        height = _BUTTONS_HEIGHT + _CHIPS_HEIGHT * self.chips
        bar = ui.area.move_to(height=height).move_to(bottom=ui.area.bottom)
        # The bare bar lies over the field's edge, so that nothing jumps. More would hide things.
        make_room = overlays.active or self.chips
        self.stage.draw(ui, ui.area.move_to(height=bar.top) if make_room else ui.area)
        if ui.over(self.stage.field) and not ui.over(bar) and ui.take("click"):
            self.stage.inspect()
        ui.box(bar.inflate(8, 8).move_to(top=bar.top), theme.PANEL, theme.GOLD, 3, 2)
        self._draw_buttons(ui, FRect(12, bar.bottom - 44, bar.width - 24, 38))
        if self.chips:
            chips = columns(FRect(12, bar.y + 9, bar.width - 24, 28), len(NAMES), 5)
            for name, chip in zip(NAMES, chips, strict=True):
                label = f"{KEYS.get(name, '')} {name.capitalize()}"
                if ui.button(chip, label, primary=name in overlays.active):
                    overlays.toggle(name)
        overlays.join_ring(ui)

    def _draw_buttons(self, ui: Ui, row: FRect) -> None:
        app, match = self.app, self.match
        ui.text("Paused", row.midleft, 28, theme.GOLD, face="display", anchor="midleft")
        buttons = FRect(row.right - 580, row.y, 580, row.height)
        room = buttons.x - row.x - 110
        advice = "Click any agent to see why it does what it does."
        if app.controls.pointer is None:
            advice = f"Press {app.controls.hint('inspect')} to see what an agent is thinking."
        ui.text(advice, (row.x + 102, row.y), theme.SMALL, width=room)
        ui.text(match.terms(), (row.x + 102, row.y + 20), theme.TINY, theme.MUTED, width=room)
        resume, cards, chips, guide, settings, leave = columns(buttons, 6, 6)
        if ui.button(resume, "Resume", primary=True):
            self.back()
        if ui.button(cards, "Cards"):
            self._show_cards()
        self.chips ^= ui.button(chips, "Overlays")
        if ui.button(guide, "Help"):
            app.push(HelpScene(app))
        if ui.button(settings, "Settings"):
            app.push(SettingsScene(app))
        if not match.at_stake:
            if ui.button(leave, "Leave"):
                match.file.end()
                app.pop()
                app.pop()
        elif ui.button(leave, "Give up"):
            app.push(GiveUpScene(match, closing=False))


class GiveUpScene(OverMatch):
    """Stands over the pause."""

    def __init__(self, match: MatchSession, *, closing: bool) -> None:
        super().__init__(match)
        self.closing = closing

    def may_close(self) -> bool:
        # The warning is on the screen, so closing the window again is an answer to it.
        if self.closing:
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
