"""What all scenes share: settings, input, sound, widgets, the ladder and notices."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import pygame

from game.store.errors import UserError
from game.store.ladder import Ladder
from game.store.rules import load_rules
from game.store.settings import Settings, SettingsFile
from game.ui.input.controls import Controls
from game.ui.sound import Sound
from game.ui.widgets import Ui

_NOTICE_SECONDS, _SECONDS_A_LETTER = 2.0, 0.06
_MOST_NOTICES = 3


class Services:
    def __init__(self, surface: pygame.Surface, settings_file: SettingsFile) -> None:
        self.surface = surface
        self.settings_file = settings_file
        self.controls = Controls(self.settings.bindings)
        self.sound = Sound()
        self.ui = Ui(surface, self.sound.play, self.notify)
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
        return Ladder.for_rules(load_rules())

    def notify(self, message: str) -> None:
        """Shows a message over any scene, for long enough to read it."""
        self.notices[message] = _NOTICE_SECONDS + _SECONDS_A_LETTER * len(message)
        self.notices = dict(list(self.notices.items())[-_MOST_NOTICES:])

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Shows a UserError as a notice, and lets the game go on."""
        try:
            yield
        except UserError as error:
            self.notify(str(error))
