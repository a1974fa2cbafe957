"""Announces each dawn in two lines under the strip: the day, its weather and the raids' roads."""

import pygame
from pygame import FRect

from game.core.sim.clock import TICK
from game.core.sim.world import World
from game.ui import text, theme
from game.ui.canvas import Canvas
from game.ui.hud.strip import announced_roads

_SECONDS, _FADE = 3.6, 0.35
_WEATHER = {
    "stormy": "A storm: sight is short, and lightning falls",
    "rainy": "Rain: mud slows all off the roads",
    "cloudy": "A grey sky",
    "sunny": "Sun: guards and archers see far",
    "hot": "Heat: stamina returns slowly, and ogres flag",
}


def proclamation(world: World) -> tuple[str, str]:
    roads = announced_roads(world)
    way = f"{' and '.join(roads)} road{'s' * (len(roads) > 1)}"
    day = "The last day: here comes the ram" if world.day == world.rules.match.days else ""
    lord = world.rules.warlords[world.warlord].name
    return day or f"Day {world.day}", f"{_WEATHER[world.weather]}. {lord} takes the {way}."


def draw_herald(canvas: Canvas, field: FRect, world: World) -> None:
    age = (world.tick - world.dawn_tick) * TICK
    if world.plan is None or age > _SECONDS:
        return
    strength = min(1, age / _FADE, (_SECONDS - age) / _FADE)
    heading, news = proclamation(world)
    news = text.fit(news, canvas.px(theme.BODY), canvas.px(field.width - 20), "bold")
    lines: tuple[tuple[pygame.Surface, float], ...] = (
        (text.render(heading, canvas.px(30), theme.GOLD, "display", canvas.px(2.5)), 26),
        (text.render(news, canvas.px(theme.BODY), theme.TEXT, "bold", canvas.px(2)), 56),
    )
    for line, y in lines:
        faded = line.copy()
        faded.set_alpha(round(255 * strength))
        canvas.image(faded, (field.centerx, field.y + y))
