"""The stack of scenes and all that they share. It draws on any surface, and needs no window."""

from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pygame

from game.store.errors import UserError, not_saved
from game.store.folders import data_folder
from game.store.settings import Settings, SettingsFile
from game.ui.backdrop import Backdrop
from game.ui.graphics import theme
from game.ui.input.controls import Controls
from game.ui.scene import Scene
from game.ui.sound import Sound
from game.ui.widgets import Ui

if TYPE_CHECKING:
    from game.store.ladder import Ladder

_NOTICE_SECONDS, _SECONDS_A_LETTER = 2.0, 0.06
_MOST_NOTICES = 3
_NOTICE_FLOOR = 58  # clear of the hints and the pause bar


def save_picture(surface: pygame.Surface, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        pygame.image.save(surface, path)
    except (OSError, pygame.error) as error:
        raise not_saved(path, error) from error


class App:
    def __init__(self, surface: pygame.Surface, settings_file: SettingsFile) -> None:
        self.surface = surface
        self.settings_file = settings_file
        self.controls = Controls(self.settings.bindings)
        self.sound = Sound()
        self.ui = Ui(surface, self.sound.play)
        self.backdrop = Backdrop(self)
        self.scenes: list[Scene] = []
        """The game ends when this is empty."""
        self.notices: dict[str, float] = {}
        """Messages on the screen, each with the seconds that it has left."""
        if settings_file.trouble:
            self.notify(settings_file.trouble)

    @property
    def settings(self) -> Settings:
        return self.settings_file.current

    def change_settings(self, **changes: Any) -> None:
        """They act at once, and are saved when the scene changes."""
        self.settings_file.change(**changes)
        self.controls.bindings = self.settings.bindings

    @cached_property
    def ladder(self) -> Ladder:
        from game.store.ladder import Ladder
        from game.store.rules import load_rules

        return Ladder(load_rules().warlords)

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

    def notify(self, message: str) -> None:
        """Shows a message over any scene, for long enough to read it."""
        self.notices[message] = _NOTICE_SECONDS + _SECONDS_A_LETTER * len(message)
        self.notices = dict(list(self.notices.items())[-_MOST_NOTICES:])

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
        try:
            self.settings_file.save()
        except UserError as error:
            self.notify(str(error))

    def _enter(self) -> None:
        self.controls.clear()
        if self.scenes:
            self.ui.reset(self.scenes[-1].first_focus)
            self.scenes[-1].enter()

    def _save_screenshot(self) -> None:
        path = data_folder() / "screenshots" / f"{datetime.now():%Y-%m-%d %H.%M.%S.%f}.png"
        try:
            save_picture(self.surface, path)
        except UserError as error:
            self.notify(str(error))
        else:
            self.notify(f"Saved {path}")

    def _draw_notices(self, seconds: float) -> None:
        room = self.ui.area.move_to(width=740).move_to(midbottom=self.ui.area.midbottom)
        room.y -= _NOTICE_FLOOR
        for message in self.notices:
            room.bottom = self.ui.note(message, room, edge=theme.GOLD).top - 6
        self.notices = {text: left - seconds for text, left in self.notices.items() if left > 0}
