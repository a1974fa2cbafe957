"""What the app asks of a scene, and the frame that menus share."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

import pygame
from pygame import FRect

from game.ui.graphics import theme
from game.ui.widgets import Ui

if TYPE_CHECKING:
    from game.ui.app import App


class Scene(ABC):
    """One screen. Only the top scene of the app's stack gets input, is updated and is drawn."""

    first_focus: str | None = None
    """The key of the widget that the ring starts on; else it is the first drawn."""
    navigable = True
    """Whether keys and pads steer the focus ring. The mouse works the widgets regardless."""
    aims = False
    """Whether the mouse aims the captain, so that its pointer is a reticle."""

    def __init__(self, app: App) -> None:
        self.app = app

    def enter(self) -> None:  # noqa: B027 - most scenes have nothing to refresh
        """The scene has come to the top, for the first time or again."""

    def handle(self, event: pygame.Event, pressed: int) -> bool:
        """A raw event, with the mouse in pixels. True keeps it from the widgets and hotkeys.

        `pressed` is the code of the button that went down, if any: see `Controls.action`.
        """
        return False

    def update(self, seconds: float) -> None:
        self.app.backdrop.update(seconds)
        self.app.sound.set_music("title")

    @abstractmethod
    def draw(self, ui: Ui) -> None:
        """Draws the whole window, and acts on what the widgets give back."""

    def back(self) -> None:
        """Escape, or B on a pad."""
        self.app.pop()

    def interrupt(self) -> None:  # noqa: B027 - most scenes have nothing to stop
        """The window lost the focus, or a pad was unplugged."""

    def may_close(self) -> bool:
        """Asked of every scene on the stack when the window is closed."""
        return True

    def page(self, ui: Ui, title: str, width: float = 984, height: float = 640) -> FRect:
        """Draws the backdrop and a titled board with a way back. Gives the room left on it."""
        self.app.backdrop.draw(ui)
        board = FRect(0, 0, min(width, ui.area.width - 32), min(height, ui.area.height - 24))
        inside = ui.panel(board.move_to(center=ui.area.center))
        middle = inside.y + 15
        ui.text(
            title, (inside.x, middle), theme.HEADING, theme.GOLD,
            face="display", anchor="midleft", width=inside.width - 130, outline=2,
        )  # fmt: skip
        # Escape and B do the same, so the ring need not stop here.
        way_back = FRect(0, 0, 104, 30).move_to(midright=(inside.right, middle))
        ui.box(way_back, theme.RAISED_LIT if ui.over(way_back) else theme.RAISED, theme.EDGE)
        ui.keycap("B" if self.app.controls.on_pad else "Esc", (way_back.x + 8, middle - 1))
        ui.text("Back", (way_back.right - 14, middle), theme.SMALL, face="bold", anchor="midright")
        if ui.over(way_back) and ui.take("click"):
            self.back()
        return FRect(inside.x, inside.y + 46, inside.width, inside.height - 46)
