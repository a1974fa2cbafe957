"""The ladder exhibit's board: both tables tied to the hidden truth, and how each has fared."""

import numpy as np
from pygame import FRect

from game.core.sim.arrays import Floats, Ints
from game.core.sim.exhibits.ladder import SAMPLE_MATCHES, SAMPLES_KEPT, SKILLS, Ladder
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas
from game.ui.graphics.theme import Colour, blend
from game.ui.graphics.words import plain, signed
from game.ui.overlays.parts.plots import Plot

ELO, MARGIN = theme.DEFENDER, theme.MONSTER
_HEADING = 30


def draw_league(canvas: Canvas, board: FRect, league: Ladder) -> None:
    canvas.surface.fill(theme.INK, canvas.pixels(board).inflate(2, 2))
    inside = board.inflate(-40, -20)
    tables = inside.move_to(height=inside.height * 0.6)
    width = min(190, tables.width * 0.27)
    elo, truth, margin = (
        FRect(tables.x + (tables.width - width) * place / 2, tables.y, width, tables.height)
        for place in range(3)
    )
    true_rows = _draw_table(canvas, truth, "Hidden skill", theme.GOLD, league, SKILLS)
    elo_rows = _draw_table(canvas, elo, "Elo", ELO, league, league.ratings)
    margin_rows = _draw_table(canvas, margin, "Wins minus losses", MARGIN, league, league.margins)
    for by_elo, true, by_margin in zip(elo_rows, true_rows, margin_rows, strict=True):
        ties = ((by_elo.midright, true.midleft, ELO), (true.midright, by_margin.midleft, MARGIN))
        for start, end, colour in ties:
            right = abs(start[1] - end[1]) < 1
            canvas.line([start, end], blend(colour, 0.35) if right else colour, 1 if right else 2)

    at = (inside.centerx, tables.bottom + 16)
    words = _latest(league)
    canvas.text(words, at, theme.SMALL, theme.GOLD_LIT, anchor="center", width=inside.width)
    top = tables.bottom + 36
    _draw_chart(canvas, FRect(inside.x, top, inside.width, inside.bottom - top), league)


def _draw_table(
    canvas: Canvas, area: FRect, title: str, colour: Colour, league: Ladder, scores: Floats | Ints
) -> list[FRect]:
    """Gives each player's row."""
    canvas.text(title, area.midtop, theme.BODY, colour, face="display", anchor="midtop")
    pitch = (area.height - _HEADING) / len(scores)
    # Ties go by name, so that they give nothing of the true order away.
    places = np.lexsort((np.array(league.names), -scores)).argsort()
    rows = [
        FRect(area.x, area.y + _HEADING + place * pitch, area.width, pitch - 3) for place in places
    ]
    for player, row in enumerate(rows):
        canvas.box(row, theme.RAISED if player in (0, len(rows) - 1) else theme.PANEL, radius=5)
        figure = (signed if scores is league.margins else plain)(scores[player], 0).replace(",", "")
        canvas.text(
            figure,
            (row.right - 8, row.centery),
            theme.SMALL,
            colour,
            face="bold",
            anchor="midright",
        )
        at, name = (row.x + 8, row.centery), league.names[player]
        canvas.text(name, at, theme.SMALL, anchor="midleft", width=row.width - 56)
    return rows


def _latest(league: Ladder) -> str:
    if league.latest is None:
        return "Nobody has played yet."
    winner, loser, expected, gain = league.latest
    sums = f"K × (1 − expected) = {gain / (1 - expected):.0f} × (1 − {expected:.2f}) = {gain:.1f}"
    return f"{league.names[winner]} beat {league.names[loser]}, and took {sums}"


def _draw_chart(canvas: Canvas, rect: FRect, league: Ladder) -> None:
    span = SAMPLES_KEPT * SAMPLE_MATCHES
    first = max(0, league.matches - span)
    x_ticks = {first: f"{first:,}", first + span / 2: "matches", first + span: f"{first + span:,}"}
    y_ticks = {0.5: "50%", 0.75: "75%", 1: "100%"}
    plot = Plot(canvas, rect, (first, first + span), (0.3, 1), x_ticks, y_ticks)
    plot.caption("Pairs of players in their true order; 50% is guesswork", "bottomleft")
    if league.upset_at is not None and league.upset_at >= first:
        plot.dashes((league.upset_at, 0.42), (league.upset_at, 1), theme.BAD)
        x, y = plot.at(league.upset_at, 0.47)
        canvas.text("upsets", (x + 5, y), theme.TINY, theme.BAD, anchor="midleft")
    if league.samples:
        matches, *shares = zip(*league.samples, strict=True)
        for share, colour, width in zip(shares, (ELO, MARGIN), (3, 1.5), strict=True):
            plot.curve(matches, share, colour, width)
    corner = plot.frame.inflate(-12, -2).bottomright
    for words, colour in (("wins minus losses (thin)", MARGIN), ("Elo (thick)", ELO)):
        taken = canvas.text(words, corner, theme.TINY, colour, face="bold", anchor="bottomright")
        corner = (taken.x - 14, corner[1])
