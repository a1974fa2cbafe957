"""Throws random edits, rule values, clicks and keys at a sandbox, and checks it after each."""

from collections import Counter

import numpy as np
import pygame
import shapely

from game.core.rules.campaign import WEATHERS
from game.core.sim.arrays import as_xy
from game.core.sim.commands import (
    AddWall,
    DropShield,
    EraseWall,
    Move,
    Remove,
    SetWeather,
    Spawn,
)
from game.core.sim.exhibits.scenery import box
from game.core.sim.terrain.arena import Obstacle
from game.ui.sandbox import SandboxScene

KEYS = [*"zxcvbn1234567890fwasdqejk", "space", "return", "tab", "up", "down", "left", "right"]
KEYS += ["backspace", "delete", "comma", "period", "leftbracket", "rightbracket", "minus", "equals"]
TEXTS = ["", "3", "-1", "nan", "1e999", "3d6", "9d9-L", "[]", '["a"]', "[[0, 1], [1, 0]]", "wolf"]
DICE = ["1d2", "3d6", "4d6-L", "20d20+100", "1d1-1"]
# These would leave the sandbox, or spend the run on building arenas.
AVOIDED = ("leave", "next", "save", "visit", "agents ")
RESHAPING = ("bodies.", "influence.cell", "influence.reach", "match.road_width")
SKIN = 1e-4


def check(world):
    """No NaN anywhere, and nobody in a wall or off the map."""
    agents = world.agents
    columns = vars(agents) | {f"arrows.{name}": each for name, each in vars(world.arrows).items()}
    for name, values in (columns | {"influence": np.array(world.trace.influence)}).items():
        assert not np.isnan(values).any(), name
    assert np.isfinite(agents.position).all() and np.isfinite(agents.health).all()
    for body, navigator in enumerate(world.terrain.navigators):
        at = as_xy(agents.position[agents.alive & (agents.body == body)])
        assert (abs(navigator.nearest_free(at) - at) < SKIN).all(), f"body {body} is in a wall"


def check_against_the_map(world):
    """The same by the arena's own polygons, which owes nothing to the navigators."""
    walls = shapely.union_all([shapely.Polygon(each.outline) for each in world.arena.obstacles])
    inside = shapely.box(0, 0, world.arena.width, world.arena.height).difference(walls)
    at = as_xy(world.agents.position[world.agents.alive])
    assert shapely.dwithin(inside, shapely.points(at), SKIN).all()


