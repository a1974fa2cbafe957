"""Draws one frame of a scene to a file, with no window."""

import os
from collections.abc import Callable
from pathlib import Path

import pygame

from game.store.settings import SettingsFile
from game.ui.app import App, save_picture
from game.ui.overlays.parts.stopwatch import FRAMES_KEPT
lazy from game.ui.sandbox import SandboxScene
lazy from game.ui.scenes.match import MatchScene

_TIMED_FRAMES = FRAMES_KEPT + 20


def photograph(
    make: Callable[[App], MatchScene | SandboxScene],
    ticks: int,
    size: tuple[int, int],
    path: Path,
) -> None:
    """Saves a scene's frame after so many ticks. It needs no display, and reads no settings."""
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="none")
    pygame.display.init()
    app = App(pygame.Surface(size), SettingsFile(on_disk=False))
    scene = make(app)
    app.push(scene)
    # The timing overlay needs ordinary frames to report; the first one paints all the ground.
    drawn = min(ticks, _TIMED_FRAMES) if "timing" in scene.stage.overlays.active else 0
    scene.fast_forward(ticks - drawn)
    app.frame(0)
    for _ in range(drawn):
        scene.fast_forward(1)
        app.frame(0)
    save_picture(app.surface, path)
