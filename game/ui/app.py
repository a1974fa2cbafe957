"""Scenes, and the app that stacks them. It draws on any surface, and needs no window."""

import io
from abc import ABC, abstractmethod
from datetime import datetime
from pathlib import Path

import pygame
from pygame import FRect

from game.store.folders import data_folder
from game.store.outputs import write_atomically
from game.store.settings import SettingsFile
from game.ui.backdrop import Backdrop
from game.ui.graphics import theme
from game.ui.services import Services
from game.ui.widgets import Ui

_NOTICE_FLOOR = 58  # clear of the hints and the pause bar


def save_picture(surface: pygame.Surface, path: Path) -> None:
    picture = io.BytesIO()
    pygame.image.save(surface, picture, path.name)
    write_atomically(path, picture.getvalue())


class Scene(ABC):
    """One screen. Only the top scene of the app's stack gets input, is updated and is drawn."""

    first_focus: str | None = None
    """The key of the widget that the ring starts on; else it is the first drawn."""
    navigable = True
    """Whether keys and pads steer the focus ring. The mouse works the widgets regardless."""
    aims = False
    """Whether the mouse aims the captain, so that its pointer is a reticle."""

    def __init__(self, app: App) -> None:
        self.app = app

    def enter(self) -> None:  # noqa: B027 - most scenes have nothing to refresh
        """The scene has come to the top, for the first time or again."""

    def handle(self, event: pygame.Event, pressed: int) -> bool:
        """A raw event, with the mouse in pixels. True keeps it from the widgets and hotkeys.

        `pressed` is the code of the button that went down, if any: see `Controls.action`.
        """
        return False

    def update(self, seconds: float) -> None:
        self.app.backdrop.update(seconds)
        self.app.sound.set_music("title")

    @abstractmethod
    def draw(self, ui: Ui) -> None:
        """Draws the whole window, and acts on what the widgets give back."""

    def back(self) -> None:
        """Escape, or B on a pad."""
        self.app.pop()

    def interrupt(self) -> None:  # noqa: B027 - most scenes have nothing to stop
        """The window lost the focus, or a pad was unplugged."""

    def may_close(self) -> bool:
        """Asked of every scene on the stack when the window is closed."""
        return True

    def page(self, ui: Ui, title: str, width: float = 984, height: float = 640) -> FRect:
        """Draws the backdrop and a titled board with a way back. Gives the room left on it."""
        self.app.backdrop.draw(ui)
        board = FRect(0, 0, min(width, ui.area.width - 32), min(height, ui.area.height - 24))
        inside = ui.panel(board.move_to(center=ui.area.center))
        middle = inside.y + 15
        ui.text(
            title, (inside.x, middle), theme.HEADING, theme.GOLD,
            face="display", anchor="midleft", width=inside.width - 130, outline=2,
        )  # fmt: skip
        # Escape and B do the same, so the ring need not stop here.
        way_back = FRect(0, 0, 104, 30).move_to(midright=(inside.right, middle))
        ui.box(way_back, theme.RAISED_LIT if ui.over(way_back) else theme.RAISED, theme.EDGE)
        ui.keycap("B" if self.app.controls.on_pad else "Esc", (way_back.x + 8, middle - 1))
        ui.text("Back", (way_back.right - 14, middle), theme.SMALL, face="bold", anchor="midright")
        if ui.over(way_back) and ui.take("click"):
            self.back()
        return FRect(inside.x, inside.y + 46, inside.width, inside.height - 46)


class App(Services):
    def __init__(self, surface: pygame.Surface, settings_file: SettingsFile) -> None:
        super().__init__(surface, settings_file)
        self.backdrop = Backdrop(self)
        self.scenes: list[Scene] = []
        """The game ends when this is empty."""

    def push(self, scene: Scene) -> None:
        self._leave()
        self.scenes.append(scene)
        self._enter()

    def pop(self) -> None:
        self._leave()
        self.scenes.pop()
        self._enter()

    def replace(self, scene: Scene) -> None:
        """Puts a scene in place of the top one."""
        self._leave()
        self.scenes[-1] = scene
        self._enter()

    def close(self) -> None:
        """Ends the game, unless a scene has something to ask first; then that scene is shown."""
        while self.scenes and self.scenes[-1].may_close():
            self.pop()

    def handle(self, event: pygame.Event) -> None:
        if not self.scenes:
            return
        pressed = self.controls.handle(event)
        if event.type == pygame.QUIT:
            self.close()
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED):
            self.controls.clear()
            self.ui.gestures.clear()
            self.scenes[-1].interrupt()
        elif self.ui.editing:
            self.controls.ignore(pressed)
            self.ui.gestures.handle(event)
        elif not self.scenes[-1].handle(event, pressed):
            self.ui.gestures.handle(event)
            if self.controls.action(pressed) == "screenshot":
                self._save_screenshot()
            elif self.controls.action(pressed) == "fullscreen":
                self.change_settings(fullscreen=not self.settings.fullscreen)

    def frame(self, seconds: float) -> None:
        """Moves the top scene on by so much real time, and draws it."""
        ui, settings = self.ui, self.settings
        ui.attach(self.surface, settings.interface_scale)
        self.sound.set_volumes(
            settings.effects_volume, settings.ambience_volume, settings.music_volume
        )
        self.sound.update()
        if self.scenes:
            self.scenes[-1].update(seconds)
        if not self.scenes:
            return
        scene = self.scenes[-1]
        ui.begin(seconds, navigable=scene.navigable)
        scene.draw(ui)
        if self.scenes and self.scenes[-1] is scene:
            ui.end()
            if ui.take("back"):
                self.sound.play("back")
                scene.back()
        self._draw_notices(seconds)

    def _leave(self) -> None:
        if self.scenes:
            self.scenes[-1].first_focus = self.ui.focus
        with self.reporting():
            self.settings_file.save()

    def _enter(self) -> None:
        self.controls.clear()
        if self.scenes:
            self.ui.reset(self.scenes[-1].first_focus)
            self.scenes[-1].enter()

    def _save_screenshot(self) -> None:
        path = data_folder() / "screenshots" / f"{datetime.now():%Y-%m-%d %H.%M.%S.%f}.png"
        with self.reporting():
            save_picture(self.surface, path)
            self.notify(f"Saved {path}")

    def _draw_notices(self, seconds: float) -> None:
        room = self.ui.area.move_to(width=740).move_to(midbottom=self.ui.area.midbottom)
        room.y -= _NOTICE_FLOOR
        for message in self.notices:
            room.bottom = self.ui.note(message, room, edge=theme.GOLD).top - 6
        self.notices = {text: left - seconds for text, left in self.notices.items() if left > 0}
