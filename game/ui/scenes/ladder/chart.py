"""The chart of a player's rating, match by match, over the tiers' bands."""

from collections.abc import Sequence

import numpy as np
import pygame
from pygame import FRect

from game.store.ladder import Tier
from game.ui.graphics import theme
from game.ui.widgets import Ui

_MOST_POINTS = 80
_MOST_DOTS = 31
_LEAST_SPAN = 220
_RANGE_SHADE = (*theme.DEFENDER, 60)
_UNDER_SHADE = (*theme.DEFENDER, 34)


class RatingChart:
    """A long history is drawn as the mean of each stretch of matches, inside its range."""

    def __init__(self, history: Sequence[float], tiers: Sequence[Tier]) -> None:
        self.history, self.tiers = history, tiers
        ratings = np.array(history)
        starts = np.linspace(0, len(ratings) - 1, min(len(ratings), _MOST_POINTS)).astype(int)
        self.matches = starts.tolist()
        self.lows = np.minimum.reduceat(ratings, starts).tolist()
        self.highs = np.maximum.reduceat(ratings, starts).tolist()
        sizes = np.diff(starts, append=len(ratings))
        self.means = (np.add.reduceat(ratings, starts) / sizes).tolist()
        self.peak = max(self.highs)
        middle = (min(self.lows) + self.peak) / 2
        reach = 0.6 * max(self.peak - min(self.lows), _LEAST_SPAN)
        self.bottom, self.top = middle - reach, middle + reach

    def draw(self, ui: Ui, area: FRect) -> None:
        plot = FRect(area.x + 36, area.y, area.width - 36, area.height - 18)
        games = len(self.history) - 1
        left, right = plot.x + 8, plot.right - 34

        def y_of(rating: float) -> float:
            share = (rating - self.bottom) / (self.top - self.bottom)
            return plot.bottom - plot.height * min(max(share, 0), 1)

        def point(match: float, rating: float) -> tuple[float, float]:
            return left + (right - left) * match / max(games, 1), y_of(rating)

        ui.box(plot, theme.PANEL, radius=4)
        for tier in self.tiers:
            top, bottom = y_of(tier.high), y_of(tier.low)
            if self.bottom < tier.low < self.top:
                ui.line([(plot.x, bottom), (plot.right - 1, bottom)], theme.RAISED)
                label = f"{tier.low:.0f}"
                ui.text(label, (plot.x - 5, bottom), theme.TINY, theme.MUTED, anchor="midright")
            if bottom - top >= 20:
                ui.picture(f"tier_{tier.name}", (plot.right - 15, (top + bottom) / 2), 20)
        line = list(map(point, self.matches, self.means, strict=False))
        if len(self.history) > _MOST_POINTS:
            highs, lows = (
                list(map(point, self.matches, end, strict=False)) for end in (self.highs, self.lows)
            )
            _shade(ui, plot, highs + lows[::-1], _RANGE_SHADE)
        else:
            _shade(ui, plot, [(left, plot.bottom), *line, (right, plot.bottom)], _UNDER_SHADE)
        ui.line(line, theme.DEFENDER, 2)
        for at in line if len(line) <= _MOST_DOTS else ():
            ui.circle(at, 3, theme.DEFENDER)

        shown = games
        if ui.hovered(plot):
            shown = round(games * min(max((ui.mouse.x - left) / (right - left), 0), 1))
        marker = point(shown, self.history[shown])
        ui.circle(marker, 6, theme.INK)
        ui.circle(marker, 4.5, theme.GOLD)
        start = f"Start: {self.history[0]:.0f}"
        ui.text(start, (plot.x, plot.bottom + 3), theme.TINY, theme.MUTED)
        when = f"After match {shown:,}" if shown else "At the start"
        caption = f"{when}: {self.history[shown]:.0f}"
        ui.text(caption, (plot.right, plot.bottom + 3), theme.TINY, theme.MUTED, anchor="topright")


def _shade(ui: Ui, plot: FRect, outline: list[tuple[float, float]], colour: theme.Colour) -> None:
    """A polygon through which the plot's lines still show."""
    sheet = pygame.Surface(ui.pixels(plot).size, pygame.SRCALPHA)
    corners = [((x - plot.x) * ui.scale, (y - plot.y) * ui.scale) for x, y in outline]
    pygame.draw.polygon(sheet, colour, corners)
    ui.image(sheet, plot.topleft, "topleft")
