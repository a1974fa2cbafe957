"""Announces each dawn on a ribbon under the strip: the day, its weather and the raids' roads."""

from pygame import FRect

from game.core.sim.clock import TICK
from game.core.sim.world import World
from game.ui import theme
from game.ui.canvas import Canvas, stack
from game.ui.hud.strip import announced_roads

_SECONDS, _SLIDE = 4.0, 0.25
_SIZE, _LINE, _MOST_LINES = 15, 19, 2
_WEATHER = {
    "stormy": "A storm: sight is short, and lightning falls",
    "rainy": "Rain: mud slows all off the roads",
    "cloudy": "A grey sky",
    "sunny": "Sun: guards and archers see far",
    "hot": "Heat: stamina returns slowly, and ogres flag",
}


def proclamation(world: World) -> tuple[str, list[str]]:
    """A heading, and the news at each length that it can be told, longest first."""
    roads = announced_roads(world)
    way = f"{' and '.join(roads)} road{'s' * (len(roads) > 1)}"
    move = f"{world.rules.warlords[world.warlord].name} takes the {way}."
    heading = "Last day: the ram!" if world.day == world.rules.match.days else f"Day {world.day}"
    return heading, [f"{_WEATHER[world.weather]}. {move}", move]


def draw_herald(canvas: Canvas, field: FRect, world: World, *, paused: bool) -> None:
    age = (world.tick - world.dawn_tick) * TICK
    if world.plan is None or age > _SECONDS:
        return
    heading, tellings = proclamation(world)
    indent = canvas.measure(heading, theme.LARGE, "display") + 12
    wrapped = (canvas.wrap(news, field.width - indent - 44, _SIZE) for news in tellings)
    lines = next((lines for lines in wrapped if len(lines) <= _MOST_LINES), ())
    width = indent + max((canvas.measure(line, _SIZE) + 12 for line in lines), default=0) + 20
    ribbon = FRect(0, 0, width, _LINE * max(len(lines), 1) + 15).move_to(midbottom=field.midtop)
    # A pause must not catch it half way out.
    ribbon.y += ribbon.height * (1 if paused else min(1, age / _SLIDE, (_SECONDS - age) / _SLIDE))
    with canvas.clip(field):
        canvas.box(ribbon.inflate(0, 20).move(0, -10), theme.GLASS, theme.GOLD)
        at = ribbon.x + 16, ribbon.centery - 1
        canvas.text(heading, at, theme.LARGE, theme.GOLD, face="display", anchor="midleft")
        for line, row in zip(lines, stack(ribbon.move(16 + indent, 6), _LINE, 0), strict=False):
            canvas.text(line, row.midleft, _SIZE, anchor="midleft")
