"""A warlord's signature and its answer, as the choose screen and a match's opening tell them."""

from pygame import FRect

from game.core.rules.campaign import Warlord
from game.core.sim.view import View
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas

SECONDS = 8.0
_SLIDE, _WIDTH, _PORTRAIT = 0.3, 350, 56
_LEAST_FIELD = 400


def _lines(lord: Warlord) -> list[tuple[str, theme.Colour]]:
    answer = [(f"Answer: {lord.answer}", theme.GOLD)] if lord.answer else []
    return [(lord.signature or "No signature: the plain game.", theme.TEXT), *answer]


def draw_signature(canvas: Canvas, area: FRect, lord: Warlord) -> None:
    for words, colour in _lines(lord):
        area = area.move(0, canvas.paragraph(words, area, theme.SMALL, colour).height + 2)


def draw_opening(canvas: Canvas, field: FRect, view: View, *, paused: bool) -> None:
    """In the village's corner, which the first raid has yet to reach."""
    lord, age = view.warlord, view.since_dawn
    if view.day > 1 or age > SECONDS or not lord.signature or min(field.size) < _LEAST_FIELD:
        return
    if view.shield_in_reach:  # whose comparison stands in the same place
        return
    width = _WIDTH - _PORTRAIT - 30
    lines = sum(len(canvas.wrap(words, width, theme.SMALL)) for words, _ in _lines(lord))
    card = FRect(0, 0, _WIDTH, 46 + lines * theme.SMALL * theme.LINE)
    card.bottomleft = field.x + 8, field.bottom - 66
    card.x -= 0 if paused else (_WIDTH + 8) * (1 - min(1, age / _SLIDE, (SECONDS - age) / _SLIDE))
    with canvas.clip(field):
        canvas.box(card, theme.GLASS, theme.GOLD)
        canvas.picture(f"warlord_{lord.tier}", (card.x + 10, card.y + 10), _PORTRAIT, "topleft")
        x = card.x + _PORTRAIT + 20
        canvas.text(lord.name, (x, card.y + 7), 19, face="display", width=width)
        draw_signature(canvas, FRect(x, card.y + 33, width, 0), lord)
