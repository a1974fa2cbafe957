"""Draws worlds for tests, and compares the pictures."""

import numpy as np
import pygame

from game.core.sim.step import step
from game.ui.drawing.camera import Camera
from game.ui.drawing.renderer import Renderer
from tests.core.sim.scenes import IDLE


class Eye:
    def __init__(self, world, size=(400, 300)):
        pygame.font.init()
        self.world = world
        self.renderer = Renderer(1)
        self.surface = pygame.Surface(size)
        self.camera = Camera(self.surface.get_rect(), world.arena.width, world.arena.height)

    def look(self, **options):
        self.renderer.draw(self.surface, self.camera, self.world, **options)
        return self.pixels()

    def ground(self, frames=1):
        for _ in range(frames):
            self.renderer.draw_ground(self.surface, self.camera, self.world)
        return self.pixels()

    def agents(self, **options):
        """Over black."""
        self.surface.fill("black")
        self.renderer.draw_agents(self.surface, self.camera, self.world, **options)
        return self.pixels()

    def pixels(self):
        return pygame.surfarray.array3d(self.surface).astype(int)

    def tick(self, command=IDLE):
        events = step(self.world, command)
        self.renderer.observe(self.world, events)
        self.renderer.advance(1 / 60)
        return events

    def show(self, what, rows):
        """Reports a happening as the step would."""
        self.world.report(what, rows, 7)
        self.renderer.observe(self.world, self.world.take_events())


def changed(before, after):
    """The pixels that differ, as x + iy."""
    x, y = np.nonzero((before != after).any(axis=2))
    return x + 1j * y
