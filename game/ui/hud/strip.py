"""The strip along the top of the window. It stands outside the field, so it hides nothing."""

import math
from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.core.sim.view import Agent, View
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas
from game.ui.hud.shield import draw_shield
from game.ui.hud.weather import draw_forecast
from game.ui.input.controls import Controls

HEIGHT = 50
_GAP = 16
_LOW_HEALTH = 0.3

Part = Callable[[Canvas, FRect, View], None]


def draw_strip(canvas: Canvas, strip: FRect, view: View, controls: Controls) -> None:
    """Shows the parts that there are: an exhibit may lack a captain, a gate or a warlord."""
    place = canvas.pixels(strip)
    canvas.surface.fill(theme.PANEL, place)
    canvas.surface.fill(theme.EDGE, place.move(0, place.height - canvas.px(2)).clip(place))
    captain, match = bool(view.captain), bool(view.raids)
    every: list[tuple[Part, float, bool]] = [
        (_draw_health_and_stamina, 120, captain or match),
        (partial(draw_shield, key=controls.hint("use_shield")), 200, captain or match),
        (_draw_day, 134, True),
        (draw_forecast, 196, True),
        (_draw_raids, 160, match),
        (_draw_villagers, 176, match),
        (_draw_gate, 96, bool(view.gate) or match),
    ]
    parts = [(part, width) for part, width, wanted in every if wanted]
    needed = sum(width for _, width in parts)
    stretch = min(1.4, (strip.width - 4) / needed)
    x = strip.centerx - needed * stretch / 2
    for number, (part, width) in enumerate(parts):
        if number:
            canvas.box(FRect(x, strip.y + 10, 1, HEIGHT - 22), theme.RAISED, radius=0)
        part(canvas, FRect(x, strip.y + 5, width * stretch, HEIGHT - 12).inflate(-_GAP, 0), view)
        x += width * stretch


def villagers_colour(view: View, living: int) -> theme.Colour:
    """By whether so many would make a win, a draw or a loss."""
    win, draw = view.rules.match.to_win, view.rules.match.to_draw
    return theme.GOOD if living >= win else theme.GOLD if living >= draw else theme.BAD


def _icon(canvas: Canvas, cell: FRect, name: str) -> FRect:
    """Draws a picture at the left of the cell, and gives the rest."""
    canvas.picture(name, (cell.x + 16, cell.centery), 32)
    return FRect(cell.x + 38, cell.y, cell.width - 38, cell.height)


def _health(agent: Agent | None) -> tuple[float, float]:
    return (agent.health, agent.health / agent.max_health) if agent else (0, 0)


def _draw_health_and_stamina(canvas: Canvas, cell: FRect, view: View) -> None:
    health, share = _health(view.captain)
    bar = FRect(cell.x + 24, cell.y + 2, cell.width - 24, 18)
    canvas.picture("icon_heart", (cell.x + 10, bar.centery), 21)
    canvas.bar(bar, share, theme.HEALTH)
    figure = f"{math.ceil(health)}" + (" · low" if 0 < share < _LOW_HEALTH else "")
    canvas.text(figure, bar.center, theme.TINY, face="bold", anchor="center", outline=1)

    rules, stamina = view.rules.captain, view.stamina
    bar = FRect(bar.x, cell.y + 25, bar.width, 11)
    canvas.picture("icon_stamina", (cell.x + 10, bar.centery), 17)
    can_dash = stamina >= rules.dash_cost
    canvas.bar(bar, stamina / rules.stamina, theme.STAMINA if can_dash else theme.FAINT)
    notch = bar.x + bar.width * min(1, rules.dash_cost / rules.stamina)
    canvas.box(FRect(notch - 1, bar.y, 2, bar.height), theme.INK, radius=0)


def _draw_day(canvas: Canvas, cell: FRect, view: View) -> None:
    cell = _icon(canvas, cell, f"weather_{view.weather}")
    day = f"Day {view.day}/{view.rules.match.days}" if view.raids else f"Day {view.day}"
    canvas.text(day, cell.topleft, face="display")
    at = (cell.x, cell.y + 30)
    x = canvas.text(view.weather.capitalize(), at, theme.TINY, theme.MUTED, anchor="midleft").right
    canvas.bar(FRect(x + 4, cell.y + 26, cell.right - x - 4, 9), view.time_of_day, theme.GOLD)


def _draw_raids(canvas: Canvas, cell: FRect, view: View) -> None:
    cell = _icon(canvas, cell, f"warlord_{view.warlord.tier}")
    roads = [road.name.capitalize() for road in view.raids]
    canvas.text("Raids by" if roads[1:] else "Raid by", cell.topleft, theme.TINY, theme.MUTED)
    names, at = ", ".join(roads), (cell.x, cell.y + 15)
    canvas.text(names, at, theme.BODY, theme.MONSTER, face="display", width=cell.width + 8)


def _draw_villagers(canvas: Canvas, cell: FRect, view: View) -> None:
    cell = _icon(canvas, cell, "icon_villager")
    living, total = view.villagers_alive, view.rules.match.villagers
    win, draw = view.rules.match.to_win, view.rules.match.to_draw
    colour = villagers_colour(view, living)
    canvas.text(f"{living}", cell.topleft, theme.BODY, colour, face="display")
    terms = f"draw {draw}, win {win}"
    canvas.text(terms, (cell.right, cell.y + 12), theme.TINY, theme.MUTED, anchor="midright")
    bar = FRect(cell.x, cell.y + 26, cell.width, 9)
    canvas.bar(bar, min(1, living / total), colour)
    for needed in (draw, win):
        notch = FRect(bar.x + bar.width * needed / total - 2, bar.y - 3, 4, bar.height + 6)
        canvas.box(notch, theme.TEXT, theme.INK, 1, 1)


def _draw_gate(canvas: Canvas, cell: FRect, view: View) -> None:
    cell = _icon(canvas, cell, "icon_gate")
    share = _health(view.gate)[1]
    canvas.text("Gate", cell.topleft, face="display")
    canvas.bar(FRect(cell.x, cell.y + 26, cell.width, 9), share, theme.DEFENDER)
