"""The timing overlay: what each system and each part of the drawing costs."""

import math

import numpy as np
from pygame import FRect

from game.core.sim.clock import TICK
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas, columns
from game.ui.graphics.theme import Colour, blend
from game.ui.graphics.words import counted, plain, rounded_parts
from game.ui.overlays.overlay import Overlay, Shown
from game.ui.overlays.parts.layout import Heights
from game.ui.overlays.parts.plots import Plot, draw_bar
from game.ui.overlays.parts.sheet import EXTRA, LINE, SIZE, USEFUL, Sheet
from game.ui.overlays.parts.stopwatch import FRAMES_KEPT

BUDGET = 1000 * TICK
STEP, DRAWING = theme.MONSTER, theme.DEFENDER

Cost = tuple[str, float, Colour]


class Timing(Overlay):
    name = "timing"
    summary = "What each system costs"
    heights = Heights(132, 380)

    def panel(self, sheet: Sheet, shown: Shown) -> None:
        systems, drawing = shown.step_timer.means(), shown.draw_timer.means()
        sheet.subtitle = f"{np.count_nonzero(shown.world.agents.alive):,} agents"
        costs: list[Cost] = [(f"draw {name}", cost, DRAWING) for name, cost in drawing.items()]
        costs += [(name, cost, STEP) for name, cost in systems.items()]
        step, draw = rounded_parts([sum(systems.values()), sum(drawing.values())])

        height = LINE * math.ceil(len(costs) / 2)
        sheet.figure(lambda rect: _draw_costs(sheet, rect, costs), min(height, 4 * LINE), height)
        sheet.legend(("block", STEP, "ms a tick"), ("block", DRAWING, "ms a frame"))
        sheet.formula(
            f"step {plain(step)} + draw {plain(draw)} = {plain(step + draw)} of {BUDGET:.1f} ms"
        )
        if len(shown.draw_timer.totals) > 1:
            sheet.figure(lambda rect: _draw_frames(sheet.canvas, rect, shown), 62, 220, USEFUL)
        frames = counted(len(shown.draw_timer.totals), "frame")
        sheet.words(f"Means over the last {frames}. Agents think only on some ticks.", EXTRA)


def _draw_costs(sheet: Sheet, rect: FRect, costs: list[Cost]) -> None:
    """Two columns of bars. When not all fit, the cheapest are added into one."""
    lines = int(rect.height / LINE + 0.01)
    if len(costs) > 2 * lines:
        costliest = sorted(costs, key=lambda cost: -cost[1])[: 2 * lines - 1]
        rest = sum(cost[1] for cost in costs if cost not in costliest)
        costs = [*(cost for cost in costs if cost in costliest), ("the rest", rest, theme.MUTED)]
    most = max([cost[1] for cost in costs] + [0.01])
    sides = columns(rect, 2, 6)
    for place, (name, cost, colour) in enumerate(costs):
        side, line = divmod(place, lines)
        row = FRect(sides[side].left, rect.top + line * LINE, sides[side].width, LINE - 1)
        draw_bar(sheet.canvas, row, cost / most, blend(colour, 0.45))
        sheet.canvas.surface.fill(colour, sheet.canvas.pixels(row.move_to(width=2)))
        sheet.cells(row.inflate(-10, 0), [name, plain(cost)], [36])


def _draw_frames(canvas: Canvas, rect: FRect, shown: Shown) -> None:
    step = np.array(shown.step_timer.totals)
    whole = step + np.array(shown.draw_timer.totals)
    ticks = {0: "0", BUDGET: f"{BUDGET:.1f}"}
    chart = rect.move(0, LINE).clip(rect)
    plot = Plot(canvas, chart, (1 - FRAMES_KEPT, 0), (0, 1.5 * BUDGET), y_ticks=ticks)
    frames = np.arange(1 - len(step), 1)
    plot.curve(frames, whole, DRAWING, 1)
    plot.curve(frames, step, STEP, 1)
    worst = f"each frame; the worst took {plain(whole.max(), 1)} ms"
    canvas.text(worst, rect.topright, SIZE, theme.MUTED, anchor="topright")
