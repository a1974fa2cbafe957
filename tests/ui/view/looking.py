"""Draws worlds for tests, and compares the pictures."""

import numpy as np
import pygame

from game.core.sim.step import step
from game.ui.camera import Camera
from game.ui.view import WorldView
from tests.core.sim.scenes import IDLE


class Eye:
    def __init__(self, world, size=(400, 300)):
        pygame.font.init()
        self.world = world
        self.view = WorldView(1)
        self.surface = pygame.Surface(size)
        self.camera = Camera(self.surface.get_rect(), world.arena.width, world.arena.height)

    def look(self, **options):
        self.view.draw(self.surface, self.camera, self.world, **options)
        return self.pixels()

    def ground(self, frames=1):
        for _ in range(frames):
            self.view.draw_ground(self.surface, self.camera, self.world)
        return self.pixels()

    def agents(self, **options):
        """Over black."""
        self.surface.fill("black")
        self.view.draw_agents(self.surface, self.camera, self.world, **options)
        return self.pixels()

    def pixels(self):
        return pygame.surfarray.array3d(self.surface).astype(int)

    def tick(self, command=IDLE):
        events = step(self.world, command)
        self.view.observe(self.world, events)
        self.view.advance(1 / 60)
        return events

    def show(self, what, rows):
        """Reports a happening as the step would."""
        self.world.report(what, rows, 7)
        self.view.observe(self.world, self.world.take_events())


def changed(before, after):
    """The pixels that differ, as x + iy."""
    x, y = np.nonzero((before != after).any(axis=2))
    return x + 1j * y
