"""The way in from the title screen: an open match to edit, or one of the exhibits."""

from pygame import FRect

from game.core.sim.exhibits import EXHIBITS
from game.ui.app import Scene
from game.ui.graphics import theme
from game.ui.graphics.canvas import columns, stack
from game.ui.sandbox.scene import SandboxScene
from game.ui.widgets import Ui

_ACROSS = 3
_OPEN = "A whole match to bend: spawn, build, change any rule, rewind, and see why."


class ExhibitsScene(Scene):
    paused = False
    """Whether what is opened waits, so that a class can predict first."""

    def draw(self, ui: Ui) -> None:
        body = self.page(ui, "Sandbox", height=552)
        if _tile(ui, body.move_to(height=88), "banner", "Open sandbox", _OPEN, theme.GOLD):
            self.app.push(SandboxScene(self.app, paused=self.paused))
        heading = FRect(body.x, body.y + 98, body.width, 26)
        taken = ui.text(
            "Exhibits", heading.midleft, 20, theme.GOLD, face="display", anchor="midleft"
        )
        aside = "One idea each, in about a minute: predict, try, see why."
        at = (taken.right + 12, heading.centery + 1)
        ui.text(aside, at, theme.SMALL, theme.MUTED, anchor="midleft")
        switch = heading.move_to(x=heading.right - 190, width=190)
        self.paused = ui.toggle(switch, "Open paused", self.paused)

        grid = FRect(body.x, heading.bottom + 6, body.width, body.bottom - heading.bottom - 6)
        down = -(-len(EXHIBITS) // _ACROSS)
        rows = stack(grid, (grid.height + theme.GAP) / down - theme.GAP)
        cells = [cell for _ in range(down) for cell in columns(next(rows), _ACROSS)]
        for (name, exhibit), cell in zip(EXHIBITS.items(), cells, strict=False):
            if _tile(ui, cell, exhibit.picture, exhibit.title, exhibit.idea, theme.EDGE):
                self.app.push(SandboxScene(self.app, name, paused=self.paused))


def _tile(ui: Ui, rect: FRect, picture: str, title: str, words: str, edge: theme.Colour) -> bool:
    pressed = ui.pressed(title, rect)
    lit = ui.hovered(rect)
    ui.box(rect, theme.RAISED_LIT if lit else theme.RAISED, theme.GOLD if lit else edge)
    ui.describe(rect, picture, 56, title, words)
    return pressed
