"""Where the villagers were lost, what broke each warband, and what the shields were spent on."""

from collections import Counter
from collections.abc import Iterator

from pygame import FRect

from game.core.sim.state.chronicle import ODDS, Spending
from game.core.sim.view import View
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas, stack
from game.ui.graphics.words import FRIGHT_WORDS, counted, short, spoken
from game.ui.scenes.debrief.advice import name_of, villagers_lost
from game.ui.scenes.minimap import draw_minimap

_CAUSES = FRIGHT_WORDS | {
    ODDS: "Plain odds",
    "fall": "Comrades falling",
    "flight": "Others fleeing",
}
_LINE = 24
MOST_DAYS = 14


def titled(canvas: Canvas, area: FRect, title: str) -> FRect:
    """Draws a panel, and gives the room under its title."""
    canvas.box(area, theme.WELL)
    canvas.text(title, (area.x + 14, area.y + 8), theme.SMALL, face="bold")
    return FRect(area.x + 14, area.y + 34, area.width - 28, area.height - 44)


def _rows(room: FRect, count: int, tallest: float = _LINE) -> Iterator[FRect]:
    return stack(room, min(tallest, room.height / max(count, 1)), 0)


def draw_losses(canvas: Canvas, area: FRect, view: View) -> None:
    room, lost = titled(canvas, area, "Where villagers were lost"), villagers_lost(view)
    chart = room.move_to(width=room.width - 122)
    place = draw_minimap(canvas, chart, view.arena)
    roster = view.rules.roster
    for fall in view.chronicle.falls:
        x, y = place(fall.at)
        if figure := {roster.captain: "icon_skull", roster.gate: "icon_gate"}.get(fall.kind):
            canvas.picture(figure, (x, y), 20)
            continue
        for colour, width in ((theme.INK, 5), (theme.TEXT, 2)):
            canvas.line([(x - 4, y - 4), (x + 4, y + 4)], colour, width)
            canvas.line([(x - 4, y + 4), (x + 4, y - 4)], colour, width)

    key = room.move(chart.width + 8, 0).clip(room)
    if not lost:
        canvas.paragraph("Not one.", key, theme.SMALL, theme.GOOD)
    killers = Counter(fall.by for fall in lost).most_common()
    for (kind, count), row in zip(killers, _rows(key, len(killers)), strict=False):
        picture = view.rules.sprite_of(kind or "") if kind in view.rules.kinds else "weather_stormy"
        canvas.picture(picture, (row.x + 12, row.centery), row.height + 2)
        name = "warlord" if kind == roster.warlord else name_of(view, kind)
        at = (row.x + 28, row.centery)
        canvas.text(f"{count} by {name}", at, theme.TINY, anchor="midleft", width=row.width - 18)


def draw_warbands(canvas: Canvas, area: FRect, view: View) -> None:
    """A row for each cause, with a mark in it for each warband, under its day."""
    room, raids = titled(canvas, area, "What broke each warband"), view.chronicle.raids
    first = max(view.day - MOST_DAYS, 0) + 1
    days = range(first, first + min(view.rules.match.days, MOST_DAYS))
    raids = tuple(raid for raid in raids if raid.day in days)
    causes = [
        cause for cause, _ in Counter(x.broken_by for x in raids if x.broken_by).most_common()
    ]
    fit = int(room.height // 17) - 2
    names: dict[str | None, str] = {
        cause: _CAUSES.get(cause, cause) if place < fit - (len(causes) > fit) else "Other frights"
        for place, cause in enumerate(causes)
    }
    names[None] = "Never broke"
    marks = Counter((names[raid.broken_by], raid.day) for raid in raids)
    labels = list(dict.fromkeys(names.values()))
    rows, pitch = _rows(room, len(labels) + 1), (room.width - 104) / len(days)
    xs = {day: room.x + 104 + pitch * (day - first + 0.5) for day in days}
    top = next(rows)
    canvas.text("Day", top.midleft, theme.TINY, theme.MUTED, anchor="midleft")
    for day, x in xs.items():
        canvas.text(str(day), (x, top.centery), 11, theme.MUTED, anchor="center")
    for label, row in zip(labels, rows, strict=False):
        held = label == names[None]
        colour = theme.BAD if held else theme.GOOD
        canvas.line([row.topleft, row.topright], theme.PANEL)
        canvas.text(label, row.midleft, theme.TINY, anchor="midleft", width=102)
        for day, x in xs.items():
            count = marks[label, day]
            for mark in range(count):
                at = (x + (mark - (count - 1) / 2) * min(9, pitch / 2.4), row.centery)
                canvas.circle(at, 4, colour, 1.5 * held)


def draw_shields(canvas: Canvas, area: FRect, view: View) -> None:
    """Each name's durability as a bar: first what blocks took, and then what moves cost."""
    room = titled(canvas, area, "What shields were spent on")
    shields = [each for each in view.chronicle.shields if each.name in view.rules.shields]
    shields = sorted(shields, key=_total, reverse=True)[: int(room.height // 27)]
    most = max([1, *map(_total, shields)])
    x = area.right - 14
    for word, colour in (("moves", theme.GOLD), ("blocks", theme.DEFENDER)):
        x = canvas.text(word, (x, area.y + 10), theme.TINY, colour, anchor="topright").x - 8
    for spent, row in zip(shields, _rows(room, len(shields), 40), strict=False):
        canvas.picture(f"shield_{spent.name}", (row.x + 12, row.centery), 26)
        left, y = row.x + 30, row.centery - 7
        at = (left, y)
        canvas.text(spoken(spent.name), at, theme.TINY, face="bold", anchor="midleft", width=52)
        bar, unit = FRect(left + 56, y - 4, 0, 8), (row.width - 116) / most
        for points, colour in ((spent.on_blocks, theme.DEFENDER), (spent.on_moves, theme.GOLD)):
            bar = FRect(bar.topright, (points * unit, bar.height))
            if points:
                canvas.box(bar, colour, radius=2)
        canvas.text(short(round(_total(spent))), (bar.right + 6, y), theme.TINY, anchor="midleft")
        words = canvas.first_to_fit(_wordings(view, spent), row.width - 30, theme.TINY)
        canvas.text(words, (left, y + 13), theme.TINY, theme.MUTED, anchor="midleft")


def _total(spent: Spending) -> float:
    return spent.on_blocks + spent.on_moves


def _wordings(view: View, spent: Spending) -> Iterator[str]:
    """Longest first."""
    blocks, move = counted(spent.blocks, "block"), view.rules.shields[spent.name].move
    rest = [counted(spent.moves, move)] * bool(spent.moves)
    rest += [counted(spent.broken, "shieldfall")] * bool(spent.broken)
    if spent.on_blocks:
        worst = name_of(view, max(spent.blocked, key=lambda each: each[1])[0])
        yield ", ".join([f"{blocks} (most wear: {worst})", *rest])
    yield ", ".join([blocks] * bool(spent.blocks) + rest) or "Never used"
