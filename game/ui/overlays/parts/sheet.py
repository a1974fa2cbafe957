"""A panel's contents, as blocks down the page. Short of room, the least needed are left out."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from pygame import FRect

from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas, flow
from game.ui.graphics.fonts import Face
from game.ui.graphics.theme import Colour
from game.ui.overlays.parts.marks import Key, draw_mark

SIZE = theme.TINY
LINE = 16
SPACING, MOST_SPACING = 2, 8

ESSENTIAL, USEFUL, EXTRA = range(3)

Draw = Callable[[FRect], object]


def columns_for(canvas: Canvas, rect: FRect, labels: Sequence[str], gap: float = 3) -> list[FRect]:
    """Parts side by side: equal if the labels allow it, or else each as wide as its label needs."""
    needed, room = [canvas.measure(label, SIZE) + 4 for label in labels], rect.width + gap
    widths = [1.0] * len(labels) if max(needed) * len(labels) <= room else needed
    edges = [rect.left + room * edge / sum(widths) for edge in accumulate(widths, initial=0.0)]
    return [FRect(a, rect.top, b - a - gap, rect.height) for a, b in pairwise(edges)]


class Block(NamedTuple):
    draw: Draw
    least: float
    most: float
    need: int


class Sheet:
    """An overlay adds blocks in reading order, and then `finish` fits and draws them."""

    def __init__(self, canvas: Canvas, area: FRect) -> None:
        self.canvas = canvas
        self.area = area
        self.subtitle = ""
        self.buttons: list[tuple[FRect, str]] = []
        """Places to click, and the tab that each one chooses."""
        self._blocks: list[Block] = []

    def figure(self, draw: Draw, least: float, most: float = 0, need: int = ESSENTIAL) -> None:
        """`draw` is given a rectangle between `least` and `most` high."""
        self._blocks.append(Block(draw, least, max(least, most), need))

    def words(
        self,
        text: str,
        need: int = ESSENTIAL,
        colour: Colour = theme.MUTED,
        face: Face = "regular",
        size: float = SIZE,
    ) -> None:
        height = len(self.canvas.wrap(text, self.area.width, size, face)) * size * theme.LINE
        self.figure(
            lambda rect: self.canvas.paragraph(text, rect, size, colour, face=face),
            height,
            need=need,
        )

    def formula(self, text: str, need: int = ESSENTIAL) -> None:
        self.words(text, need, theme.GOLD_LIT)

    def legend(self, *keys: Key, need: int = ESSENTIAL) -> None:
        places = self._flow([self.canvas.measure(label, SIZE) + 23 for *_, label in keys], LINE)

        def draw(rect: FRect) -> None:
            for (mark, colour, label), place in zip(keys, places, strict=True):
                x, y = place.move(rect.topleft).midleft
                draw_mark(self.canvas, mark, (x + 6, y), colour)
                self.canvas.text(label, (x + 15, y), SIZE, theme.MUTED, anchor="midleft")

        self.figure(draw, places[-1].bottom, need=need)

    def tabs(self, names: Sequence[str], chosen: str, need: int = USEFUL) -> None:
        places = self._flow([self.canvas.measure(name, SIZE) + 15 for name in names], LINE + 4)

        def draw(rect: FRect) -> None:
            for name, place in zip(names, places, strict=True):
                button = FRect(place.move(rect.topleft).topleft, (place.width - 3, LINE + 2))
                self.button(button, name, name, lit=name == chosen)

        self.figure(draw, places[-1].bottom - 2, need=need)

    def button(self, rect: FRect, label: str, tab: str, lit: bool) -> None:
        """Draws at once, so it belongs inside a figure."""
        fill, ink = (theme.GOLD, theme.INK) if lit else (theme.RAISED, theme.TEXT)
        self.canvas.box(rect, fill, radius=4)
        self.canvas.text(label, rect.center, SIZE, ink, anchor="center", width=rect.width - 2)
        self.buttons.append((rect, tab))

    def cells(
        self,
        rect: FRect,
        texts: Sequence[str],
        widths: Sequence[float],
        colour: Colour = theme.TEXT,
        face: Face = "regular",
    ) -> None:
        """Draws a table row at once: a label, then right-aligned columns of the given widths."""
        right = rect.right - sum(widths)
        room = right - rect.left
        self.canvas.text(
            texts[0], rect.midleft, SIZE, colour, face=face, anchor="midleft", width=room
        )
        for text, width in zip(texts[1:], widths, strict=True):
            right += width
            if text:
                at = (right, rect.centery)
                self.canvas.text(text, at, SIZE, colour, face=face, anchor="midright")

    def row(
        self,
        texts: Sequence[str],
        widths: Sequence[float],
        need: int = ESSENTIAL,
        colour: Colour = theme.TEXT,
        face: Face = "regular",
    ) -> None:
        self.figure(lambda rect: self.cells(rect, texts, widths, colour, face), LINE - 2, need=need)

    def finish(self) -> None:
        room = self.area.height + SPACING
        kept: list[int] = []
        for need in (ESSENTIAL, USEFUL, EXTRA):
            # An extra never takes the room that the figures need to grow a little.
            growth = sum(self._blocks[place].most - self._blocks[place].least for place in kept)
            reserved = growth / 4 if need == EXTRA else 0
            for place, block in enumerate(self._blocks):
                if block.need == need and block.least + SPACING <= room - reserved:
                    room -= block.least + SPACING
                    kept.append(place)
        blocks = [self._blocks[place] for place in sorted(kept)]
        stretch = sum(block.most - block.least + MOST_SPACING - SPACING for block in blocks)
        share, top = min(1, room / max(stretch, 1)), self.area.top
        for block in blocks:
            height = block.least + share * (block.most - block.least)
            block.draw(FRect(self.area.left, top, self.area.width, height))
            top += height + SPACING + share * (MOST_SPACING - SPACING)

    def _flow(self, widths: Sequence[float], height: float) -> list[FRect]:
        """Places from (0, 0). Each width includes a gap, which may overhang the sheet's edge."""
        room = self.area.width
        return flow(FRect(0, 0, room + 3, 0), (min(width, room) for width in widths), height)
