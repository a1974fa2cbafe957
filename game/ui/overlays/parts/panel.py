"""One docked panel: a title and a sheet, kept as a picture between refreshes."""

from collections.abc import Callable

import pygame
from pygame import FRect

from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas, blank
from game.ui.overlays.parts.sheet import SIZE, Sheet

TITLE = 25
MARGIN = 9


class Panel:
    def __init__(self, canvas: Canvas, place: FRect, zoom: float) -> None:
        """`place` is in the canvas's units. `zoom` scales all that the panel holds."""
        self.place = place
        left, top, right, bottom = (
            round(side * canvas.scale) for side in (*place.topleft, *place.bottomright)
        )
        self.pixels = pygame.Rect(left, top, right - left, bottom - top)
        self.picture = pygame.Surface(self.pixels.size, 0, canvas.surface)
        self.painted_frame: int | None = None
        self._zoom = zoom
        self._canvas = blank(1, 1, canvas.scale * zoom)
        self._canvas.surface = self.picture
        self._buttons: list[tuple[FRect, str]] = []

    def paint(self, key: str, title: str, fill: Callable[[Sheet], None]) -> None:
        canvas = self._canvas
        width, height = self.place.width / self._zoom, self.place.height / self._zoom
        self.picture.fill(theme.PANEL)
        pygame.draw.rect(self.picture, theme.INK, self.picture.get_rect(), canvas.px(1))
        sheet = Sheet(canvas, FRect(MARGIN, TITLE, width - 2 * MARGIN, height - TITLE - 4))
        fill(sheet)
        sheet.finish()
        self._buttons = sheet.buttons

        middle = TITLE / 2 + 1
        cap = FRect(MARGIN, middle - 8, 16, 16)
        canvas.box(cap, theme.TEXT, radius=4)
        canvas.text(key, cap.center, SIZE, theme.INK, face="bold", anchor="center")
        at = (cap.right + 6, middle)
        taken = canvas.text(title, at, theme.BODY - 1, theme.GOLD, face="display", anchor="midleft")
        at, room = (width - MARGIN, middle), width - MARGIN - taken.right - 8
        canvas.text(sheet.subtitle, at, SIZE, face="bold", anchor="midright", width=room)

    @property
    def buttons(self) -> dict[str | None, FRect]:
        """Where each tab's button is in the canvas's units, after the title, whose tab is None."""
        title = FRect(MARGIN - 3, 4, self.place.width / self._zoom - 2 * (MARGIN - 3), TITLE - 6)
        return {
            tab: FRect([side * self._zoom for side in rect]).move(self.place.topleft)
            for rect, tab in ((title, None), *self._buttons)
        }
