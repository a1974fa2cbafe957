"""Holds the game still, to choose from the council's offer or to read the hand."""

from functools import cache, partial

import pygame
from pygame import FRect

from game.core.rules.cards import held_with_boons
from game.core.sim.view import view_of
from game.ui.app import App, Scene
from game.ui.council.face import SIZE, paint_face
from game.ui.graphics import theme
from game.ui.graphics.canvas import columns
from game.ui.hud import strip
from game.ui.hud.hand import draw_tag
from game.ui.input.controls import OVERLAY_KEYS
from game.ui.stage import Stage
from game.ui.widgets import Ui

DEALING = 0.3  # seconds, in which a press left over from the fight chooses nothing
_BLUR = (64, 36)  # the last frame is shrunk to this, and stretched again
_PAGE = 4  # cards of the hand that are shown at once
_HEAD, _FOOT, _GAP, _LIFT = 72, 84, 20, 8


class CouncilScene(Scene):
    def __init__(self, app: App, stage: Stage, *, may_choose: bool) -> None:
        super().__init__(app)
        self.stage = stage
        self.view = view = view_of(stage.world)
        may_choose = may_choose and bool(view.captain) and not view.result
        self.offer = [f"cards.{name}" for name in view.offer if may_choose]
        self.held = held_with_boons(view.rules, view.hand)
        self.reading = None if self.offer else 0
        """The place in the hand that is being read; None while the offer is shown."""
        self.first_focus = next(iter(self.offer or self.held), None)
        self._age = 0.0
        self._face = cache(partial(paint_face, view))
        self._behind = pygame.transform.smoothscale(app.surface, _BLUR)

    def handle(self, event: pygame.Event, pressed: int) -> bool:
        if self.app.controls.action(pressed) in ("council", "pause"):
            self.back()
        elif self.reading is None and pressed in OVERLAY_KEYS[: len(self.offer)]:
            self._keep(OVERLAY_KEYS.index(pressed))
        else:
            return False
        return True

    def update(self, seconds: float) -> None:
        self._age += seconds

    def _keep(self, place: int) -> None:
        if self._age >= DEALING:
            self.stage.choice, self.stage.clock.paused = place, False
            self.app.pop()

    def draw(self, ui: Ui) -> None:
        if self._behind.size != ui.surface.size:
            self._behind = pygame.transform.smoothscale(self._behind, ui.surface.size)
        ui.surface.blit(self._behind)
        ui.veil(170)
        strip.draw_strip(ui, ui.area.move_to(height=strip.HEIGHT), self.view, self.app.controls)
        head = FRect(16, strip.HEIGHT, ui.area.width - 32, _HEAD)
        table = FRect(head.x, head.bottom, head.width, ui.area.height - head.bottom - _FOOT)
        if self.reading is None:
            self._draw_offer(ui, head, table)
        else:
            self._draw_hand(ui, head, table, self.reading)
        self._draw_foot(ui, FRect(head.x, ui.area.bottom - 46, head.width, 36))

    def _draw_offer(self, ui: Ui, head: FRect, table: FRect) -> None:
        more = self.view.offers_waiting - 1
        waiting = f" {more} more {'offers wait' if more > 1 else 'offer waits'}." * bool(more)
        _draw_title(ui, head, "The council", f"Keep one card for the rest of the match.{waiting}")
        places = _places(table, len(self.offer))
        for number, (key, place) in enumerate(zip(self.offer, places, strict=True)):
            button = place.inflate(-24, -32)  # so that the card hides the usual ring
            lit = ui.over(button) if ui.gestures.pointing else ui.focus == key
            if ui.pressed(key, button):
                self._keep(number)
            self._draw_card(ui, key, place, lit=lit)
            if lit or not self.app.controls.on_pad:
                cap = "A" if self.app.controls.on_pad else str(number + 1)
                ui.keycap(cap, (place.centerx, place.bottom + 16), "center")

    def _draw_hand(self, ui: Ui, head: FRect, table: FRect, reading: int) -> None:
        words = "A dim tag's condition does not hold now."
        if not self.held:
            words = "It is empty. Cards that you keep will be here."
        elif len(self.held) == len(self.view.active_cards):
            words = "All of it is in force."
        _draw_title(ui, head, "Your hand", words)
        first = max(min(reading - reading % _PAGE, len(self.held) - _PAGE), 0)
        page = self.held[first : first + _PAGE]
        for key, place in zip(page, _places(table, len(page)), strict=True):
            self._draw_card(ui, key, place, lit=key == self.held[reading])

    def _draw_card(self, ui: Ui, key: str, place: FRect, *, lit: bool) -> None:
        rise = 60 * max(1 - self._age / DEALING, 0) ** 2 - _LIFT * lit
        place = place.move(0, rise)
        if lit:
            ui.box(place.inflate(8, 8), theme.GOLD_LIT, radius=19)
        ui.image(self._face(key, ui.scale * place.width / SIZE[0]), place.center)

    def _draw_foot(self, ui: Ui, row: FRect) -> None:
        leave = row.move_to(width=120).move_to(right=row.right)
        tags = FRect(row.x, row.y + 3, min(row.width - 264, 156 * len(self.held)), 30)
        places = columns(tags, len(self.held), 4) if self.held else []
        for number, (key, place) in enumerate(zip(self.held, places, strict=True)):
            draw_tag(ui, place, self.view.rules.council, key, lit=key in self.view.active_cards)
            if ui.pressed(key, place) or (self.reading is not None and ui.focus == key):
                self.reading = number
        if self.offer and self.reading is not None and ui.button(leave.move(-128, 0), "The offer"):
            self.reading, ui.focus = None, self.offer[0]
        if ui.button(leave, "Later" if self.offer else "Back"):
            self.back()


def _places(table: FRect, count: int) -> list[FRect]:
    """Side by side in the middle, as large as they fit."""
    gaps = _GAP * (count - 1)
    zoom = min(table.height / SIZE[1], (table.width - gaps) / (SIZE[0] * max(count, 1)))
    row = FRect(0, 0, SIZE[0] * zoom * count + gaps, SIZE[1] * zoom).move_to(center=table.center)
    return columns(row, count, _GAP) if count else []


def _draw_title(ui: Ui, head: FRect, title: str, words: str) -> None:
    ui.text(title, (head.centerx, head.y + 1), 30, theme.GOLD, face="display", anchor="midtop")
    ui.text(words, (head.centerx, head.y + 39), theme.SMALL, theme.MUTED, anchor="midtop")
