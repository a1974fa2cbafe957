"""Announces each dawn on a ribbon under the strip: the day, its weather and the raids' roads."""

from pygame import FRect

from game.core.sim.clock import TICK
from game.core.sim.world import World
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.hud.strip import announced_roads

_SECONDS, _SLIDE = 4.0, 0.25
_HEIGHT = 34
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
    day = "Last day: the ram!" if world.day == world.rules.match.days else ""
    lord = world.rules.warlords[world.warlord].name
    return day or f"Day {world.day}", f"{_WEATHER[world.weather]}. {lord} takes the {way}."


def draw_herald(canvas: Canvas, field: FRect, world: World) -> None:
    age = (world.tick - world.dawn_tick) * TICK
    if world.plan is None or age > _SECONDS:
        return
    heading, news = proclamation(world)
    heading_width = canvas.measure(heading, theme.LARGE, "display") + 12
    if heading_width + canvas.measure(news, 15) + 32 > field.width:
        news = ""  # between overlays there is no room, and the strip says the same
    width = heading_width + canvas.measure(news, 15) + (32 if news else 20)
    ribbon = FRect(0, 0, width, _HEIGHT).move_to(midbottom=field.midtop)
    ribbon.y += _HEIGHT * min(1, age / _SLIDE, (_SECONDS - age) / _SLIDE)
    with canvas.clip(field):
        canvas.box(ribbon.inflate(0, 20).move(0, -10), theme.GLASS, theme.GOLD)
        x, y = ribbon.x + 16, ribbon.centery - 1
        canvas.text(heading, (x, y), theme.LARGE, theme.GOLD, face="display", anchor="midleft")
        canvas.text(news, (x + heading_width, y), 15, anchor="midleft")
