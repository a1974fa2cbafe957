"""The rating overlay: this match on the expected-score curve, and what each result would change."""

import numpy as np
from pygame import FRect

from game.core.mechanics.rating import SCORES, Logistic, Record
from game.store.ladder import Stakes
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas, columns
from game.ui.graphics.words import counted, plain, signed
from game.ui.overlays.overlay import Overlay, Shown
from game.ui.overlays.parts.layout import Heights
from game.ui.overlays.parts.plots import Plot, Ticks
from game.ui.overlays.parts.sheet import EXTRA, SIZE, Sheet

SPAN = 800  # the plot shows leads of up to this many points either way, or more if need be


class Rating(Overlay):
    name = "rating"
    summary = "What this match is worth"
    heights = Heights(160, 340)

    def panel(self, sheet: Sheet, shown: Shown) -> None:
        world = shown.world
        warlord = world.rules.warlords[world.warlord]
        rating = world.rules.rating_of(world.warlord, world.arena.name)
        stakes = shown.stakes or Stakes.of(Record(), rating)
        mine, theirs, expected = f"{stakes.rating:.0f}", f"{stakes.opponent:.0f}", stakes.expected
        rated = f"you {mine}, warlord {theirs}"
        sheet.subtitle = rated if shown.stakes else "unrated: a newcomer's odds"
        sheet.figure(lambda rect: _draw_curve(sheet.canvas, rect, stakes), 56, 240)
        sheet.legend(
            ("line", theme.DEFENDER, "expected score, E"), ("dot", theme.GOLD, "this match")
        )
        sheet.formula(f"E = 1 / (1 + 10^(({theirs} − {mine}) / 400)) = {expected:.3f}")
        sheet.formula(f"change = {stakes.k:g} × (score − {expected:.3f})")
        sheet.figure(lambda rect: _draw_results(sheet.canvas, rect, stakes), 18, 24)
        sheet.words(
            f"A win scores 1, a draw ½ and a loss 0. K is {stakes.k:g} after "
            f"{counted(stakes.games, 'rated match')}. {warlord.name}'s rating never moves.",
            EXTRA,
        )


def _draw_curve(canvas: Canvas, rect: FRect, stakes: Stakes) -> None:
    lead = stakes.rating - stakes.opponent
    span = max(SPAN, 200 * (1 + int(abs(lead) // 200)))
    x_ticks: Ticks = {-span: signed(-span, 0), 0: "your lead", span: signed(span, 0)}
    y_ticks = {0: "0", 1: "1"} | ({0.5: "½"} if rect.height > 70 else {})
    plot = Plot(canvas, rect, (-span, span), (0, 1), x_ticks, y_ticks)
    leads, rule = np.linspace(-span, span, 41), Logistic()
    plot.curve(leads, [rule.curve(each) for each in leads], theme.DEFENDER)
    plot.dashes((lead, 0), (lead, stakes.expected), theme.GOLD)
    plot.mark("dot", lead, stakes.expected, theme.GOLD)
    plot.caption(f"E {plain(stakes.expected)} at {signed(lead, 0)}", "bottomright", theme.GOLD)


def _draw_results(canvas: Canvas, rect: FRect, stakes: Stakes) -> None:
    for (result, score), tile in zip(SCORES.items(), columns(rect, len(SCORES), 4), strict=True):
        change = stakes.change(score)
        canvas.box(tile, theme.WELL, radius=4)
        text, colour = f"{result} {signed(change, 1)}", theme.GOOD if change >= 0 else theme.BAD
        canvas.text(text, tile.center, SIZE, colour, face="bold", anchor="center")
