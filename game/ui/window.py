"""The real window, and the loop that feeds the app with its events and time."""

import gc
import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import pygame
from pygame._sdl2 import controller

from game.store.errors import UserError
from game.store.settings import SettingsFile
from game.ui.app import App, Scene
from game.ui.graphics import theme
from game.ui.graphics.sprites import sprite
from game.ui.scenes.title import TitleScene
lazy from game.ui.sandbox import watch

SMALLEST = (800, 450)
_DESKTOP_SHARE = 0.85
_LEAST_RATE = 60  # frames a second, for a display that does not say
_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")


class Window:
    def __init__(self, settings_file: SettingsFile) -> None:
        _open_display()
        self.native = pygame.Window(
            "Shieldfall", _first_size(), resizable=True, allow_high_dpi=True
        )
        self.native.minimum_size = SMALLEST
        self.native.set_icon(sprite("shield_kite", 64))
        self.app = App(self.native.get_surface(), settings_file)
        self._fullscreen = self._typing = False
        self._scenes: list[Scene] = []
        # Text input is on from the start, and an input method would swallow the movement keys.
        pygame.key.stop_text_input()

    def frame(self, seconds: float) -> None:
        events = pygame.event.get()
        self.app.surface = self.native.get_surface()
        density = self.app.surface.width / self.native.size[0]
        for event in events:
            if event.type == pygame.DROPFILE and self.app.scenes:
                self.app.scenes[-1].interrupt()
                watch(self.app, Path(event.file))
            else:
                self.app.handle(in_pixels(event, density))
        self.app.frame(seconds)
        self.native.flip()
        self._follow_app()

    def _follow_app(self) -> None:
        if self._scenes != self.app.scenes:
            before, self._scenes = self._scenes, self.app.scenes.copy()
            aiming = bool(self._scenes) and self._scenes[-1].aims
            # A full collection costs frames, so it is done between scenes, but not as play resumes.
            if not (aiming and self._scenes[-1] in before):
                gc.unfreeze()
                gc.collect()
                gc.freeze()
            with suppress(pygame.error):  # a driver with no pointer
                pygame.mouse.set_cursor(_reticle() if aiming else pygame.SYSTEM_CURSOR_ARROW)
        # With keys or a pad, an idle reticle would look like one of the banner's spots.
        idle = bool(self._scenes) and self._scenes[-1].aims and self.app.controls.pointer is None
        pygame.mouse.set_visible(not idle)
        if self._fullscreen != self.app.settings.fullscreen:
            self._fullscreen = not self._fullscreen
            if self._fullscreen:
                self.native.set_fullscreen(desktop=True)
            else:
                self.native.set_windowed()
        if self._typing != bool(self.app.ui.editing):
            self._typing = not self._typing
            if self._typing:
                pygame.key.start_text_input()
            else:
                pygame.key.stop_text_input()


def _reticle() -> pygame.Cursor:
    ring = pygame.Surface((27, 27), pygame.SRCALPHA)
    for colour, rim in ((theme.INK, 2), (theme.TEXT, 0)):
        pygame.draw.aacircle(ring, colour, ring.get_rect().center, 10 + rim, 2 + 2 * rim)
        pygame.draw.aacircle(ring, colour, ring.get_rect().center, 2 + rim)
    return pygame.Cursor(ring.get_rect().center, ring)


def in_pixels(event: pygame.Event, density: float) -> pygame.Event:
    """On a dense display the system counts the mouse in points; all past here counts pixels."""
    for name in ("pos", "rel"):
        if name in event.dict:
            event.dict[name] = tuple(number * density for number in event.dict[name])
    return event


def run(first: Callable[[App], Scene] | None = None) -> None:
    """Opens the window on the title, or on a scene over it, and returns when it is closed."""
    window = Window(SettingsFile())
    app = window.app
    try:
        app.push(TitleScene(app))
        if first:
            app.push(first(app))
        pace, then = pygame.Clock(), time.perf_counter()
        rate = max(_LEAST_RATE, *pygame.display.get_desktop_refresh_rates())
        while app.scenes:
            now = time.perf_counter()  # the clock's own whole milliseconds would judder
            window.frame(now - then)
            then = now
            pace.tick(rate)
    finally:
        app.sound.close()
        pygame.quit()


def _open_display() -> None:
    advice = (
        "The game needs a display. Without one, `simulate` plays a match and `screenshot` draws it."
    )
    try:
        pygame.display.init()
    except pygame.error as error:
        raise UserError(f"{advice} ({error})") from error
    # With no display, SDL falls back on a window that nobody can see or close.
    if pygame.display.get_driver() in _UNSEEN_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
        raise UserError(advice)
    if pygame.display.get_driver() == "x11":
        # X takes the finished pixels as they are. Loading OpenGL to carry them only costs time.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    controller.init()


def _first_size() -> tuple[int, int]:
    width, height = theme.DESIGN_SIZE
    desktop = pygame.display.get_desktop_sizes()[0]
    room = min(desktop[0] / width, desktop[1] / height)
    scale = max(min(room, 1), room * _DESKTOP_SHARE)
    return round(width * scale), round(height * scale)
