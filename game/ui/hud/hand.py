"""The cards that the player holds, each as a tag in its family's colour."""

import math
from itertools import accumulate

from pygame import FRect

from game.core.rules.cards import held_with_boons
from game.core.rules.council import Council
from game.core.sim.view import View
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas, flow
from game.ui.graphics.sprites import catalogue
from game.ui.graphics.theme import Colour

TAG, _GAP = 24, 4
_COLUMN, _SIGN, _WIDE = 122, 74, 1000
_HOP_SECONDS = 3  # the sign hops for this long after each dawn
_FAMILIES = {
    "nerve": (176, 62, 66),
    "guard": (54, 108, 184),
    "shield": (72, 128, 76),
    "sky": (36, 132, 144),
    "luck": (130, 80, 168),
}
_OTHER_FAMILY = (146, 98, 54)


def family_of(council: Council, key: str) -> str:
    """`key` is one of `council.everything`."""
    table, _, name = key.partition(".")
    return name if table == "boons" else council.cards[name].family


def emblem_of(council: Council, key: str) -> str:
    """A card's own picture if it has one, or else its family's."""
    own = key.replace("cards.", "card_", 1)
    return own if own in catalogue() else f"family_{family_of(council, key)}"


def colour_of(family: str) -> Colour:
    return _FAMILIES.get(family, _OTHER_FAMILY)


def draw_hand(canvas: Canvas, rect: FRect, view: View) -> None:
    """In rows from the top left. Short of room, names are left out, and then tags overlap."""
    council, held = view.rules.council, held_with_boons(view.rules, view.hand)
    names = [council.everything[key].name for key in held]
    widths = [TAG + 10 + canvas.measure(name, theme.TINY, "bold") for name in names]
    places = flow(rect, widths, TAG, _GAP)
    if not all(rect.inflate(1, 1).contains(place) for place in places):
        pitch = min(TAG + _GAP, (rect.width - TAG) / max(len(held) - 1, 1))
        lefts = accumulate([pitch] * (len(held) - 1), initial=rect.x)
        places = [FRect(left, rect.y, TAG, TAG) for left in lefts]
    for key, place in zip(held, places, strict=True):
        draw_tag(canvas, place, council, key, lit=key in view.active_cards or bool(view.result))


def draw_tag(canvas: Canvas, place: FRect, council: Council, key: str, *, lit: bool) -> None:
    """A boon has a golden rim. One whose condition does not hold is dim, and struck through."""
    family, boon = family_of(council, key), key.startswith("boons.")
    canvas.box(place, colour_of(family), theme.GOLD_LIT if boon else theme.INK, 6, 1 + boon)
    x, y = place.x + place.height / 2, place.centery
    canvas.picture(emblem_of(council, key), (x, y), place.height - 5)
    if (room := place.width - place.height) > 0:
        name, at = council.everything[key].name, (place.x + place.height + 2, y)
        canvas.text(name, at, theme.TINY, face="bold", anchor="midleft", width=room - 4)
    if not lit:
        canvas.box(place, (*theme.INK, 165), radius=6)
        canvas.line([(x - 7, y + 7), (x + 7, y - 7)], theme.MUTED, 2)


def corner_width(field: FRect) -> float:
    """What the dawn's ribbon must leave free. On a narrow field the corner drops below it."""
    return 0 if field.width < _WIDE else _COLUMN + 2 * _GAP


def draw_corner(canvas: Canvas, field: FRect, view: View, key: str) -> FRect:
    """The sign of a waiting offer, with the hand under it. Gives the sign's place, if any."""
    narrow = not corner_width(field)  # and then the tags lose their names
    column = FRect(field.x + 4, field.y + 6 + 34 * narrow, _COLUMN, 0 if narrow else field.h * 0.4)
    sign = column.move_to(height=_SIGN * bool(view.offer and not view.result))
    if sign:
        beat = abs(math.sin(view.since_dawn * math.pi)) * (view.since_dawn < _HOP_SECONDS)
        canvas.box(sign, theme.GLASS, theme.GOLD, border=2)
        canvas.picture("icon_council", (sign.x + 25, sign.y + 24 - 5 * beat), 38)
        words = "Council" if view.offers_waiting == 1 else f"{view.offers_waiting} offers"
        canvas.text(words, (sign.x + 47, sign.y + 13), 16, theme.GOLD, face="display")
        canvas.keycap(key, (sign.centerx, sign.bottom - 18), "center")
    draw_hand(canvas, column.move(0, sign.height + _GAP * bool(sign)), view)
    return sign
