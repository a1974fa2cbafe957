"""A table with headings, and the card beside it that shows the selected row."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from pygame import FRect

from game.ui.graphics import theme
from game.ui.graphics.canvas import Anchor, Canvas, columns
from game.ui.graphics.theme import Colour
from game.ui.widgets.ui import Ui

ROW = 44


class Column(NamedTuple):
    heading: str
    width: float
    """Columns of width 0 share what the others leave."""
    anchor: Anchor = "center"


def table_and_card(area: FRect) -> tuple[FRect, FRect]:
    card = area.move_to(width=max(330, area.width * 0.34)).move_to(right=area.right)
    return area.move_to(width=area.width - card.width - 16), card


def name_cell(
    ui: Canvas,
    cell: FRect,
    image: str | None,
    name: str,
    under: str,
    colour: Colour = theme.TEXT,
    tag: str = "",
) -> None:
    """A name over a line of small print, between its picture and a tag of a few letters."""
    left = ui.picture(image, cell.midleft, 34, "midleft").right + 10 if image else cell.x
    room = cell.right - left - 8
    ui.text(under, (left, cell.centery + 11), theme.TINY, theme.MUTED, anchor="midleft", width=room)
    at, room = (left, cell.centery - 8), room - 50 * bool(tag)
    written = ui.text(name, at, theme.BODY - 1, colour, face="bold", anchor="midleft", width=room)
    if tag:
        ui.badge(tag, (written.right + 8, cell.centery - 9), theme.DEFENDER, "midleft")


def table(
    ui: Ui,
    area: FRect,
    key: str,
    layout: Sequence[Column],
    count: int,
    selected: int,
    draw_row: Callable[[int, Sequence[FRect]], None],
    note: str,
) -> int:
    """A list between its headings and a note. `draw_row` gets a row's index and its cells."""
    widths = [column.width for column in layout]
    # Room is kept for the scroll bar, so that the columns do not shift when one appears.
    shared = (area.width - 24 - sum(widths)) / widths.count(0)

    def cells(y: float, height: float) -> list[FRect]:
        row, x = [], area.x + 4
        for width in widths:
            row.append(FRect(x, y, width or shared, height))
            x = row[-1].right
        return row

    for column, cell in zip(layout, cells(area.y, 20), strict=True):
        at = getattr(cell, column.anchor)
        ui.text(column.heading, at, theme.TINY, theme.MUTED, face="bold", anchor=column.anchor)
    rows = FRect(area.x, area.y + 24, area.width, area.height - 48)
    ui.text(note, area.bottomleft, theme.TINY, theme.MUTED, anchor="bottomleft", width=area.width)
    return ui.listing(
        rows, key, count, selected,
        lambda index, row: draw_row(index, cells(row.y, row.height)), row_height=ROW,
    )  # fmt: skip


def figure(ui: Canvas, cell: FRect, words: str, colour: Colour = theme.TEXT) -> None:
    """The number that a table is ranked by."""
    ui.text(words, cell.center, theme.LARGE - 2, colour, face="display", anchor="center")


def small(ui: Canvas, cell: FRect, words: str, colour: Colour = theme.MUTED) -> None:
    ui.text(words, cell.center, theme.SMALL, colour, anchor="center", width=cell.width)


def card_head(ui: Canvas, card: FRect, image: str, title: str, under: str) -> FRect:
    """Draws a card, headed by a picture and a name. Gives the room left on it."""
    ui.box(card, theme.WELL)
    inside = card.inflate(-32, -28)
    left = ui.picture(image, inside.topleft, 68, "topleft").right + 14
    room = inside.right - left
    ui.text(title, (left, inside.y + 22), theme.LARGE, face="bold", anchor="midleft", width=room)
    ui.text(under, (left, inside.y + 48), theme.SMALL, theme.MUTED, anchor="midleft", width=room)
    return FRect(inside.x, inside.y + 80, inside.width, inside.height - 80)


def tiles(ui: Canvas, area: FRect, figures: Mapping[str, tuple[str, Colour]]) -> None:
    """A row of large figures, each over its label."""
    cells = columns(area, len(figures))
    for (label, (words, colour)), cell in zip(figures.items(), cells, strict=True):
        ui.box(cell, theme.PANEL)
        figure(ui, cell.move(0, -8), words, colour)
        at = cell.centerx, cell.centery + 14
        ui.text(label, at, theme.TINY, theme.MUTED, anchor="center", width=cell.width - 4)


def notice(ui: Canvas, area: FRect, image: str, title: str, message: str) -> None:
    """A picture and a few words, in place of what the area usually holds."""
    ui.box(area, theme.WELL)
    size = min(84, area.height / 3.5)
    x, y = area.centerx, area.centery + size / 2 - 28
    ui.picture(image, (x, y - 22), size, "midbottom")
    ui.text(title, (x, y), theme.LARGE, theme.GOLD, face="display", anchor="center")
    width = min(area.width - 16, 560)
    ui.paragraph(message, FRect(x - width / 2, y + 20, width, 0), theme.SMALL, centred=True)