class Fuzzer:
    def __init__(self, driver, exhibit, seed, slow_share=0.02):
        """`slow_share` is how often it does something that rebuilds the terrain."""
        self.driver, self.rng, self.slow_share = driver, np.random.default_rng(seed), slow_share
        agents = 60 if exhibit == "siege" else None
        self.scene = driver.open(SandboxScene, exhibit, seed=seed, agents=agents)
        self.session = self.scene.session
        self.done = Counter()

    def run(self, count):
        acts = [self.edit, self.rules, self.click, self.key, self.drag, self.rewind, self.play]
        shares = np.array([8, 3, 4, 2, 1, 0.5, 3])
        while self.done.total() < count:
            act = acts[self.rng.choice(len(acts), p=shares / shares.sum())]
            act = self.wall if self.rng.random() < self.slow_share else act
            self.done[act.__name__] += act() or 1
            if self.driver.showing == "DiscardScene":  # a restart asks first
                self.driver.frames()
                self.driver.click(self.pick(["Keep editing", "Discard edits"]))
            assert self.driver.scene is self.scene
            check(self.session.world)
        check_against_the_map(self.session.world)
        return self.done

    def pick(self, options):
        options = list(options)
        return options[self.rng.integers(len(options))]

    def place(self):
        """Anywhere, a little way off the map included, and often on a round number."""
        arena = self.session.world.arena
        at = self.rng.uniform(-0.05, 1.05, 2) * (arena.width, arena.height)
        return complex(*at.round(self.pick([-2, -1, 6])))

    def edit(self):
        world = self.session.world
        anyone = int(self.pick([*world.agents.id, -1, world.next_id]))
        edits = [
            Spawn(self.pick(world.rules.kinds), self.place(), self.pick([1, 1, 1, 5])),
            Move(anyone, self.place()),
            Remove(anyone),
            Remove(anyone),
            DropShield(self.pick(world.rules.shields), self.place()),
            SetWeather(self.pick([None, *WEATHERS])),
        ]
        assert self.session.edit(self.pick(edits)), self.session.news

    def wall(self):
        at, obstacles = self.place(), self.session.world.arena.obstacles
        if obstacles and self.rng.random() < 0.4:
            edit = EraseWall(complex(*np.mean(self.pick(obstacles).outline, axis=0)))
        else:
            sides = [self.pick([1, 10, 100, 400, 2000]) for _ in "xy"]
            edit = AddWall(Obstacle(box(at.real, at.imag, *sides)))
        assert self.session.edit(edit), self.session.news
        check_against_the_map(self.session.world)

    def rules(self):
        """Values that are each in range. Together they may be refused, which must do no harm."""
        listed, slow = self.session.book.listed, self.rng.random() < 3 * self.slow_share
        keys = [key for key in listed if key.startswith(RESHAPING) == slow]
        # By pattern, so that the many preferences do not crowd out the rules that stand alone.
        patterns = sorted({listed[key].pattern for key in keys})
        changes = {}
        for _ in range(1 if slow else 4):
            pattern = self.pick(patterns)
            key = self.pick(key for key in keys if listed[key].pattern == pattern)
            changes[key] = self.value(listed[key])
        self.session.change_rules(changes)
        self.session.nudge(1)
        return len(changes)

    def value(self, rule):
        if rule.type in ("int", "float"):
            high = (
                min(rule.high, 40) if rule.key in ("match.villagers", "match.goats") else rule.high
            )
            value = self.pick([rule.low, high, self.rng.uniform(rule.low, high)])
            return round(value) if rule.type == "int" else value
        if rule.key.endswith(("damage", "dice")):
            return self.pick(DICE)
        return {"bool": not rule.value, "choice": self.pick(rule.choices or [""])}.get(
            rule.type, rule.value
        )

    def pixel(self):
        """On a widget or on the field."""
        ui, rng = self.driver.app.ui, self.rng
        avoided = [ui.pixels(rect) for key, rect in ui.places.items() if key.startswith(AVOIDED)]
        while True:
            rect = self.pick([*ui.places.values(), *[self.session.stage.field] * 12])
            rect = ui.pixels(rect)
            pixel = tuple(map(int, rect.topleft + rng.random(2) * rect.size))
            if not any(each.inflate(4, 4).collidepoint(pixel) for each in avoided):
                return pixel

    def mouse(self, kind, pixel, button=pygame.BUTTON_LEFT):
        self.driver.send(pygame.MOUSEMOTION, pos=pixel, rel=(9, -7), buttons=(0, 0, button == 3))
        self.driver.send(kind, pos=pixel, button=button)

    def click(self):
        pixel, button = self.pixel(), self.pick([1, 1, 1, 1, 1, 2, 3])
        self.mouse(pygame.MOUSEBUTTONDOWN, pixel, button)
        self.mouse(pygame.MOUSEBUTTONUP, pixel, button)
        self.driver.frames()
        if self.rng.random() < 0.1:
            self.driver.send(pygame.MOUSEWHEEL, y=self.pick([-3, -1, 1, 3]))
            self.driver.frames()

    def drag(self):
        self.mouse(pygame.MOUSEBUTTONDOWN, self.pixel())
        for _ in range(2):
            self.driver.frames()
            pixel = self.pixel()
            self.driver.send(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(1, 0, 0))
        self.mouse(pygame.MOUSEBUTTONUP, pixel)
        self.driver.frames()

    def key(self):
        ui, name = self.driver.app.ui, self.pick(KEYS)
        if ui.editing:
            self.driver.type(self.pick(TEXTS))
            name = "return"
        if name == "return" and (ui.focus or "").startswith(AVOIDED):
            return
        scancode = getattr(pygame, f"KSCAN_{name.upper()}")
        key = getattr(pygame, f"K_{name if len(name) == 1 else name.upper()}")
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            self.driver.send(kind, scancode=scancode, key=key, mod=0)
        self.driver.frames()

    def rewind(self):
        """Whatever has been done, going back and then forward again must end in the same state."""
        timeline = self.session.timeline
        now, state = timeline.world.tick, timeline.world.state_hash()
        timeline.seek(now - int(self.rng.integers(1, 30)))
        check(timeline.world)
        timeline.seek(now)
        assert timeline.world.state_hash() == state
        self.session.rewind(self.pick([0, 0, 5]))
        self.driver.frames()

    def play(self):
        self.session.seeking = None
        self.session.fast_forward(int(self.rng.integers(1, 20)))
