"""The cards that the player holds, each as a tag in its family's colour."""

from itertools import accumulate

from pygame import FRect

from game.core.rules.cards import held_with_boons
from game.core.rules.council import Council
from game.core.sim.view import View
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas
from game.ui.graphics.theme import Colour

TAG, _GAP = 24, 4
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


def colour_of(family: str) -> Colour:
    return _FAMILIES.get(family, _OTHER_FAMILY)


def draw_hand(canvas: Canvas, rect: FRect, view: View) -> None:
    """In rows from the top left. Short of room, names are left out, and then tags overlap."""
    council, held = view.rules.council, held_with_boons(view.rules, view.hand)
    names = [council.everything[key].name for key in held]
    places = _flow(rect, [TAG + 10 + canvas.measure(name, theme.TINY, "bold") for name in names])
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
    canvas.picture(f"family_{family}", (x, y), place.height - 5)
    if (room := place.width - place.height) > 0:
        name, at = council.everything[key].name, (place.x + place.height + 2, y)
        canvas.text(name, at, place.height / 2, face="bold", anchor="midleft", width=room - 4)
    if not lit:
        canvas.box(place, (*theme.INK, 165), radius=6)
        canvas.line([(x - 7, y + 7), (x + 7, y - 7)], theme.MUTED, 2)


def _flow(rect: FRect, widths: list[float]) -> list[FRect]:
    places, x, y = [], rect.x, rect.y
    for width in widths:
        if x > rect.x and x + width > rect.right:
            x, y = rect.x, y + TAG + _GAP
        places.append(FRect(x, y, width, TAG))
        x += width + _GAP
    return places
