"""Immediate-mode widgets: each call draws one, and gives back its value after this frame's input.

A widget is known by its label, or by `key` where labels repeat or change.
"""

from collections.abc import Callable, Sequence

import pygame
from pygame import FRect

from game.ui.graphics import theme
from game.ui.graphics.canvas import columns
from game.ui.graphics.fonts import Face
from game.ui.widgets.focus import FocusCanvas

_PAD_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789 "


def _size(rect: FRect) -> int:
    return theme.BODY if rect.height >= 34 else theme.SMALL


class Ui(FocusCanvas):
    def button(
        self,
        rect: FRect,
        label: str,
        *,
        key: str | None = None,
        primary: bool = False,
        enabled: bool = True,
    ) -> bool:
        pressed = enabled and self.pressed(key or label, rect)
        lit = self.hovered(rect)
        fill, ink = (theme.RAISED_LIT if lit else theme.RAISED), theme.TEXT
        if not enabled:
            fill, ink = theme.WELL, theme.FAINT
        elif primary:
            fill, ink = (theme.GOLD_LIT if lit else theme.GOLD), theme.INK
        self.box(rect, theme.INK)
        top = FRect(rect.topleft, (rect.width, rect.height - 2))
        self.box(top, fill, theme.GOLD_LIT if primary and enabled else theme.EDGE, border=1)
        face: Face = "display" if rect.height >= 34 else "bold"
        size = rect.height / 2 if face == "display" else theme.SMALL
        self.text(label, top.center, size, ink, face=face, anchor="center", width=rect.width - 8)
        return pressed

    def toggle(self, rect: FRect, label: str, value: bool, *, key: str | None = None) -> bool:
        value ^= self.pressed(key or label, rect)
        switch = FRect(0, 0, 40, 20).move_to(midright=(rect.right - 10, rect.centery))
        self._row(rect, label, switch.width + 30)
        self.box(switch, theme.GOLD if value else theme.INK, theme.EDGE, 10, 1)
        knob = (switch.right - 10 if value else switch.x + 10, switch.centery)
        self.circle(knob, 7, theme.INK if value else theme.MUTED)
        beside = (switch.x - 8, rect.centery)
        self.text("On" if value else "Off", beside, theme.TINY, theme.MUTED, anchor="midright")
        return value

    def choice(
        self, rect: FRect, label: str, options: Sequence[str], index: int, *, key: str | None = None
    ) -> int:
        """One of a few options, between two arrows. Without a label it takes the whole row."""
        width = rect.width * (0.55 if label else 1)
        chooser = FRect(rect.right - width, rect.y, width, rect.height)
        on_left_arrow = self.gesture.name == "click" and 0 <= self.mouse.x - chooser.x < width / 3
        key = key or label
        turn = (-1 if on_left_arrow else 1) if self.pressed(key, rect) else self.nudge(key)
        index = (index + turn) % len(options)
        self._row(rect, label, width)
        for x, way in ((chooser.x + 14, -1), (chooser.right - 14, 1)):
            y = rect.centery
            self.polygon([(x + 4 * way, y), (x - 4 * way, y - 6), (x - 4 * way, y + 6)], theme.GOLD)
        shown = options[index]
        self.text(
            shown, chooser.center, _size(rect), face="bold", anchor="center", width=width - 44
        )
        return index

    def slider(
        self,
        rect: FRect,
        label: str,
        value: float,
        low: float,
        high: float,
        step: float,
        *,
        key: str | None = None,
        show: Callable[[float], str] = "{:g}".format,
    ) -> float:
        """The value comes back unchanged unless it is moved; then it is a multiple of `step`."""
        key = key or label
        self.focusable(key, rect)
        left = rect.x + (rect.width * 0.48 if label else 14)
        track = FRect(left, rect.centery - 4, rect.right - 66 - left, 8)
        wanted = None
        if (mouse := self.drag(key, track.inflate(20, rect.height - 8))) is not None:
            wanted = low + (high - low) * (mouse.x - track.x) / track.width
        elif turn := self.nudge(key):
            wanted = value + turn * step
        if wanted is not None:
            value = min(max(round(round(wanted / step) * step, 9), low), high)
        share = min(max((value - low) / ((high - low) or 1), 0), 1)
        self._row(rect, label, rect.right - left)
        self.meter(track, share, theme.GOLD)
        self.circle((track.x + track.width * share, rect.centery), 7, theme.TEXT)
        end = (rect.right - 8, rect.centery)
        self.text(show(value), end, theme.SMALL, face="bold", anchor="midright", width=50)
        return value

    def tabs(self, rect: FRect, key: str, labels: Sequence[str], index: int) -> int:
        self.focusable(key, rect)
        index = (index + self.nudge(key)) % len(labels)
        cells = columns(rect, len(labels), 0)
        for number, cell in enumerate(cells):
            if self.over(cell) and self.take("click"):
                index = number
                self.play("click")
        self.box(rect, theme.WELL)
        self.box(cells[index], theme.RAISED, theme.GOLD)
        for number, (label, cell) in enumerate(zip(labels, cells, strict=True)):
            ink = theme.TEXT if number == index or self.over(cell) else theme.MUTED
            room = cell.width - 6
            self.text(
                label, cell.center, _size(rect), ink, face="bold", anchor="center", width=room
            )
        return index

    def text_field(
        self, rect: FRect, key: str, value: str, *, hint: str = "", limit: int = 40
    ) -> tuple[str, bool]:
        """Gives the text, and whether Enter ended it. `edit` starts typing without a click.

        On a pad, right adds a letter, up and down change it, and left rubs it out.
        """
        entered = False
        if self.editing == key:
            value = self._typed(value)[:limit]
            entered = self.take("accept")
            clicked_away = self.gesture.name == "click" and not self.over(rect)
            if entered or clicked_away or self.take("back"):
                self.editing = None
        if self.pressed(key, rect):
            self.edit(key)
        editing = self.editing == key
        self.box(rect, theme.WELL, theme.GOLD if editing else theme.EDGE)
        shown = value + (self.gestures.composing if editing else "")
        inside = rect.inflate(-16, 0)
        caret = inside.x + min(self.measure(shown, _size(rect)), inside.width - 2)
        with self.clip(inside):
            if shown:
                self.text(shown, (caret, rect.centery), _size(rect), anchor="midright")
            else:
                self.text(
                    hint, (caret + 4, rect.centery), _size(rect), theme.FAINT, anchor="midleft"
                )
        if editing:
            self.box(FRect(caret, rect.y + 8, 2, rect.height - 16), theme.GOLD, radius=0)
            pygame.key.set_text_input_rect(self.pixels(rect))
        return value, entered

    def describe(self, card: FRect, picture: str, size: float, title: str, words: str) -> None:
        """Fills a card with a picture and, beside it, a title over a few words."""
        self.picture(picture, (card.x + 10 + size / 2, card.centery), size)
        room = FRect(card.x + size + 22, 0, card.width - size - 32, 0)
        lines = len(self.wrap(words, room.width, theme.SMALL))
        top = card.centery - (27 + lines * theme.SMALL * theme.LINE) / 2
        self.text(title, (room.x, top), 20, theme.GOLD, face="display")
        self.paragraph(words, room.move_to(y=top + 26), theme.SMALL)

    def edit(self, key: str) -> None:
        """Gives the keyboard to a text field."""
        self.focus = self.editing = key

    def listing(
        self,
        rect: FRect,
        key: str,
        count: int,
        selected: int,
        draw_row: Callable[[int, FRect], None],
        *,
        row_height: float = 32,
    ) -> int:
        """A list of any length, of which only the rows in view are drawn. Gives the selection."""
        if self.focusable(key, rect):
            page = int(rect.height // row_height)
            moves = {"up": -1, "down": 1, "page_up": -page, "page_down": page}
            moves |= {"home": -count, "end": count}
            wanted = min(max(selected + moves.get(self.gesture.name, 0), 0), max(0, count - 1))
            # At either end the gesture is left for the ring, so that the focus can leave.
            if wanted != selected and self.take(*moves):
                selected = wanted
                self.play("focus")
        show = None
        if self.selections.get(key) != selected:
            show = (selected * row_height, (selected + 1) * row_height)
        self.selections[key] = selected
        self.box(rect, theme.WELL)
        inside = rect.inflate(-8, -8)
        with self.scroll(key, inside, count * row_height, show) as content:
            first = max(0, int((inside.y - content.y) // row_height))
            for index in range(first, min(count, first + int(inside.height // row_height) + 2)):
                row = FRect(content.x, content.y + index * row_height, content.width, row_height)
                if index == selected:
                    self.box(row, theme.RAISED, radius=6)
                draw_row(index, row)
                if self.over(row) and self.take("click"):
                    selected = index
                    self.play("click")
        return selected

    def nudge(self, key: str) -> int:
        """−1 or 1 if left or right was pressed while this widget has the focus."""
        turn = self.take("right") - self.take("left") if self.focus == key else 0
        if turn:
            self.play("focus")
        return turn

    def _row(self, rect: FRect, label: str, control_width: float) -> None:
        lit = self.hovered(rect)
        self.box(rect, theme.WELL, theme.EDGE if lit else None, border=1)
        if label:
            at, room = (rect.x + 12, rect.centery), rect.width - control_width - 22
            self.text(label, at, _size(rect), anchor="midleft", width=room)

    def _typed(self, value: str) -> str:
        gesture = self.gesture
        if self.take("text"):
            return value + gesture.text
        if self.take("paste"):
            try:
                return value + " ".join(pygame.scrap.get_text().split())
            except UnicodeDecodeError, pygame.error:
                self.notify("Nothing was pasted: the clipboard does not hold UTF-8 text.")
        if self.take("erase") or (gesture.from_pad and self.take("left")):
            return value[:-1]
        if gesture.from_pad and self.take("right"):
            return value + ("a" if value else "A")
        if gesture.from_pad and self.take("up", "down"):
            turn = 1 if gesture.name == "down" else -1
            letter = _PAD_LETTERS.find(value[-1]) + turn if value else 0
            return value[:-1] + _PAD_LETTERS[letter % len(_PAD_LETTERS)]
        self.take("space")  # it arrives again as text
        return value
