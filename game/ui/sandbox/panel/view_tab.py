"""The View tab: the overlays to switch on, and the sandbox's keys."""

import pygame
from pygame import FRect

from game.ui.graphics import theme
from game.ui.graphics.canvas import columns
from game.ui.graphics.words import spoken
from game.ui.input.controls import delete_keys
from game.ui.overlays import KEYS, NAMES
from game.ui.sandbox.bars.transport import rewind_key
from game.ui.sandbox.session import Session
from game.ui.sandbox.widgets import Flow, chip
from game.ui.widgets import Ui

_HOTKEYS = {
    "Pause and play": (pygame.KSCAN_SPACE,),
    "One tick back or on": (pygame.KSCAN_COMMA, pygame.KSCAN_PERIOD),
    "Slower, faster": (pygame.KSCAN_LEFTBRACKET, pygame.KSCAN_RIGHTBRACKET),
    "Back ten seconds": (rewind_key(),),
    "Restart": (pygame.KSCAN_O,),
    "Search the rules": (pygame.KSCAN_SLASH,),
    "Remove the selected agent": delete_keys()[:1],
    "Zoom, or scroll": (pygame.KSCAN_MINUS, pygame.KSCAN_EQUALS),
    "Hide or show this panel": (pygame.KSCAN_T,),
}


class ViewTab:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._flow = Flow("view")

    def draw(self, ui: Ui, area: FRect) -> None:
        flow, overlays, controls = (
            self._flow,
            self.session.stage.overlays,
            self.session.app.controls,
        )
        with flow.within(ui, area):
            ui.text("Overlays", flow.row(22).topleft, theme.BODY, theme.GOLD, face="display")
            cells = [cell for _ in NAMES[::2] for cell in columns(flow.row(30, 3), 2, 3)]
            for name, cell in zip(NAMES, cells, strict=False):
                lit = name in overlays.active
                if chip(ui, cell, f"overlay {name}", spoken(name), lit=lit):
                    overlays.toggle(name)
                at, ink = (cell.x + 9, cell.centery), theme.RAISED if lit else theme.MUTED
                ui.text(KEYS.get(name, ""), at, theme.TINY, ink, anchor="midleft")
            flow.row(4)
            ui.text("Keys", flow.row(22).topleft, theme.BODY, theme.GOLD, face="display")
            named = {what: [*map(controls.name, codes)] for what, codes in _HOTKEYS.items()}
            for what, names in (named | {"Pan": ["Right drag"]}).items():
                row = flow.row(24, 3)
                ui.text(what, row.midleft, theme.SMALL, anchor="midleft")
                x = row.right
                for name in reversed(names):
                    x = ui.keycap(name, (x, row.centery - 1), "midright").x - 4
