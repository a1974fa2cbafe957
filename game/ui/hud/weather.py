"""The forecast on the strip, and what today's weather is good and bad for."""

from pygame import FRect

from game.core.rules.campaign import Sky
from game.core.sim.view import View
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas
from game.ui.graphics.words import percentages

# Each of a sky's figures, the tactic that it bears on, and whether more of it helps that tactic.
# Those that bear most on a choice come first.
_TACTICS = (
    ("lightning", "baiting bolts with the banner", 1),
    ("lightning", "standing under it", -1),
    ("company_worth", "the company", 1),
    ("move_price", "shield moves", -1),
    ("dread_lasts", "dread", 1),
    ("heavy_speed", "fighting ogres", -1),
    ("offroad_speed", "leaving the roads", 1),
    ("arrow_stray", "closing on archers", 1),
    ("stamina_return", "dashing", 1),
    ("sight", "keeping watch", 1),
    ("keen_sight", "closing on archers", -1),
)


def tactics(view: View) -> tuple[list[str], list[str]]:
    """Those that today's sky favours, and those that it spoils, by the rules in force."""
    calm, cards = Sky(band=view.sky.band), view.rules.council.everything
    gains = [
        (tactic, way * (getattr(view.sky, name) - getattr(calm, name)))
        for name, tactic, way in _TACTICS
    ]
    woken = [cards[key].name for key in view.active_cards if view.weather in cards[key].when]
    favoured = [tactic for tactic, gain in gains if gain > 0]
    return woken + favoured, [tactic for tactic, gain in gains if gain < 0]


def draw_forecast(canvas: Canvas, cell: FRect, view: View) -> None:
    days_left = view.rules.match.days - view.day if view.raids else len(view.forecast)
    if days_left < 1:
        canvas.text("The last day", cell.center, theme.SMALL, theme.MUTED, anchor="center")
    for row, chances in enumerate(view.forecast[: max(days_left, 0)]):
        y = cell.y + 9 + 20 * row
        label = f"Day {view.day + row + 1}"
        canvas.text(label, (cell.x, y), theme.TINY, theme.MUTED, anchor="midleft", width=42)
        pitch = min((cell.width - 36) / 3, 56)
        for place, (name, chance) in enumerate(list(percentages(chances).items())[:3]):
            x = cell.x + 40 + pitch * place
            canvas.picture(f"weather_{name}", (x + 9, y), 20)
            canvas.text(chance, (x + 20, y), theme.TINY, face="bold", anchor="midleft")
