"""A card's face, made from its edits, so that any card in a rules file has one."""

import pygame
from pygame import FRect

from game.core.rules.council import BARE, Boon
from game.core.sim.view import View
from game.ui.council.charts import draw_chart
from game.ui.council.formulas import Case, chart_of
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas, blank
from game.ui.graphics.theme import blend
from game.ui.graphics.words import spaced, spoken
from game.ui.hud.hand import colour_of, emblem_of, family_of
from game.ui.overlays.parts.card_edits import Change, changes_of, most_telling

SIZE = (296, 456)
_HEAD, _FOOT, _WORDS, _PILL, _MOST_LINES = 68, 54, 52, 24, 5
_PARCHMENT, _FADED_INK = (244, 230, 198), (92, 68, 54)
_SMALL = 13


def paint_face(view: View, key: str, scale: float) -> pygame.Surface:
    """`key` is one of `council.everything`, and `scale` is pixels to the unit."""
    canvas, whole = blank(*SIZE, scale), FRect((0, 0), SIZE)
    council, case = view.rules.council, Case(view, *view.without_and_with(key))
    card, family, boon = council.everything[key], family_of(council, key), key.startswith("boons.")
    edits = [changes_of(edit, case.before, case.after) for edit in card.edits]

    colour = colour_of(family)
    canvas.box(whole, colour, theme.INK, 16, 2.5)
    rim = theme.GOLD_LIT if boon else blend(theme.TEXT, 0.4, colour)
    canvas.box(whole.inflate(-10, -10), colour, rim, 12, 3 if boon else 1)
    _draw_head(canvas, card.name, family, emblem_of(council, key), boon=boon)
    page = FRect(12, _HEAD, whole.width - 24, whole.height - _HEAD - _FOOT)
    canvas.box(page, _PARCHMENT, theme.INK)
    inside = page.inflate(-16, -12)
    now = (view.weather, view.shield.name if view.shield else BARE)
    lines = _sentences(canvas, inside.width, edits, now)
    below = len(lines) * _SMALL * theme.LINE + _PILL * bool(card.when) + 8
    well = FRect(inside.x, inside.y + _WORDS, inside.width, inside.height - _WORDS - below)
    with canvas.clip(page):
        _draw_words(canvas, inside.move_to(height=_WORDS - 4), card.text)
        draw_chart(canvas, well, chart_of(case, edits))
        under = inside.move_to(y=well.bottom + 6)
        canvas.paragraph("\n".join(lines), under, _SMALL, _FADED_INK, centred=True)
        if card.when:
            pill = inside.move_to(height=_PILL - 4).move_to(bottom=inside.bottom)
            _draw_condition(canvas, pill, view, card, holds=any(x in now for x in card.when))
    _draw_foot(canvas, FRect(18, page.bottom + 3, whole.width - 36, _FOOT - 12), view, key)
    return canvas.surface


def _draw_head(canvas: Canvas, name: str, family: str, emblem: str, *, boon: bool) -> None:
    middle, room = (42, 38), SIZE[0] - 92
    canvas.circle(middle, 26, theme.INK)
    canvas.circle(middle, 24, theme.GOLD)
    canvas.circle(middle, 21.5, blend(theme.TEXT, 0.3, colour_of(family)))
    canvas.picture(emblem, middle, 38)
    canvas.text(name, (74, 11), 25, face="display", width=room, outline=1.5)
    kind = f"{spaced(family)}{' boon' * boon}".upper()
    canvas.text(kind, (77, 45), theme.TINY, face="bold", width=room)


def _draw_words(canvas: Canvas, area: FRect, text: str) -> None:
    size = 16 if len(canvas.wrap(text, area.width, 16, "bold")) <= 2 else theme.TINY
    lines = canvas.wrap(text, area.width, size, "bold")[:3]
    top = area.centery - len(lines) * size * theme.LINE / 2
    canvas.paragraph(
        "\n".join(lines), area.move_to(y=top), size, theme.INK, face="bold", centred=True
    )


def _sentences(
    canvas: Canvas, width: float, edits: list[list[Change]], now: tuple[str, str]
) -> list[str]:
    lines: list[str] = []
    for changes in edits:
        alike = " Others change too." * (sum(each.after != each.rule.value for each in changes) > 1)
        lines += canvas.wrap(f"{most_telling(changes, now).sentence}.{alike}", width, _SMALL)
    return lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], "…and more."]


def _draw_condition(canvas: Canvas, pill: FRect, view: View, card: Boon, *, holds: bool) -> None:
    words = f"{spoken(' or '.join(card.when))}: {'now' if holds else 'not now'}"
    if chances := [chance for weather, chance in view.forecast[0].items() if weather in card.when]:
        words += f", {sum(chances):.0%} tomorrow"
    canvas.box(pill, theme.GOOD if holds else theme.MUTED, radius=10)
    canvas.text(words, pill.center, theme.TINY, theme.INK, anchor="center", width=pill.width - 8)


def _draw_foot(canvas: Canvas, area: FRect, view: View, key: str) -> None:
    """A pip for each card that the boon needs: full for those held, ringed for this one."""
    council = view.rules.council
    family, needed = family_of(council, key), council.boon_at
    held = sum(council.cards[name].family == family for name in view.hand)
    table, _, name = key.partition(".")
    count, boon = held + (table == "cards" and name not in view.hand), council.boons[family]
    pitch, y = min(17, 60 / needed), area.y + 11
    for pip in range(needed):
        at = (area.x + 8 + pip * pitch, y)
        canvas.circle(at, 7, theme.INK)
        if pip < count:
            canvas.circle(at, 5.5, theme.GOLD_LIT, 0 if pip < held else 2)
    words = f"{count} of {needed} for {boon.name}"
    if count >= needed:
        words = f"{boon.name} is yours" if held >= needed else f"Earns {boon.name}!"
    left = area.x + needed * pitch + 6
    canvas.text(
        words, (left, y), theme.SMALL, face="bold", anchor="midleft", width=area.right - left
    )
    text = boon.text if table == "cards" else f"For holding {needed} {spaced(family)} cards."
    canvas.text(text, (area.x, y + 10), theme.TINY, width=area.width)
