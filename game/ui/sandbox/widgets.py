"""Small widgets that the sandbox's bars and panels share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pygame import FRect

from game.ui.graphics import theme
from game.ui.graphics.canvas import columns
from game.ui.graphics.theme import Colour
from game.ui.widgets import Ui

Shape = Sequence[tuple[float, float]]


def _bar(x: float, width: float = 2.5) -> Shape:
    return (x, -6), (x + width, -6), (x + width, 6), (x, 6)


def _arrow(tail: float, tip: float, half: float = 6) -> Shape:
    return (tail, -half), (tip, 0), (tail, half)


GLYPHS: dict[str, tuple[Shape, ...]] = {
    "play": (_arrow(-4, 7, 7),),
    "pause": (_bar(-5.5, 3.5), _bar(2, 3.5)),
    "step on": (_arrow(-6, 2), _bar(3)),
    "step back": (_arrow(6, -2), _bar(-5.5)),
    "right": (_arrow(-2, 3, 4.5),),
    "left": (_arrow(2, -3, 4.5),),
    "down": (((-4.5, -2), (4.5, -2), (0, 3)),),
    "swap": (_arrow(-1.5, -6.5, 4), _arrow(1.5, 6.5, 4)),
}


def draw_glyph(ui: Ui, name: str, at: tuple[float, float], colour: Colour) -> None:
    for shape in GLYPHS[name]:
        ui.polygon([(at[0] + x, at[1] + y) for x, y in shape], colour)


def chip(
    ui: Ui,
    rect: FRect,
    key: str,
    label: str = "",
    *,
    lit: bool = False,
    picture: str = "",
    glyph: str = "",
    size: float = theme.SMALL,
) -> bool:
    """A flat button that shows words, a sprite or a glyph, and is lit while it is the choice."""
    pressed = ui.pressed(key, rect)
    fill = theme.RAISED_LIT if ui.hovered(rect) else theme.RAISED
    ink = theme.INK if lit else theme.TEXT
    ui.box(rect, theme.GOLD if lit else fill, radius=6)
    if picture:
        with ui.clip(rect):
            ui.picture(picture, rect.center, min(rect.size) - 4)
    elif glyph:
        draw_glyph(ui, glyph, rect.center, ink)
    else:
        ui.text(label, rect.center, size, ink, face="bold", anchor="center", width=rect.width - 4)
    return pressed


def chips(
    ui: Ui, rect: FRect, key: str, options: Sequence[str], chosen: str, picture: str = ""
) -> str | None:
    """A row of options. Gives the one that was pressed, if any."""
    picked = None
    for option, cell in zip(options, columns(rect, len(options), 3), strict=True):
        lit, shown = option == chosen, picture.format(option)
        if chip(ui, cell, f"{key} {option}", option, lit=lit, picture=shown):
            picked = option
    return picked


class Flow:
    """Hands out rows down a scrolling area, whose height it learns from the frame before."""

    def __init__(self, key: str) -> None:
        self.key = key
        self.to_top = False
        self._height = 0.0
        self._rest = FRect()

    @contextmanager
    def within(self, ui: Ui, area: FRect) -> Iterator[None]:
        show, self.to_top = (0, 0) if self.to_top else None, False
        with ui.scroll(self.key, area, self._height, show) as content:
            self._rest = content.copy()
            yield
            self._height = self._rest.y - content.y

    def row(self, height: float, gap: float = 4) -> FRect:
        row = self._rest.move_to(height=height)
        self._rest.y += height + gap
        return row

    def words(
        self,
        ui: Ui,
        text: str,
        size: float = theme.SMALL,
        colour: Colour = theme.TEXT,
        gap: float = 4,
    ) -> None:
        self.row(ui.paragraph(text, self._rest, size, colour).height, gap)


def draw_backing(ui: Ui, area: FRect, edge: FRect) -> None:
    ui.surface.fill(theme.PANEL, ui.pixels(area.inflate(1, 0)))
    ui.surface.fill(theme.EDGE, ui.pixels(edge))


def draw_note(ui: Ui, words: str, above: FRect, edge: Colour, size: float = theme.SMALL) -> FRect:
    """A plate of words at the foot of an area. Gives the area that is left above it."""
    plate = ui.note(words, above.inflate(-16, -14), size=size, edge=edge)
    return above.move_to(height=plate.top - above.top)
