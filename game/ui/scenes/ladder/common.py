"""What the ladder's screens share: their layout, and how a standing is shown."""

from typing import NamedTuple

from pygame import FRect

from game.core.mechanics.rating import PLACEMENT_MATCHES
from game.store.ladder import Standing
from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas
from game.ui.widgets.tables import figure, notice


class Layout(NamedTuple):
    table: FRect
    card: FRect
    """For the details of the selected row."""
    switch: FRect
    """For the one control that changes the table."""


def rating_text(row: Standing) -> str:
    return f"{row.rating:.0f}{'?' if row.provisional else ''}"


def rank_text(row: Standing) -> str:
    if row.provisional:
        return f"{row.tier.title()} · placement {row.games} of {PLACEMENT_MATCHES}"
    return f"{row.tier.title()} warlord" if row.warlord else row.tier.title()


def emblem(row: Standing) -> str:
    """The sprite that stands for a row: a warlord's portrait, or a player's badge."""
    return f"{'warlord' if row.warlord else 'tier'}_{row.tier}"


def draw_place(ui: Canvas, cell: FRect, number: int | None) -> None:
    colour = theme.GOLD if number and number <= 3 else theme.MUTED
    ui.text(f"{number or '–'}", cell.center, theme.BODY, colour, face="display", anchor="center")


def draw_rating(ui: Canvas, cell: FRect, row: Standing) -> None:
    figure(ui, cell, rating_text(row), theme.MUTED if row.provisional else theme.TEXT)


def draw_trouble(ui: Canvas, area: FRect, error: str) -> None:
    message = f"{error} Until then you can play, unrated."
    notice(ui, area, "icon_skull", "The ladder cannot be read", message)
