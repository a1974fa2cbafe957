"""The match day by day."""

from pygame import FRect

from game.core.sim.view import View
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas, columns
from game.ui.hud.strip import villagers_colour
from game.ui.scenes.debrief.panels import MOST_DAYS, titled
from game.ui.scenes.debrief.story import moments

_CAUSES = {
    "gave up": "icon_flee",
    "captain": "icon_skull",
    "gate": "icon_gate",
    "villagers": "icon_villager",
}


def draw_days(canvas: Canvas, area: FRect, view: View) -> None:
    """A column for each day: its sky, its routs, and the villagers left at its end."""
    rules, days = view.rules, view.days[-MOST_DAYS:]
    room, told = titled(canvas, area, "Villagers at each dusk"), "\n".join(moments(view.days))
    lines = len(canvas.wrap(told, room.width, theme.TINY))
    foot = room.move_to(y=room.bottom + 4 - lines * theme.TINY * theme.LINE)
    canvas.paragraph(told, foot, theme.TINY, theme.MUTED)
    key = canvas.text("a rout", (area.right - 14, area.y + 9), theme.TINY, anchor="topright")
    canvas.picture("icon_flee", (key.x - 12, key.centery), 18)
    plot = FRect(room.x, room.y + 12, room.width - 44, foot.y - room.y - 52)
    for name, needed in (("win", rules.match.to_win), ("draw", rules.match.to_draw)):
        y = plot.bottom - plot.height * needed / rules.match.villagers
        canvas.line([(plot.x, y), (plot.right + 4, y)], theme.EDGE)
        at = (plot.right + 8, y)
        canvas.text(f"{needed} {name}", at, theme.TINY, theme.MUTED, anchor="midleft", width=52)
    lanes = columns(plot, min(rules.match.days, MOST_DAYS), 4)
    for place, lane in enumerate(lanes):
        number = str(days[0].number + place)
        ink = theme.MUTED if place < len(days) else theme.FAINT
        canvas.text(number, (lane.centerx, plot.bottom + 30), theme.TINY, ink, anchor="center")
    for day, lane in zip(days, lanes, strict=False):
        height = lane.height * min(1, day.villagers / rules.match.villagers)
        bar = lane.move_to(height=height).move_to(bottom=lane.bottom)
        canvas.box(bar, villagers_colour(view, day.villagers))
        canvas.text(
            str(day.villagers),
            bar.midtop,
            theme.TINY,
            face="bold",
            anchor="midbottom",
            outline=1.5,
        )
        canvas.picture(f"weather_{day.weather}", (lane.centerx, lane.bottom + 12), 18)
        if day.routs:
            canvas.picture("icon_flee", (lane.centerx, lane.bottom - 10), 16)
    if (cause := view.cause) and (ahead := lanes[len(days) :]):
        at = ahead[0].move(8, 0).center  # where the next day would have stood
        canvas.circle(at, 15, theme.WELL)
        canvas.circle(at, 15, theme.BAD, 2.5)
        canvas.picture(_CAUSES[cause], at, 20)
