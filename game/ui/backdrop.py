"""What is behind the menus."""

from game.ui import theme
from game.ui.canvas import Canvas


class Backdrop:
    def update(self, seconds: float) -> None:
        pass

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(theme.INK)
