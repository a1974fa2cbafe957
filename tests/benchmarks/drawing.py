"""What it costs to draw the world alone: `python -m tests.benchmarks.drawing [--minutes 60]`."""

import argparse
import resource
import time

import numpy as np
import pygame

from game.core.rules.campaign import WEATHERS
from game.core.sim.bots import BOTS, Pilot
from game.core.sim.commands import AddWall, Command
from game.core.sim.edits import apply
from game.core.sim.exhibits import open_exhibit
from game.core.sim.match import new_match
from game.core.sim.step import step
from game.core.sim.terrain.arena import Obstacle
from game.store.arenas import load_arena
from game.store.rules import load_rules
from game.ui.drawing.camera import Camera
from game.ui.drawing.renderer import Renderer


class Screen:
    def __init__(self, world, size):
        self.world, self.renderer, self.surface = world, Renderer(1), pygame.Surface(size)
        self.camera = Camera(self.surface.get_rect(), world.arena.width, world.arena.height)

    def frame(self, events=()):
        """Milliseconds of processor time."""
        start = time.process_time()
        self.renderer.observe(self.world, list(events))
        self.renderer.advance(1 / 60)
        self.renderer.draw(self.surface, self.camera, self.world, 0.5)
        return (time.process_time() - start) * 1000


def report(name, costs):
    median, most, worst = np.percentile(costs, [50, 99, 100])
    print(f"{name:<46} median {median:6.1f}   99% {most:6.1f}   worst {worst:6.1f} ms")


def move_camera(name, screen):
    zooms, pans = [], []
    for frame in range(60):
        if frame % 6 == 0:
            screen.camera.zoom(1.15, 500 + 400j)
        zooms.append(screen.frame())
    for _ in range(60):
        screen.camera.pan(-9 - 4j)
        pans.append(screen.frame())
    report(f"{name}, zooming", zooms)
    report(f"{name}, panning", pans)


def ordinary_match():
    world, bot = new_match(load_rules(), load_arena(), 5), Pilot(BOTS["veteran"], 5)
    screen, costs = Screen(world, (1920, 1080)), []
    report("Match at 1920×1080, first frame", [screen.frame()])
    for tick in range(1500):
        world.forced_weather = WEATHERS[tick // 300]
        costs.append(screen.frame(step(world, bot(world))))
    report("Match, through all five weathers", costs)
    apply(world, AddWall(Obstacle(((700, 400), (800, 400), (800, 430), (700, 430)))))
    report("Match, after a wall is drawn", [screen.frame() for _ in range(3)])
    move_camera("Match", screen)


def siege(agents, ticks):
    world = open_exhibit("siege", load_rules(), 1, agents)
    world.forced_weather = "rainy"
    screen, name = Screen(world, (1280, 720)), f"Siege of {agents:,} at 1280×720"
    report(f"{name}, first frame", [screen.frame()])
    report(f"{name}, rain", [screen.frame(step(world, Command())) for _ in range(ticks)])
    move_camera(name, screen)


def soak(minutes):
    """One view watches match after match, drawing every fourth tick."""
    screen = Screen(new_match(load_rules(), load_arena(), 0), (1280, 720))
    bot = Pilot(BOTS["veteran"], 0)
    for minute in range(1, minutes + 1):
        for _ in range(900):
            if screen.world.result:
                screen.world = new_match(load_rules(), load_arena(), minute)
            screen.renderer.advance(3 / 60)
            screen.frame([each for _ in range(4) for each in step(screen.world, bot(screen.world))])
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"minute {minute}: at most {peak:.0f} MB", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, help="watch memory for this much game time instead")
    minutes = parser.parse_args().minutes
    pygame.font.init()
    if minutes:
        soak(minutes)
    else:
        ordinary_match()
        siege(3000, 400)
        siege(20000, 20)
