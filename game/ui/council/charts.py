"""Small charts of a before and an after: hollow or dashed for the first, gold for the second."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from pygame import FRect

from game.core.rules.kinds import BLOWS
from game.core.sim.arrays import Floats
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas, columns
from game.ui.graphics.theme import blend
from game.ui.graphics.words import short
from game.ui.overlays.parts.plots import Plot, stroke

BEFORE, AFTER = theme.MUTED, theme.GOLD
_LINE = 16
_BAND_COLOURS = ((150, 160, 172), theme.TEXT, theme.GOLD)

type Pair[T] = tuple[T, T]


class Curves(NamedTuple):
    title: str
    xs: Floats
    values: Pair[Floats]
    x_label: str
    shares: bool = False

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        (before, after), xs = self.values, self.xs
        top = float(max(before.max(), after.max())) or 1
        show: Callable[[float], str] = "{:.0%}".format if self.shares else short
        x_ticks = {x: self.x_label.format(short(x)) for x in np.linspace(xs[0], xs[-1], 3)}
        plot = Plot(canvas, rect, (xs[0], xs[-1]), (0, top), x_ticks, {0: "0", top: show(top)})
        old, new = plot.points(xs, before), plot.points(xs, after)
        floor = plot.points(xs[[-1, 0]], [0, 0])
        canvas.polygon([*new.tolist(), *floor.tolist()], blend(AFTER, 0.2))
        along = np.append(0, np.hypot(*np.diff(old, axis=0).T).cumsum())
        for start in np.arange(0, along[-1], 9):
            dash = [np.interp([start, start + 5], along, axis) for axis in old.T]
            stroke(canvas, np.transpose(dash), BEFORE)
        stroke(canvas, new, AFTER, 3)


class Bars(NamedTuple):
    title: str
    names: Sequence[str]
    values: Pair[Sequence[float]]
    show: Callable[[float], str] = short
    one_scale: bool = True
    """Otherwise each pair fills the height, since they are in different units."""

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        floor, room = rect.bottom - _LINE, rect.height - 2 * _LINE
        cells, tallest = columns(rect, len(self.names), 2), float(np.abs(self.values).max())
        for cell, name, *pair in zip(cells, self.names, *self.values, strict=True):
            top = (tallest if self.one_scale else max(map(abs, pair))) or 1
            width = min(cell.width / 2 - 2, 40)
            for side, value in enumerate(pair):
                height = max(room * abs(value) / top, 2)
                bar = FRect(
                    cell.centerx + (1 if side else -1 - width), floor - height, width, height
                )
                canvas.box(bar, AFTER if side else theme.WELL, None if side else BEFORE, 2, 1)
                words, ink = self.show(value), AFTER if side else BEFORE
                size = min(theme.TINY, theme.TINY * width / canvas.measure(words, theme.TINY))
                canvas.text(words, bar.midtop, size, ink, anchor="midbottom")
            at = (cell.centerx, floor + 1)
            canvas.text(name, at, theme.TINY - 1, anchor="midtop", width=cell.width + 2)


class Bands(NamedTuple):
    title: str
    values: Pair[Sequence[float]]
    """The edges of the bands."""
    shares: Pair[Sequence[float]]

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        left, height = rect.x + 42, (rect.height - _LINE) / 2
        scale = (rect.right - left) / max(edges[-1] for edges in self.values)
        for side, (edges, shares) in enumerate(zip(self.values, self.shares, strict=True)):
            y = rect.y + (side + 0.5) * height
            word, ink = ("after", AFTER) if side else ("before", BEFORE)
            canvas.text(word, (rect.x, y), theme.TINY, ink, anchor="midleft")
            for (low, high), share, colour in zip(
                pairwise(edges), shares, _BAND_COLOURS, strict=True
            ):
                band = FRect(
                    left + low * scale, y - height / 2 + 4, (high - low) * scale, height - 8
                )
                canvas.box(band, blend(colour, 1 if side else 0.7), theme.WELL, 4, 1)
                canvas.text(f"{share:.0%}", band.center, theme.TINY, theme.INK, anchor="center")
        key = columns(FRect(left, rect.bottom - _LINE, rect.right - left, _LINE), len(BLOWS))
        for name, colour, cell in zip(BLOWS, _BAND_COLOURS, key, strict=True):
            canvas.text(name, cell.center, theme.TINY, colour, anchor="center")


type Chart = Curves | Bars | Bands


def draw_chart(canvas: Canvas, well: FRect, chart: Chart) -> None:
    canvas.box(well, theme.WELL, theme.INK)
    inside = well.inflate(-16, -10)
    canvas.text(
        chart.title, inside.midtop, theme.TINY, face="bold", anchor="midtop", width=inside.w
    )
    body = FRect(inside.x, inside.y + _LINE + 4, inside.width, inside.height - _LINE - 4)
    if not isinstance(chart, Bands):  # which names its own two rows
        body.height -= _LINE
        x, y = inside.centerx, inside.bottom - _LINE / 2 + 1
        canvas.box(FRect(x - 64, y - 4, 14, 9), theme.WELL, BEFORE, 2, 1)
        canvas.text("before", (x - 45, y), theme.TINY, BEFORE, anchor="midleft")
        canvas.box(FRect(x + 12, y - 4, 14, 9), AFTER, radius=2)
        canvas.text("after", (x + 31, y), theme.TINY, AFTER, anchor="midleft")
    chart.draw(canvas, body)
