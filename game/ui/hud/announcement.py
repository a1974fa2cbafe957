"""Announces each dawn on a ribbon under the strip: the day, its weather and the raids' roads."""

from pygame import FRect

from game.core.sim.view import View
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas
from game.ui.graphics.words import spaced
from game.ui.hud.hand import corner_width
from game.ui.hud.weather import tactics

_SECONDS, _SLIDE = 5.0, 0.25
_HEIGHT, _SIZE = 34, 15
_LEAST_FIELD = 400  # on a lower field the ribbon would hide a road
_WEATHER = {
    "stormy": "The storm",
    "rainy": "Rain",
    "cloudy": "Cloud",
    "sunny": "Sun",
    "hot": "Heat",
}


def dawn_news(view: View) -> tuple[str, list[str]]:
    """A heading, and the news at each length that it can be told, longest first."""
    roads = [road.name for road in view.raids]
    way = f"{' and '.join(roads)} road{'s' * (len(roads) > 1)}"
    move = f"{view.warlord.name} takes the {way}."
    last = view.day == view.rules.match.days
    heading = "Last day" if last else f"Day {view.day}"
    coming = [kind for kind, count in view.rules.raids.last_day.items() if count and last]
    if (lord := view.rules.roster.warlord) in coming:
        heading, move = f"Last day: {view.warlord.name} in person!", f"Raids take the {way}."
    if others := [spaced(kind) for kind in coming if kind != lord]:
        move = f"Beware the {' and the '.join(others)}. {move}"
    favoured, spoilt = tactics(view)
    at_length, in_brief = (_weather_news(view.weather, favoured[:n], spoilt[:n]) for n in (2, 1))
    briefest = [move] if last else [in_brief, move]
    return heading, [f"{at_length} {move}", f"{in_brief} {move}", *briefest]


def _weather_news(weather: str, favoured: list[str], spoilt: list[str]) -> str:
    parts = (("favours", favoured), ("spoils", spoilt))
    words = "; it ".join(f"{verb} {' and '.join(those)}" for verb, those in parts if those)
    return f"{_WEATHER[weather]} {words or 'favours nobody'}."


def draw_announcement(canvas: Canvas, field: FRect, view: View, *, paused: bool) -> None:
    age = view.since_dawn
    if not view.raids or age > _SECONDS or field.height < _LEAST_FIELD:
        return
    heading, wordings = dawn_news(view)
    indent = canvas.measure(heading, theme.LARGE, "display") + 12
    # A second line would hide the nearest road; the strip says whatever is left out.
    room = field.width - 2 * corner_width(field) - indent - 44
    news = canvas.first_to_fit(wordings, room, _SIZE)
    width = indent + canvas.measure(news, _SIZE) + (32 if news else 20)
    ribbon = FRect(0, 0, width, _HEIGHT).move_to(midbottom=field.midtop)
    # A pause must not catch it half way out.
    ribbon.y += _HEIGHT * (1 if paused else min(1, age / _SLIDE, (_SECONDS - age) / _SLIDE))
    with canvas.clip(field):
        canvas.box(ribbon.inflate(0, 20).move(0, -10), theme.GLASS, theme.GOLD)
        x, y = ribbon.x + 16, ribbon.centery - 1
        canvas.text(heading, (x, y), theme.LARGE, theme.GOLD, face="display", anchor="midleft")
        canvas.text(news, (x + indent, y), _SIZE, anchor="midleft")
