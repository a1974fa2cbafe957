"""What an exhibit adds to the stage: its title on the strip, and its signs on the field."""

from itertools import pairwise

from pygame import FRect

from game.core.sim.exhibits.exhibit import Exhibit
from game.core.sim.exhibits.ladder import Ladder
from game.ui.graphics import theme
from game.ui.hud import strip
from game.ui.overlays.parts.pen import Pen
from game.ui.sandbox.boards.league import draw_league
from game.ui.stage import Stage
from game.ui.widgets import Ui


def draw_exhibit(ui: Ui, stage: Stage, exhibit: Exhibit) -> None:
    world, field = stage.world, stage.field
    middle = strip.HEIGHT / 2 - 1
    if isinstance(exhibit, Ladder):  # no days pass there
        ui.surface.fill(theme.PANEL, ui.pixels(FRect(0, 0, ui.area.width, strip.HEIGHT - 3)))
        ui.text(exhibit.idea, (field.centerx, middle), colour=theme.MUTED, anchor="center")
        draw_league(ui, field, exhibit)
    if world.plan is None:  # a match fills the strip
        ui.picture(exhibit.picture, (30, middle), 34)
        at = (54, middle)
        ui.text(exhibit.title, at, theme.LARGE, theme.GOLD, face="display", anchor="midleft")
    pen = Pen(ui, stage.camera, stage.overlays.caption)
    with ui.clip(field):
        for words, places in exhibit.signs(world):
            for start, end in pairwise(places):
                pen.dashes(start, end, theme.TEXT)
            if words:
                pen.tag(words, places[0])
