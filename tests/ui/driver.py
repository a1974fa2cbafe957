"""Works the app as a person would, by events, on a surface with no window."""

from unittest.mock import patch

import pygame

from game.core.sim.commands import Spawn
from game.core.sim.edits import apply
from game.store.settings import SettingsFile
from game.ui.app import App
from game.ui.graphics.canvas import Canvas

FRAME = 1 / 60
SCANCODES = {"return": "RETURN", "left shift": "LSHIFT"}


def key_event(kind, name, **more):
    scancode = getattr(pygame, f"KSCAN_{SCANCODES.get(name, name.upper())}")
    details = {"key": pygame.key.key_code(name), "scancode": scancode, "mod": 0} | more
    return pygame.Event(kind, details)


class Driver:
    def __init__(self, size=(1280, 720)):
        self.app = App(pygame.Surface(size), SettingsFile())
        # The living backdrop would play a match behind every menu.
        self.app.backdrop.update = lambda seconds: None

    @property
    def scene(self):
        return self.app.scenes[-1]

    @property
    def showing(self):
        return type(self.scene).__name__ if self.app.scenes else None

    def open(self, scene, *arguments, **keywords):
        self.app.push(scene(self.app, *arguments, **keywords))
        self.frames()
        return self.scene

    def frames(self, count=1, seconds=FRAME):
        for _ in range(count):
            self.app.frame(seconds)

    def read(self):
        """Draws a frame, and gives each line of text on it with its place."""
        lines, draw = {}, Canvas.text

        def note(canvas, text, *arguments, **options):
            lines[text] = draw(canvas, text, *arguments, **options)
            return lines[text]

        with patch.object(Canvas, "text", note):
            self.frames(1, 0)
        return lines

    def send(self, kind, **details):
        self.app.handle(pygame.Event(kind, details))

    def hold(self, name, **more):
        self.app.handle(key_event(pygame.KEYDOWN, name, **more))

    def release(self, name, **more):
        self.app.handle(key_event(pygame.KEYUP, name, **more))

    def press(self, *names, **more):
        for name in names:
            self.hold(name, **more)
            self.release(name, **more)
            self.frames(2)

    def pad(self, *names):
        for name in names:
            button = getattr(pygame, f"CONTROLLER_BUTTON_{name.upper()}")
            self.send(pygame.CONTROLLERBUTTONDOWN, button=button, instance_id=0)
            self.send(pygame.CONTROLLERBUTTONUP, button=button, instance_id=0)
            self.frames(2)

    def type(self, text):
        self.send(pygame.TEXTINPUT, text=text)
        self.frames(2)

    def click_at(self, pixel, button=pygame.BUTTON_LEFT):
        self.send(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0))
        self.send(pygame.MOUSEBUTTONDOWN, pos=pixel, button=button)
        self.send(pygame.MOUSEBUTTONUP, pos=pixel, button=button)
        self.frames(2)

    def click(self, key, across=0.5):
        """Clicks a widget, so far across it."""
        place = self.app.ui.pixels(self.app.ui.places[key])
        self.click_at((place.x + place.width * across, place.centery))

    def drag(self, start, end):
        self.send(pygame.MOUSEBUTTONDOWN, pos=start, button=pygame.BUTTON_LEFT)
        self.frames()
        self.send(pygame.MOUSEMOTION, pos=end, rel=(0, 0), buttons=(1, 0, 0))
        self.frames()
        self.send(pygame.MOUSEBUTTONUP, pos=end, button=pygame.BUTTON_LEFT)
        self.frames(2)

    def play_until(self, done):
        """Lets the match on top run, without drawing, until `done(match)`."""
        match = self.scene
        while not done(match):
            assert not match.world.result, "the match ended first"
            match.session.tick(match.stage.command())
        self.frames()


def start_fight(match, kind="goblin"):
    """Puts a monster in front of the captain."""
    world = match.world
    apply(world, Spawn(kind, world.agents.position[world.captain.row] + 45))
