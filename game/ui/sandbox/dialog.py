"""Boxes that stand over the sandbox to ask something."""

from collections.abc import Callable
from pathlib import Path

import pygame
from pygame import FRect

from game.store.errors import UserError
from game.ui.app import App, Scene
from game.ui.graphics import theme
from game.ui.graphics.canvas import columns
from game.ui.widgets import Ui


class Dialog(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._behind = app.surface.copy()

    def board(self, ui: Ui, title: str, width: float, height: float) -> tuple[FRect, FRect]:
        """Draws a titled board over the last frame. Gives its inside, and its row for buttons."""
        ui.surface.blit(pygame.transform.scale(self._behind, ui.surface.size))
        ui.veil()
        body = ui.panel(FRect(0, 0, width, height).move_to(center=ui.area.center))
        ui.text(title, body.topleft, theme.LARGE + 4, theme.GOLD, face="display")
        return body, FRect(body.x, body.bottom - theme.ROW, body.width, theme.ROW)


class DiscardScene(Dialog):
    def __init__(self, app: App, go_on: Callable[[], None]) -> None:
        super().__init__(app)
        self.go_on = go_on

    def draw(self, ui: Ui) -> None:
        body, buttons = self.board(ui, "Discard your edits?", 500, 190)
        words = "Your changes to the walls, agents and shields on this field will be lost."
        ui.paragraph(words, body.move(0, 44))
        stay, go = columns(buttons, 2)
        if ui.button(stay, "Keep editing", primary=True):
            self.back()
        elif ui.button(go, "Discard edits"):
            self.app.pop()
            self.go_on()


class FileDialog(Dialog):
    """Asks for a file. A bare name is one in `folder`."""

    first_focus = "Save"

    def __init__(self, app: App, folder: Path, suffix: str) -> None:
        super().__init__(app)
        self.folder, self.suffix = folder, suffix
        self.name = self.trouble = ""
        self.asking = ""
        """The button that must be pressed again, because it would lose something."""

    def path_of(self, name: str) -> Path:
        name = name.strip().strip('"')
        name += "" if name.lower().endswith(self.suffix) else self.suffix
        return self.folder / Path(name).expanduser()

    def rename(self, name: str) -> None:
        if name != self.name:
            self.name, self.trouble, self.asking = name, "", ""

    def name_field(self, ui: Ui, row: FRect) -> bool:
        """True if Enter was pressed in it."""
        name, entered = ui.text_field(row, "file", self.name, hint="A name, or a path", limit=400)
        self.rename(name)
        return entered

    def draw_status(self, ui: Ui, area: FRect) -> None:
        where = f"In {self.folder}" if Path(self.name).name == self.name else ""
        colour = theme.BAD if self.trouble else theme.FAINT
        with ui.clip(area):
            ui.paragraph(self.trouble or where, area, theme.SMALL, colour)

    def save_button(self, ui: Ui, rect: FRect) -> bool:
        label = "Replace it" if self.asking == "Save" else "Save"
        return ui.button(rect, label, key="Save", primary=True)

    def attempt(self, act: Callable[[Path], None]) -> None:
        try:
            if not self.name.strip():
                raise UserError("Type a name for the file.")
            act(self.path_of(self.name))
        except (OSError, ValueError, RuntimeError) as error:  # also an impossible name
            self.trouble = str(error)

    def confirmed(self, button: str, warning: str) -> bool:
        """Warns the first time, and is true the second."""
        asked, self.asking, self.trouble = self.asking == button, button, warning
        return asked
