"""Plots a wave over its bands, for the weather and for critical blows."""

from collections.abc import Mapping, Sequence

import numpy as np
from pygame import FRect

from game.core.sim.state.records import TracedWave
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas
from game.ui.graphics.theme import Colour, blend
from game.ui.graphics.words import short
from game.ui.overlays.parts.marks import Key
from game.ui.overlays.parts.plots import Plot
from game.ui.overlays.parts.sheet import LINE, SIZE

_LEGEND: tuple[Key, ...] = (
    ("diamond", theme.GOLD, "turn"),
    ("dashes", theme.GOLD, "threshold ahead"),
)


def wave_legend(secret: bool) -> list[Key]:
    return [key for key in _LEGEND if not (secret and key[0] == "dashes")]


def draw_wave(
    canvas: Canvas,
    rect: FRect,
    traced: TracedWave,
    bands: Mapping[str, Colour],
    length: int,
    secret: bool,
) -> Plot:
    """The wave's latest values and turns, its next step and, unless secret, its thresholds."""
    wave = traced.wave
    values = np.array(list(traced.values)[-length:] or [wave.value])
    length = max(len(values), length // 3)
    names = max(canvas.measure(name, SIZE) for name in bands) + 4
    ahead = length * 20 / (rect.width - names - 40)  # room for the arrow
    chart = FRect(rect.left, rect.top, rect.width - names, rect.height)
    span = (wave.edges[0], wave.edges[-1])
    legible = min(np.diff(wave.edges)) / (span[1] - span[0]) * rect.height >= LINE
    legible &= rect.width > 200
    ticks = {edge: short(edge) for edge in wave.edges[1:-1] if legible}
    plot = Plot(canvas, chart, (-length - ahead, ahead), span, y_ticks=ticks, inset=0)
    chart = plot.frame
    levels = plot.points(np.zeros(len(wave.edges)), wave.edges)[:, 1]
    # Narrow bands push their names apart, and where even that fails only the present is named.
    middles = _spread_out((levels[:-1] + levels[1:])[::-1] / 2, rect)[::-1]
    for band, (name, colour) in enumerate(bands.items()):
        now = band == wave.band
        stripe = FRect(chart.left, levels[band + 1], chart.width, levels[band] - levels[band + 1])
        plot.fill(stripe, blend(colour, 0.42 if now else 0.22))
        if now or rect.height >= len(bands) * (LINE - 2):
            ink = theme.TEXT if now else blend(colour, 0.6, theme.MUTED)
            canvas.text(name, (chart.right + 4, middles[band]), SIZE, ink, anchor="midleft")
    for side, threshold in zip((-1, 1), wave.thresholds, strict=True) if not secret else ():
        ink = theme.GOLD if side == wave.direction else theme.FAINT
        plot.dashes((plot.x[0], threshold), (ahead, threshold), ink)

    steps = np.arange(1 - len(values), 1)
    plot.curve(steps, values, theme.TEXT, 1.5)
    for step, value in zip(steps.tolist(), values.tolist(), strict=True) if legible else ():
        plot.mark("dot", step, value, theme.TEXT, 2)
    heading = np.sign(np.diff(values))
    for turn in np.flatnonzero(heading[:-1] != heading[1:]) + 1:
        plot.mark("diamond", float(steps[turn]), values[turn], theme.GOLD, 2.5)
    plot.mark("dot", 0, wave.value, theme.TEXT, 3.5)
    x, y = plot.at(0, wave.value)
    x += 10
    tip = -7 * wave.direction
    y = min(max(y, chart.top + 7), chart.bottom - 7)
    canvas.polygon([(x - 4, y), (x + 4, y), (x, y + tip)], theme.TEXT)
    return plot


def _spread_out(middles: Sequence[float] | np.ndarray, rect: FRect) -> np.ndarray:
    """Rising heights for labels, moved as needed to be a line apart and inside the rectangle."""
    pitch = min(LINE - 2, (rect.height - LINE + 2) / len(middles) * 1.25)
    slack = np.asarray(middles) - pitch * np.arange(len(middles))
    last = rect.bottom - LINE / 2 + 1 - pitch * (len(middles) - 1)
    slack = np.maximum.accumulate(slack).clip(rect.top + LINE / 2 - 1, last)
    return np.asarray(slack + pitch * np.arange(len(middles)))
