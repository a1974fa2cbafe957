"""Turns the step's events into sparks, numbers, shake and hit-stop. None of it touches the world."""

import cmath
import math
from collections import deque
from collections.abc import Callable, Hashable
from typing import NamedTuple

import numpy as np

from game.core.sim.events import Event, Happening
from game.core.sim.tables import MONSTER
from game.core.sim.world import World
from game.ui.camera import Camera
from game.ui.view import flipbooks as books
from game.ui.view import palette
from game.ui.view.stamps import FAR, Painter, Stamp

MOST_EFFECTS = 120  # in each layer
MOST_OF_AN_EVENT = 8
NEAR_CAPTAIN = 80.0  # what happens within this is felt, and has its damage shown
CHEST = -20j
FRAMES = 10


class Effect(NamedTuple):
    book: Callable[..., Stamp]
    details: tuple[Hashable, ...]
    at: complex
    drift: complex
    born: float
    seconds: float


class Effects:
    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self._now = 0.0
        self.below: deque[Effect] = deque(maxlen=MOST_EFFECTS)
        """Drawn under the figures."""
        self.above: deque[Effect] = deque(maxlen=MOST_EFFECTS)
        self.hit_stop = 0.0
        """Seconds for which the game should freeze."""
        self.shake = 0.0
        """In world units."""
        self.lightning = 0.0
        self.pain = 0.0
        """Both flare to 1 and die away."""

    def advance(self, seconds: float) -> None:
        self._now += seconds
        self.shake = max(self.shake * math.exp(-7 * seconds) - 3 * seconds, 0)
        self.lightning = max(self.lightning - 4 * seconds, 0)
        self.pain = max(self.pain - 2.5 * seconds, 0)
        for layer in (self.below, self.above):
            live = [each for each in layer if self._now - each.born < each.seconds]
            layer.clear()
            layer.extend(live)

    def draw(self, painter: Painter, layer: deque[Effect]) -> None:
        frames = FRAMES // 2 if painter.far else FRAMES
        for book, details, at, drift, born, seconds in layer:
            age = (self._now - born) / seconds
            # The fall is quick and the lying long, so it needs more frames.
            steps = frames * 3 if book is books.fall and not painter.far else frames
            picture = book(int(age * steps) / steps, painter.scale, *details)
            painter.put(picture, at + drift * (1 - (1 - age) ** 3))

    def observe(self, world: World, events: list[Event], camera: Camera | None) -> None:
        """`camera` leaves out what nobody would see."""
        row = world.captain.row
        captain = complex(world.agents.position[row]) if row >= 0 else complex(math.inf)
        far = camera is not None and camera.scale < FAR
        for event in events:
            rows = np.arange(len(event.at))
            if camera:
                rows = rows[camera.sees(event.at, 100)]
            if len(rows) > MOST_OF_AN_EVENT:
                rows = rows[abs(event.at[rows] - captain).argsort(kind="stable")]
            for each in rows[: 1 if far else MOST_OF_AN_EVENT]:
                self._show(world, Moment.of(world, event, each, captain))
        if row >= 0 and world.tick <= world.captain.dash_until and world.tick % 3 == 0:
            left = bool(world.agents.facing[row].real < 0)
            self._add(self.below, books.afterimage, 0.25, captain, "captain", left)

    def _show(self, world: World, moment: "Moment") -> None:
        at, chest, degrees = moment.at, moment.at + CHEST, moment.degrees
        match moment.what:
            case Happening.SWING:
                self._swing(world, moment)
            case Happening.HIT:
                self._hit(world, moment)
            case Happening.CRITICAL:
                self._add(self.above, books.sparks, 0.35, chest, degrees, palette.GOLD, 58)
                self._say("Critical!", at - 32j, palette.GOLD, 20)
                self._jolt(6, 0.07)
            case Happening.GLANCE:
                self._say("glancing", at - 28j, palette.STEEL, 14)
            case Happening.BLOCK:
                guard = chest - moment.direction * 22
                self._add(self.above, books.sparks, 0.25, guard, degrees + 180, palette.STEEL, 38)
                self._jolt(3, 0.03)
            case Happening.PARRY:
                self._add(self.above, books.ring, 0.35, chest, 62, palette.WHITE)
                self._say("Parry!", at - 14j, palette.DEFENDER, 22)
                self._jolt(5, 0.09)
            case Happening.SHIELD_WARNING:
                self._add(self.above, books.shards, 0.45, chest, 30, palette.STEEL)
                self._say("One more hit!", at - 38j, palette.GOLD, 19)
            case Happening.SHIELD_BROKEN:
                self._add(self.above, books.ring, 0.45, chest, 96, palette.DEFENDER)
                self._add(self.above, books.shards, 0.75, chest, 80, palette.DEFENDER)
                self._say("Shield broken!", at - 38j, palette.WHITE, 26)
                self._jolt(13, 0.18)
            case Happening.KILL | Happening.DEATH:
                self._die(world, moment)
            case Happening.DASH | Happening.RETREAT | Happening.ESCAPE | Happening.RAID:
                self._add(self.below, books.puff, 0.45, at, 24)
            case Happening.BANNER | Happening.LOOT | Happening.TAKE:
                colour = palette.DEFENDER if moment.what is Happening.BANNER else palette.GOLD
                self._add(self.below, books.ring, 0.5, at, 60, colour)
            case Happening.ROUT:
                self._add(self.below, books.ring, 0.6, at, 110, palette.WHITE)
                self._say("Routed!", at - 40j, palette.WHITE, 30)
            case Happening.RALLY:
                self._add(self.below, books.ring, 0.45, at, 40, palette.DANGER)
                self._say("Rallied", at, palette.MONSTER, 16)
            case Happening.LIGHTNING:
                radius = world.rules.weather.lightning_radius
                self._add(self.below, books.scorch, 4.0, at, radius)
                self._add(self.above, books.ring, 0.35, at, radius, palette.SPARK)
                self._add(self.above, books.bolt, 0.35, at, int(self._rng.integers(3)))
                self.lightning = 1.0
                self._jolt(8)

    def _swing(self, world: World, moment: "Moment") -> None:
        kinds, kind = world.tables.kinds, moment.kind
        radius = min(float(kinds.radius[kind] + kinds.reach[kind]), 200) + 12
        arc = world.rules.captain.strike_arc if moment.is_captain else 100
        colour = palette.DANGER if kinds.side[kind] == MONSTER else palette.DEFENDER
        at = moment.at + CHEST / 2
        self._add(self.above, books.slash, 0.2, at, moment.degrees, radius, arc, colour)
        if kinds.heavy[kind]:
            self._add(self.below, books.puff, 0.5, moment.at + moment.direction * radius * 0.8, 34)
            self._jolt(5 * moment.near_captain)

    def _hit(self, world: World, moment: "Moment") -> None:
        hostile = world.tables.kinds.side[moment.kind] == MONSTER
        colour = palette.SPARK if hostile else palette.DANGER
        self._add(self.above, books.sparks, 0.25, moment.at + CHEST, moment.degrees, colour, 32)
        if moment.is_captain:
            self.pain = 1.0
            self._say(f"-{moment.amount:.0f}", moment.at - 8j, "#ff8070", 22, moment.direction)
            self._jolt(min(4 + moment.amount / 3, 12), 0.05)
        elif hostile and moment.near_captain:
            self._say(f"{moment.amount:.0f}", moment.at, palette.WHITE, 19, moment.direction)
            if world.agents.strike_tick[world.captain.row] == world.tick - 1:
                self._jolt(2.5, 0.035)
        elif world.tables.kinds.speed[moment.kind] == 0:
            self._add(self.above, books.shards, 0.5, moment.at, 36, "#a9713f")
            self._jolt(min(moment.amount / 5, 12))

    def _die(self, world: World, moment: "Moment") -> None:
        kinds, at, left = world.tables.kinds, moment.at, moment.direction.real < 0
        name = kinds.names[moment.kind]
        if kinds.speed[moment.kind] == 0 or kinds.fearless[moment.kind]:  # timber, not flesh
            self._add(self.above, books.puff, 0.9, at, 60)
            self._add(self.above, books.shards, 0.9, at + CHEST, 90, "#a9713f")
            self._jolt(12)
            return
        self._add(self.below, books.fall, 1.3, at, name, left, drift=-14 * moment.direction)
        self._add(self.below, books.puff, 0.45, at, 2 * float(kinds.radius[moment.kind]))
        if moment.what is Happening.DEATH:
            self._add(self.above, books.soul, 1.6, at + CHEST, drift=-46j)
        if name == "captain":
            self._jolt(14, 0.25)

    def _say(self, message: str, at: complex, colour: str, size: float, push: complex = 0j) -> None:
        at = complex(at.real, max(at.imag - 50, 40))
        seconds = 0.6 + 0.05 * len(message)
        self._add(
            self.above, books.words, seconds, at, message, colour, size, drift=push * 20 - 22j
        )

    def _jolt(self, shake: float, stop: float = 0.0) -> None:
        self.shake, self.hit_stop = max(self.shake, shake), max(self.hit_stop, stop)

    def _add(
        self,
        layer: deque[Effect],
        book: Callable[..., Stamp],
        seconds: float,
        at: complex,
        *details: Hashable,
        drift: complex = 0j,
    ) -> None:
        layer.append(Effect(book, details, at, drift, self._now, seconds))


class Moment(NamedTuple):
    """One row of an event."""

    what: Happening
    at: complex
    kind: int
    direction: complex
    amount: float
    is_captain: bool
    near_captain: bool

    @classmethod
    def of(cls, world: World, event: Event, row: int, captain: complex) -> "Moment":
        at, kind = complex(event.at[row]), int(event.kinds[row])
        is_captain = kind >= 0 and world.tables.kinds.names[kind] == "captain"
        direction, amount = complex(event.direction[row]), float(event.amount[row])
        near = abs(at - captain) < NEAR_CAPTAIN
        return cls(event.what, at, kind, direction, amount, is_captain, near)

    @property
    def degrees(self) -> int:
        """The direction, in steps that keep the stamps few."""
        step = 15 if self.is_captain else 45
        return round(math.degrees(cmath.phase(self.direction)) / step) * step % 360
