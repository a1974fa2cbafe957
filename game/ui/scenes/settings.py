"""The settings screen: display, sound and bindings."""

from typing import Any

import pygame
from pygame import FRect

from game.store.settings import (
    DEFAULT_BINDINGS,
    LARGEST_SCALE,
    PAD,
    SMALLEST_SCALE,
    UNBOUND,
    Action,
)
from game.ui.app import App, Scene
from game.ui.graphics import theme
from game.ui.graphics.canvas import columns, stack
from game.ui.input.controls import LABELS, OVERLAY_KEYS, delete_keys, rebound
from game.ui.widgets import Ui

_TABS = ("Display and sound", "Controls")
_SCALES = (SMALLEST_SCALE, 0.9, 1.0, 1.1, LARGEST_SCALE)
_VOLUMES = {
    "effects_volume": "Effects volume",
    "ambience_volume": "Weather volume",
    "music_volume": "Music volume",
}
_SLOTS = ("Key or click", "Or", "Gamepad")
_PAD_SLOT = 2
_REBIND_TIMEOUT = 5.0  # seconds to wait for a button: a pad has no Escape to give up with


def _percent(share: float) -> str:
    return f"{share:.0%}"


class SettingsScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.tab = 0
        self._awaited: tuple[Action, int] | None = None
        self._waited = 0.0

    def handle(self, event: pygame.Event, pressed: int) -> bool:
        if self._awaited is None or pressed == UNBOUND:
            return False
        action, slot = self._awaited
        self._awaited = None
        if pressed in delete_keys():
            pressed = UNBOUND
        elif pressed in OVERLAY_KEYS:
            self.app.notify("The number keys belong to the overlays. Choose another.")
            self.app.sound.play("error")
            return True
        elif pressed == pygame.KSCAN_ESCAPE or (pressed >= PAD) != (slot == _PAD_SLOT):
            return True
        bindings = rebound(self.app.settings.bindings, action, slot, pressed)
        self.app.change_settings(bindings=bindings)
        return True

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._waited += seconds
        if self._waited > _REBIND_TIMEOUT:
            self._awaited = None

    def draw(self, ui: Ui) -> None:
        body = self.page(ui, "Settings", 760, 640)
        self.tab = ui.tabs(next(stack(body)), "tabs", _TABS, self.tab)
        below = FRect(body.x, body.y + 54, body.width, body.height - 54)
        (self._draw_preferences, self._draw_bindings)[self.tab](ui, below)

    def _set(self, name: str, value: Any) -> None:
        if value != getattr(self.app.settings, name):
            self.app.change_settings(**{name: value})

    def _draw_preferences(self, ui: Ui, area: FRect) -> None:
        settings, rows = self.app.settings, stack(area, (area.height - 40) / 8 - 6, 6)
        self._set("fullscreen", ui.toggle(next(rows), "Fullscreen", settings.fullscreen))
        # Steps, not a slider: a slider would move under the pointer as it was dragged.
        scales = sorted({*_SCALES, settings.interface_scale})
        names, now = [*map(_percent, scales)], scales.index(settings.interface_scale)
        self._set("interface_scale", scales[ui.choice(next(rows), "Interface scale", names, now)])
        for name, label in (("reduced_shake", "Less shake"), ("reduced_flashing", "Less flashing")):
            self._set(name, ui.toggle(next(rows), label, getattr(settings, name)))
        for name, label in _VOLUMES.items():
            volume = getattr(settings, name)
            self._set(name, ui.slider(next(rows), label, volume, 0, 1, 0.05, show=_percent))
        hints = "Show the first match's hints again"
        if ui.button(
            next(rows).move_to(height=theme.ROW), hints, enabled=bool(settings.prompts_seen)
        ):
            self._set("prompts_seen", ())
        where = self.app.settings_file.trouble or f"Kept in {self.app.settings_file.path}"
        ui.paragraph(where, next(rows), theme.TINY, theme.MUTED)

    def _draw_bindings(self, ui: Ui, area: FRect) -> None:
        bindings = self.app.settings.bindings
        table = FRect(area.x, area.y + 18, area.width, area.height - 56)
        rows = stack(table, table.height / len(LABELS) - 3, 3)
        for (action, label), row in zip(LABELS.items(), rows, strict=False):
            name, *cells = columns(row, 4)
            ui.text(label, name.midleft, theme.SMALL + 1, anchor="midleft", width=name.width)
            for slot, cell in enumerate(cells):
                waiting = self._awaited == (action, slot)
                shown = "Press…" if waiting else self.app.controls.name(bindings[action][slot])
                if ui.button(cell, shown, key=f"{action} {slot}", primary=waiting):
                    self._awaited, self._waited = (action, slot), 0.0
        for heading, cell in zip(_SLOTS, cells, strict=True):
            ui.text(heading, (cell.centerx, area.y + 6), theme.SMALL, theme.MUTED, anchor="center")
        reset = FRect(0, 0, 170, 34).move_to(bottomright=area.bottomright)
        if ui.button(reset, "Reset all"):
            self._set("bindings", DEFAULT_BINDINGS)
        advice = "Choose a slot to change it."
        if self._awaited:
            advice = "Press the new key or button. Delete empties the slot; Esc keeps it."
        ui.text(advice, (area.x, reset.centery), theme.SMALL, theme.MUTED, anchor="midleft")
