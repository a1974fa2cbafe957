"""Paints an agent's history: its actions' scores, the winner of each thought, and its morale."""

from itertools import cycle, groupby
from math import isfinite

from pygame import FRect

from game.core.sim.clock import THINK_TICKS
from game.core.sim.explain.history import SPAN, History
from game.core.sim.explain.switches import Switch
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas, blank
from game.ui.graphics.theme import Colour, blend
from game.ui.graphics.words import spaced
from game.ui.overlays.parts.marks import draw_mark
from game.ui.overlays.parts.plots import GRID, Plot

REPAINT_FRAMES = 6  # the least between two paintings
BAND, MORALE = 18, 38  # the heights of the winners' row and of the morale plot
_SPANS = SPAN // 4, SPAN // 2
_COLOURS = (
    *(theme.MUTED, theme.DEFENDER, theme.GOOD, theme.BAD),
    *((200, 150, 240), theme.GOLD, (96, 214, 204), (244, 160, 200)),
)


class HistoryChart:
    """Kept as a picture, with what was found in the history when that was painted."""

    def __init__(self) -> None:
        self.picture = blank(1, 1, 1)
        self.colours: dict[str, Colour] = {}
        self.switches: list[Switch] = []
        self.breaks: list[Switch] = []
        self.has_morale = False
        self.first, self.span = 0, SPAN
        self._painted: tuple[object, ...] = ()
        self._version = self._age = 0

    def x_of(self, chart: FRect, tick: int) -> float:
        return chart.x + chart.width * (tick - self.first) / self.span

    def refresh(self, history: History, now: int, chart: FRect, scale: float) -> None:
        self._age += 1
        same = self._painted == (history, chart.size, scale)
        fresh = self._version == history.version and 0 <= now - self.first <= self.span
        if same and (fresh or self._age < REPAINT_FRAMES):
            return
        self._painted, self._age = (history, chart.size, scale), 0
        self._version = history.version
        # A short life is spread over the whole strip.
        lived = [now, *(tick for tick, choice in history.choices.entries.items() if choice)]
        self.first = max(min(lived) - THINK_TICKS, history.first)
        self.span = next((span for span in _SPANS if max(lived) - self.first < span), SPAN)
        self.switches, self.breaks = history.switches(), history.breaks()
        roles = [choice.rules[0] for choice in history.choices.entries.values() if choice]
        names = dict.fromkeys(name for role in roles for name in role.actions)
        self.colours = dict(zip(names, cycle(_COLOURS), strict=False))
        self.has_morale = any(history.morale.entries.values())

        self.picture = canvas = blank(chart.width, chart.height, scale)
        canvas.surface.fill(theme.PANEL)
        floor = chart.height - MORALE * self.has_morale
        self._paint_scores(canvas, history, FRect(0, 0, chart.width, floor - BAND))
        self._paint_winners(canvas, history, FRect(0, floor - BAND, chart.width, BAND))
        if self.has_morale:
            self._paint_morale(canvas, history, FRect(0, floor + 3, chart.width, MORALE - 3))

    def _plot(self, canvas: Canvas, rect: FRect, low: float, high: float) -> Plot:
        plot = Plot(canvas, rect, (self.first, self.first + self.span), (low, high), inset=0)
        plot.inside.inflate_ip(0, -8)
        return plot

    def _paint_scores(self, canvas: Canvas, history: History, rect: FRect) -> None:
        lines: dict[str, dict[int, float]] = {name: {} for name in self.colours}
        for tick, choice in sorted(history.choices.entries.items()):
            for name, option in choice.options.items() if choice else ():
                if isfinite(option.score):
                    lines[name][tick] = option.score
        scores = [score for line in lines.values() for score in line.values()]
        plot = self._plot(canvas, rect, min([-0.25, *scores]), max([0.5, *scores]))
        plot.fill(FRect(0, plot.at(0, 0)[1], rect.width, 1), GRID)
        for name, line in lines.items():
            _stroke(plot, line, self.colours[name])

    def _paint_winners(self, canvas: Canvas, history: History, band: FRect) -> None:
        entries = history.choices.entries
        canvas.surface.fill(theme.INK, canvas.pixels(band))
        every = range(history.choices.latest(self.first), self.first + self.span, THINK_TICKS)
        for name, run in groupby(every, lambda t: (choice := entries.get(t)) and choice.chosen):
            if name:
                ticks = list(run)
                left, right = (
                    max(self.x_of(band, ticks[0]), 0),
                    self.x_of(band, ticks[-1] + THINK_TICKS),
                )
                cell = band.move_to(x=left, width=right - left)
                canvas.surface.fill(blend(self.colours[name], 0.45), canvas.pixels(cell))
                if canvas.measure(spaced(name), theme.TINY) + 4 < cell.width:
                    canvas.text(spaced(name), cell.center, theme.TINY, anchor="center")
        for switch in self.switches:
            draw_mark(canvas, "diamond", (self.x_of(band, switch.tick), band.y), theme.TEXT, 3)

    def _paint_morale(self, canvas: Canvas, history: History, rect: FRect) -> None:
        checks = {tick: check for tick, check in sorted(history.morale.entries.items()) if check}
        plot = self._plot(canvas, rect, 0, 1)
        for tick, check in checks.items():  # a dash for each check
            x, y = plot.at(tick, check.nerve)
            plot.fill(
                FRect(x, y, max(rect.width * THINK_TICKS / self.span - 1.5, 1), 1), theme.TEXT
            )
        _stroke(plot, {tick: check.chance for tick, check in checks.items()}, theme.MONSTER)
        for switch in self.breaks:
            draw_mark(canvas, "diamond", (self.x_of(rect, switch.tick), rect.y + 4), theme.TEXT, 3)


def _stroke(plot: Plot, values: dict[int, float], colour: Colour) -> None:
    """Each value holds until the next thought, and the line breaks where one is missing."""
    for _, run in groupby(enumerate(values), lambda each: each[1] - each[0] * THINK_TICKS):
        ticks = [tick for _, tick in run]
        heights = [values[tick] for tick in ticks]
        plot.curve([*ticks, ticks[-1] + THINK_TICKS], [*heights, heights[-1]], colour, 1.5)
