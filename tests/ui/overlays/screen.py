"""Draws overlays over a real match, and keeps every piece of text that their panels print."""

from functools import cache
from unittest.mock import patch

import pygame
from pygame import FRect

from game.core.sim.bots import BOTS, Pilot
from game.core.sim.match import Sandbox, new_match
from game.core.sim.step import step
from game.store.arenas import DEFAULT_ARENA, load_arena
from game.store.rules import load_rules
from game.ui.drawing.camera import Camera
from game.ui.graphics.canvas import Canvas
from game.ui.hud import strip
from game.ui.overlays import Overlays


def dawn(warlord="morrow", rules=None):
    """A match just after the warlord's first move."""
    return _dawn(warlord, rules) if rules else _plain_dawn(warlord).copy()


@cache
def _plain_dawn(warlord):
    return _dawn(warlord, load_rules())


def _dawn(warlord, rules):
    world = new_match(rules, load_arena(DEFAULT_ARENA), 3, warlord, Sandbox)
    step(world, Pilot(BOTS["idle"], 0)(world))
    return world


@cache
def _first_fight():
    world, bot = dawn(), Pilot(BOTS["novice"], 3)
    while not (world.tally["hit"] > 3 and world.trace.morale and world.trace.morale.chance.any()):
        assert world.result is None
        step(world, bot(world))
    return world


def fight():
    """A match against the deepest warlord, with blows being struck."""
    return _first_fight().copy()


class Screen:
    def __init__(self, world, names, size=(1280, 720), interface_scale=1.0):
        self.world, self.overlays = world, Overlays(names)
        self.canvas = Canvas(pygame.Surface(size), interface_scale)
        self.camera = Camera(pygame.Rect((0, 0), size), world.arena.width, world.arena.height)
        self.area = FRect(self.canvas.area.move(0, strip.HEIGHT).clip(self.canvas.area))
        self.printed = {}
        """For each panel, what it last printed: (text, place on the screen, size in units)."""
        self.painted = []
        """The panels that were painted in the last frame."""

    def frame(self):
        lines, real = [], Canvas.text

        def record(canvas, text, at, size, *args, **keywords):
            place = real(canvas, text, at, size, *args, **keywords)
            lines.append(
                (
                    canvas,
                    text,
                    place,
                    size,
                    canvas.measure(text, size, keywords.get("face", "regular")),
                )
            )
            return place

        self.canvas.surface.fill("black")
        self.play = self.overlays.arrange(self.canvas, self.area)
        self.camera.viewport = self.canvas.pixels(self.play)
        with patch.object(Canvas, "text", record):
            self.overlays.draw_ground(self.canvas, self.camera, self.world)
            self.overlays.draw_over(self.canvas, self.camera, self.world)
        self.painted, self.cut_short = [], []
        for name, panel in self.overlays._panels.items():
            if own := [line for line in lines if line[0].surface is panel.picture]:
                zoom = own[0][0].scale / self.canvas.scale
                self.painted.append(name)
                self.printed[name] = [
                    (text, FRect([n * zoom for n in place]).move(panel.place.topleft), size * zoom)
                    for _, text, place, size, _ in own
                    if text
                ]
                self.cut_short += [text for _, text, place, _, wide in own if wide > place.w + 1]
        self.on_map = [text for canvas, text, *_ in lines if canvas is self.canvas]
        return self

    def says(self, name):
        return " ".join(text for text, _, _ in self.printed[name]).replace(
            "\N{NO-BREAK SPACE}", " "
        )

    def click(self, name, label):
        place = next(place for text, place, _ in self.printed[name] if text.startswith(label))
        assert self.overlays.click(place.center)
        return self.frame()

    def select(self, row):
        self.overlays.selected = int(self.world.agents.id[row])
        return self.frame()

    def pixels(self):
        return pygame.surfarray.array3d(self.canvas.surface.subsurface(self.camera.viewport))
