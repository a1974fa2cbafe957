"""Asks before the walls, agents and shields that were placed by hand are lost."""

from collections.abc import Callable

import pygame
from pygame import FRect

from game.ui.app import App, Scene
from game.ui.graphics import theme
from game.ui.graphics.canvas import columns
from game.ui.widgets import Ui


class DiscardScene(Scene):
    def __init__(self, app: App, go_on: Callable[[], None]) -> None:
        super().__init__(app)
        self.go_on = go_on
        self._behind = app.surface.copy()

    def draw(self, ui: Ui) -> None:
        ui.surface.blit(pygame.transform.scale(self._behind, ui.surface.size))
        ui.veil()
        body = ui.panel(FRect(0, 0, 500, 190).move_to(center=ui.area.center))
        ui.text("Discard your edits?", body.topleft, theme.LARGE + 4, theme.GOLD, face="display")
        words = "Your changes to the walls, agents and shields on this field will be lost."
        ui.paragraph(words, body.move(0, 44))
        stay, go = columns(FRect(body.x, body.bottom - 40, body.width, 40), 2)
        if ui.button(stay, "Keep editing", primary=True):
            self.back()
        elif ui.button(go, "Discard edits"):
            self.app.pop()
            self.go_on()
