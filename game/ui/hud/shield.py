"""The captain's shield on the HUD: the hits that it has left, against whom, and its move."""

from pygame import FRect

from game.core.sim.view import Shield, View
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas
from game.ui.graphics.sprites import shield_sprite
from game.ui.graphics.words import counted, spaced, spoken, with_article

_CLEAR = 150  # kept round a shield on the ground
_COMPARISONS = {1: ("▲", theme.GOOD), 0: ("", theme.TEXT), -1: ("▼", theme.BAD)}


def draw_shield(canvas: Canvas, cell: FRect, view: View, key: str) -> None:
    """`key` is the name of the key that makes the move."""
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
    kind = view.threat or _sample_attackers(view)[0]
    hits = view.hits_left(gear, kind)
    if hits == 1:
        canvas.box(cell.inflate(8, 6), (96, 34, 34), theme.BAD)
    _draw_gear(canvas, gear, (cell.x + 19, cell.y + 15), 32)
    _draw_durability(canvas, FRect(cell.x, cell.bottom - 5, 38, 5), gear)
    count, level = "Last hit!" if hits == 1 else f"{hits} hits left", cell.y + 8
    x = canvas.text(count, (x, level), 15, face="display", anchor="midleft").right + 5
    lord = kind == view.rules.roster.warlord
    name = "warlord" if lord else spaced(kind)
    against = f"against {'the warlord' if lord else with_article(name)}"
    _small_print(canvas, (x, level + 1), cell.right + 6, against, f"v {name}", name)
    _draw_move(canvas, FRect(cell.x + 44, cell.y + 18, room, 20), view, gear, kind, key)


def _draw_durability(canvas: Canvas, bar: FRect, gear: Shield) -> None:
    """The part that the move would spend is gold."""
    canvas.meter(bar, min(gear.durability / gear.full, 1), theme.GOLD)
    kept = min(gear.after_move.durability / gear.full, 1)
    canvas.box(bar.move_to(width=bar.width * kept), theme.DEFENDER, radius=2)


def _draw_move(canvas: Canvas, row: FRect, view: View, gear: Shield, kind: str, key: str) -> None:
    if gear.after_move == gear:
        why = "It has no move" if gear.move == "none" else f"Too worn to {gear.move}"
        last = view.hits_left(gear, kind) == 1
        _small_print(canvas, row.midleft, row.right + 6, "Block, and it bursts" if last else why)
        return
    x, colour = row.x, theme.GOLD if view.can_use_shield else theme.MUTED
    if view.can_use_shield:
        canvas.keycap(key, row.midleft)
    else:  # it rests between moves
        cap = row.move_to(width=canvas.keycap_width(key))
        canvas.box(cap, theme.WELL, radius=5)
        canvas.text(key, cap.center, theme.TINY, theme.FAINT, face="bold", anchor="center")
    at = (x + canvas.keycap_width(key) + 4, row.centery)
    x = canvas.text(spoken(gear.move), at, theme.SMALL, colour, face="bold", anchor="midleft").right
    lost = view.hits_left(gear, kind) - view.hits_left(gear.after_move, kind)
    price = [f"costs {counted(lost, 'hit')}", f"−{counted(lost, 'hit')}", f"−{lost}"]
    if view.move == gear.move == "riposte":
        price = ["armed: block!", "armed"]
    elif not lost:
        price = ["costs no hit", "−0"]
    _small_print(canvas, (x + 5, row.centery + 1), row.right + 6, *price)


def _small_print(canvas: Canvas, at: tuple[float, float], right: float, *wordings: str) -> None:
    """Draws the first wording that fits before `right`."""
    room = right - at[0]
    words = canvas.first_to_fit(wordings, room, theme.TINY) or wordings[-1]
    canvas.text(words, at, theme.TINY, theme.MUTED, anchor="midleft", width=room)


def draw_comparison(
    canvas: Canvas, field: FRect, at: tuple[float, float], view: View, offered: Shield, key: str
) -> None:
    """The hits that a shield on the ground would stop, over those of the one in hand.

    It stands low in the field, above the hints, and keeps clear of the shield's place, `at`.
    """
    inside = field.inflate(-24, -104)
    cell = FRect(0, 0, 420, 38).move_to(bottomleft=inside.bottomleft)
    if cell.inflate(_CLEAR, _CLEAR).collidepoint(at):
        cell.top = inside.top
    canvas.box(cell.inflate(8, 6), theme.WELL, theme.GOLD)
    held, kinds = view.shield, _sample_attackers(view)
    upper, lower = cell.centery - 9, cell.centery + 10
    lanes = [cell.right - 64 * place for place in range(len(kinds), 0, -1)]
    x = canvas.keycap(key, (cell.x + 2, cell.centery - 1)).right + 4
    _draw_gear(canvas, offered, (x + 17, cell.centery), 34)
    x, room = x + 38, lanes[0] - x - 38
    canvas.text(spoken(offered.name), (x, upper), face="display", anchor="midleft", width=room)
    move = "No move" if offered.move == "none" else f"Move: {offered.move}"
    canvas.text(move, (x, lower), theme.TINY, theme.GOLD, face="bold", anchor="midleft")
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


def _sample_attackers(view: View) -> list[str]:
    """A light, a middling and a heavy hitter of the warlord's deck."""
    raiders = view.rules.raiders(view.warlord) or list(view.rules.kinds)
    return list(dict.fromkeys([raiders[0], raiders[len(raiders) // 2], raiders[-1]]))
