"""Plots for the panels: axes, curves and bars."""

from collections.abc import Mapping

import numpy as np
import pygame
from numpy.typing import ArrayLike
from pygame import FRect

from game.ui.drawing.camera import xy
from game.ui.graphics import theme
from game.ui.graphics.canvas import Anchor, Canvas
from game.ui.graphics.theme import Colour
from game.ui.overlays.parts.marks import Mark, draw_mark
from game.ui.overlays.parts.sheet import LINE, SIZE

MOST_DASHES = 50
GRID = (66, 52, 50)
Range = tuple[float, float]
Ticks = Mapping[float, str]


def stroke(canvas: Canvas, points: ArrayLike, colour: Colour, width: float = 2) -> None:
    """A smooth line through many (x, y) points, as hairlines side by side: few calls, so quick."""
    pixels, thickness = np.asarray(points) * canvas.scale, canvas.px(width)
    if len(pixels) < 2:
        return
    if thickness > 2:
        pygame.draw.lines(canvas.surface, colour, False, (pixels + 0.5).tolist(), thickness - 1)
    edge = (thickness - 1) / 2
    for shift in {(edge, 0), (-edge, 0), (0, edge), (0, -edge)}:
        pygame.draw.aalines(canvas.surface, colour, False, (pixels + shift).tolist())


def dashes(canvas: Canvas, start: complex, end: complex, colour: Colour, width: float = 1) -> None:
    parts, thickness = 2 * min(int(abs(end - start) / 9), MOST_DASHES) + 1, canvas.px(width)
    start, dash = start * canvas.scale, (end - start) * canvas.scale / parts
    for part in range(0, parts, 2):
        here = start + part * dash
        pygame.draw.line(canvas.surface, colour, xy(here), xy(here + dash), thickness)


class Plot:
    """A sunken plotting area inside `rect`, with room kept outside it for the ticks' labels."""

    def __init__(
        self,
        canvas: Canvas,
        rect: FRect,
        x: Range,
        y: Range,
        x_ticks: Ticks | None = None,
        y_ticks: Ticks | None = None,
        inset: float = 6,
    ) -> None:
        x_ticks, y_ticks = x_ticks or {}, y_ticks or {}
        left = max((canvas.measure(label, SIZE) + 4 for label in y_ticks.values()), default=0)
        height = rect.height - (LINE - 1) * bool(x_ticks)
        self.canvas, self.x, self.y = canvas, x, y
        self.frame = FRect(rect.left + left, rect.top, rect.width - left, height)
        self.inside = self.frame.inflate(-2 * inset, -2 * inset)
        self.fill(self.frame, theme.WELL)
        for value, label in y_ticks.items():
            level = self.at(x[0], value)[1]
            self.fill(FRect(self.frame.left, level, self.frame.width, 1), GRID)
            canvas.text(label, (self.frame.left - 4, level), SIZE, theme.MUTED, anchor="midright")
        for value, label in x_ticks.items():
            along = self.at(value, y[0])[0]
            self.fill(FRect(along, self.frame.top, 1, height), GRID)
            place = FRect(0, 0, canvas.measure(label, SIZE), LINE)
            place = place.move_to(midbottom=(along, rect.bottom)).clamp(rect)
            canvas.text(label, place.topleft, SIZE, theme.MUTED)

    def points(self, xs: ArrayLike, ys: ArrayLike) -> np.ndarray:
        """(n, 2) places on the canvas. Values off the axes are held at the edge."""
        across = np.interp(np.asarray(xs), self.x, (self.inside.left, self.inside.right))
        down = np.interp(np.asarray(ys), self.y, (self.inside.bottom, self.inside.top))
        return np.array([across, down]).T

    def at(self, x: float, y: float) -> tuple[float, float]:
        across = min(max((x - self.x[0]) / (self.x[1] - self.x[0]), 0), 1)
        up = min(max((y - self.y[0]) / (self.y[1] - self.y[0]), 0), 1)
        inside = self.inside
        return float(inside.left + across * inside.w), float(inside.bottom - up * inside.h)

    def fill(self, rect: FRect, colour: Colour) -> None:
        self.canvas.surface.fill(colour, self.canvas.pixels(rect))

    def curve(self, xs: ArrayLike, ys: ArrayLike, colour: Colour, width: float = 2) -> None:
        stroke(self.canvas, self.points(xs, ys), colour, width)

    def dashes(self, start: Range, end: Range, colour: Colour) -> None:
        dashes(self.canvas, complex(*self.at(*start)), complex(*self.at(*end)), colour)

    def mark(self, mark: Mark, x: float, y: float, colour: Colour, size: float = 4) -> None:
        draw_mark(self.canvas, mark, self.at(x, y), colour, size)

    def caption(self, text: str, corner: Anchor, colour: Colour = theme.MUTED) -> None:
        at = getattr(self.inside.inflate(-4, 0), corner)
        self.canvas.text(text, at, SIZE, colour, anchor=corner, width=self.frame.width - 8)


def draw_bar(
    canvas: Canvas, rect: FRect, value: float, colour: Colour, low: float = 0, high: float = 1
) -> None:
    """A bar from 0 to `value`, on a track that runs from `low` to `high`."""
    canvas.surface.fill(theme.WELL, canvas.pixels(rect))
    ends = sorted((0, min(max(value, low), high)))
    left, right = (rect.left + (end - low) / (high - low) * rect.width for end in ends)
    bar = FRect(left, rect.top, max(right - left, 1), rect.height)
    canvas.surface.fill(colour, canvas.pixels(bar))
