"""The weather overlay: the wave over its bands, and what today's sky does to play."""

from itertools import pairwise

from pygame import FRect

from game.core.rules import Rules
from game.core.rules.campaign import WEATHERS, Sky
from game.core.sim.view import view_of
from game.ui.graphics import theme
from game.ui.graphics.words import percentages, plain, short, spaced
from game.ui.overlays.overlay import Overlay, Shown
from game.ui.overlays.parts.layout import Heights
from game.ui.overlays.parts.sheet import EXTRA, USEFUL, Sheet
from game.ui.overlays.parts.waves import draw_wave, wave_legend

DAYS_SHOWN = 24
ICON = 18
COLOURS = ((170, 130, 240), (80, 150, 240), (170, 170, 170), (250, 215, 90), (250, 110, 60))
EFFECTS = {
    "sight": "sight ×{}",
    "keen_sight": "{keen} sight ×{}",
    "offroad_speed": "pace off the roads ×{}",
    "heavy_speed": "{heavy} pace ×{}",
    "stamina_return": "stamina returns ×{}",
    "arrow_stray": "arrows stray {}°",
    "lightning": "lightning {} times a minute",
    "company_worth": "the company's worth ×{}",
    "dread_lasts": "dread lasts ×{}",
    "move_price": "moves cost ×{}",
}


class Weather(Overlay):
    name = "weather"
    summary = "The wave behind the sky"
    heights = Heights(140, 400)

    def panel(self, sheet: Sheet, shown: Shown) -> None:
        world, traced = shown.world, shown.world.weather_wave
        wave, bands = traced.wave, dict(zip(WEATHERS, COLOURS, strict=True))
        rising = wave.direction > 0
        sheet.subtitle = (
            f"held {world.weather}; the wave says {WEATHERS[wave.band]}"
            if world.forced_weather
            else f"day {world.day}: {world.weather}, {'rising' if rising else 'falling'}"
        )

        def draw(rect: FRect) -> None:
            plot = draw_wave(sheet.canvas, rect, traced, bands, DAYS_SHOWN, shown.secrets)
            for name, (low, high) in zip(WEATHERS, pairwise(wave.edges), strict=True):
                if plot.at(0, low)[1] - plot.at(0, high)[1] >= ICON:
                    at = (plot.frame.left + 2, plot.at(0, (low + high) / 2)[1])
                    sheet.canvas.picture(f"weather_{name}", at, ICON, "midleft")

        sheet.figure(draw, 72, 340)
        sheet.legend(("line", theme.TEXT, "past days"), *wave_legend(shown.secrets))
        least, most = map(short, wave.step)
        start, end = wave.turning_range
        turn = (
            f"between {plain(min(start, end))} and {plain(max(start, end))}"
            if shown.secrets
            else f"at {plain(wave.thresholds[rising])}"
        )
        sheet.formula(
            f"next = {plain(wave.value)} {'+' if rising else '−'} uniform({least}, {most}); "
            f"turns {turn}"
        )
        for day, chances in enumerate(view_of(world).forecast, world.day + 1):
            told = ", ".join(f"{name} {text}" for name, text in percentages(chances).items())
            sheet.words(f"Day {day}: {told}", USEFUL, theme.TEXT)
        if any(wave.push):
            low, high = wave.push
            sheet.words(f"Pushed {low:.0%} towards storms and {high:.0%} towards heat.", USEFUL)
        sheet.words(f"Today: {_effects(world.sky, world.rules)}.", USEFUL, theme.TEXT)
        sheet.words(
            "At a threshold the wave turns, and that threshold is drawn anew. "
            "No step is wide enough to skip a band.",
            EXTRA,
        )


def _effects(sky: Sky, rules: Rules) -> str:
    calm = Sky(band=sky.band)
    changed = [name for name in EFFECTS if getattr(sky, name) != getattr(calm, name)]
    kinds = {
        trait: " and ".join(spaced(k) for k, kind in rules.kinds.items() if getattr(kind, trait))
        or "nobody's"
        for trait in ("keen", "heavy")
    }
    words = [EFFECTS[name].format(short(getattr(sky, name)), **kinds) for name in changed]
    return ", ".join(words) or "no effect on play"
