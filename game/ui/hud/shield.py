"""The captain's shield on the HUD: how many hits it has left, and against whom."""

from pygame import FRect

from game.core.sim.view import Shield, View
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas
from game.ui.graphics.sprites import shield_sprite
from game.ui.graphics.words import spaced, spoken

_CLEAR = 150  # kept round a shield on the ground
_COMPARISONS = {1: ("▲", theme.GOOD), 0: ("", theme.TEXT), -1: ("▼", theme.BAD)}


def draw_shield(canvas: Canvas, cell: FRect, view: View) -> None:
    gear, x, room = view.shield, cell.x + 44, cell.width - 44
    if gear is None:
        canvas.circle((cell.x + 19, cell.centery), 15, theme.FAINT, 2)
        canvas.text(
            "!", (cell.x + 19, cell.centery), 20, theme.BAD, face="display", anchor="center"
        )
        canvas.text("No shield", (x, cell.y), theme.BODY, theme.BAD, face="display")
        advice = "Take one from the ground" if view.dropped_shields else "Dash clear of blows"
        canvas.text(advice, (x, cell.y + 21), theme.TINY, theme.MUTED, width=room)
        return
    kind = view.threat or _yardsticks(view)[0]
    hits = view.hits_left(gear, kind)
    if hits == 1:
        canvas.box(cell.inflate(8, 6), (96, 34, 34), theme.BAD)
    _draw_gear(canvas, gear, (cell.x + 19, cell.centery), 38)
    count = "Last hit!" if hits == 1 else f"{hits} hits left"
    canvas.text(count, (x, cell.y), theme.BODY, face="display", width=room)
    against = f"against {'an' if kind[:1] in 'aeiou' else 'a'} {spaced(kind)}"
    canvas.text(against, (x, cell.y + 19), theme.SMALL, theme.MUTED, width=room)


def draw_offer(
    canvas: Canvas, field: FRect, at: tuple[float, float], view: View, offered: Shield, key: str
) -> None:
    """The hits that a shield on the ground would stop, over those of the one in hand.

    It stands low in the field, above the hints, and keeps clear of the shield's place, `at`.
    """
    inside = field.inflate(-24, -104)
    cell = FRect(0, 0, 350, 38).move_to(bottomleft=inside.bottomleft)
    if cell.inflate(_CLEAR, _CLEAR).collidepoint(at):
        cell.top = inside.top
    canvas.box(cell.inflate(8, 6), theme.WELL, theme.GOLD)
    held, kinds = view.shield, _yardsticks(view)
    upper, lower = cell.centery - 9, cell.centery + 10
    lanes = [cell.right - 64 * place for place in range(len(kinds), 0, -1)]
    x = canvas.keycap(key, (cell.x + 2, cell.centery - 1)).right + 4
    _draw_gear(canvas, offered, (x + 17, cell.centery), 34)
    x, room = x + 38, lanes[0] - x - 38
    canvas.text(spoken(offered.name), (x, upper), face="display", anchor="midleft", width=room)
    canvas.text("yours stops", (lanes[0] - 4, lower), theme.TINY, theme.MUTED, anchor="midright")
    for kind, x in zip(kinds, lanes, strict=True):
        new, old = view.hits_left(offered, kind), view.hits_left(held, kind) if held else 0
        mark, colour = _COMPARISONS[(new > old) - (new < old)]
        canvas.picture(view.rules.sprite_of(kind), (x + 15, cell.centery), 32)
        canvas.text(
            f"{new}{mark}", (x + 33, upper), theme.SMALL, colour, face="bold", anchor="midleft"
        )
        canvas.text(str(old), (x + 33, lower), theme.TINY, theme.MUTED, anchor="midleft")


def _draw_gear(canvas: Canvas, gear: Shield, at: tuple[float, float], size: float) -> None:
    wear = 1 - gear.durability / gear.full
    canvas.image(shield_sprite(gear.name, canvas.px(size), wear), at)


def _yardsticks(view: View) -> list[str]:
    """A light, a middling and a heavy hitter of the warlord's deck."""
    kinds = view.rules.kinds
    cards = view.rules.raids.cards
    raiders = list(dict.fromkeys(kind for card in view.warlord.deck for kind in cards[card]))
    raiders = sorted(raiders or kinds, key=lambda name: kinds[name].attack)
    return list(dict.fromkeys([raiders[0], raiders[len(raiders) // 2], raiders[-1]]))
