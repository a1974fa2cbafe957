"""The light of the hour, and the five weathers. One sky fades into the next."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from game.core.rules.kinds import BODIES
from game.core.sim.arrays import Floats, Vectors, from_xy
from game.core.sim.state.world import World
from game.core.sim.terrain.terrain import Terrain
from game.ui.drawing.art import sky_stamps
from game.ui.drawing.art.stamps import Painter, Stamp, notch
from game.ui.drawing.ground import Light

FADE_SECONDS = 1.5
FADE_STEPS = 5
LIGHT_STEP = 3  # of 255: too slight to see, and the ground is seldom lit afresh
SCORCH = (0.11, 0.05, 0.03)
GROUND_PER_HOLLOW = 26000
DAYLIGHT = {  # by the share of the day that has passed
    0.00: (0.82, 0.82, 0.97),
    0.06: (1.00, 0.91, 0.91),
    0.20: (1.00, 1.00, 1.00),
    0.70: (1.00, 1.00, 0.97),
    0.92: (1.00, 0.89, 0.80),
    1.00: (0.82, 0.82, 0.97),
}

# Places that spread evenly over a unit square however few are taken, and a pace for each.
_ORDER = np.arange(400)
_SPECKS = (_ORDER * 0.7549 + 0.03 * np.sin(_ORDER**2)) + 1j * (0.3 + _ORDER * 0.5698)
_PACES = 0.8 + 0.4 * (_ORDER * 0.4142 % 1)


class Look(NamedTuple):
    """Counts are for a whole viewport; the rest are strengths, up to 1."""

    red: float = 1
    green: float = 1
    blue: float = 1
    scorch: float = 0
    raindrops: float = 0
    gale_drops: float = 0
    clouds: float = 0
    puddles: float = 0
    sunbeams: float = 0
    butterflies: float = 0
    shimmers: float = 0


LOOKS = {
    "stormy": Look(0.52, 0.6, 0.8, gale_drops=340, puddles=1),
    "rainy": Look(0.77, 0.81, 0.94, raindrops=300, puddles=1),
    "cloudy": Look(0.94, 0.95, 1, clouds=1),
    "sunny": Look(1, 1, 0.93, sunbeams=1, butterflies=9),
    "hot": Look(1, 0.95, 0.76, scorch=1, shimmers=48),
}


class Sky:
    def __init__(self, seconds: float) -> None:
        self._seconds = self._drawn_at = seconds
        self._weather = ""
        self._before = self._look = Look()
        self._faded = 1.0
        self._terrain: Terrain | None = None
        self._hollows: Vectors = np.zeros(0, complex)

    def advance(self, seconds: float) -> None:
        self._seconds += seconds

    def light(self, world: World, flash: float) -> Light:
        """Takes up the world's weather, and gives the light on the ground. Call it first."""
        self._fade_to(world.weather)
        look = self._look
        hour = (world.tick - world.dawn_tick) / max(world.dusk_tick - world.dawn_tick, 1)
        if world.day == 1:  # a match opens in the morning, with no night before it
            hour = max(hour, 0.15)
        channels = zip(*DAYLIGHT.values(), strict=True)
        daylight = np.array([np.interp(hour, list(DAYLIGHT), channel) for channel in channels])
        # The darker the sky, the less the hour shows.
        tint = np.array([look.red, look.green, look.blue]) * (1 - (1 - daylight) * look.green**2)
        return Light(_colour(tint + (1 - tint) * flash), _colour(np.multiply(SCORCH, look.scorch)))

    def draw_on_ground(self, painter: Painter, world: World) -> None:
        """Puddles, cracked earth and the shadows of clouds."""
        look = self._look
        if not painter.far:
            self._draw_soil(painter, world.terrain)
        if strength := _in_steps(look.clouds):
            shadow = partial(sky_stamps.cloud_shadow, strength, painter.window_scale)
            painter.put_all_on_screen(shadow, self._drift(painter, 6, 26 + 3j, 250), _ORDER[:6] % 2)

    def draw_air(self, painter: Painter) -> None:
        """What is between the eye and the figures."""
        look, scale = self._look, painter.window_scale
        for count, wind in ((look.raindrops, -90 + 760j), (look.gale_drops, -620 + 900j)):
            if count:
                drops = self._drift(painter, count, wind)
                drop = partial(sky_stamps.raindrop, wind, scale)
                painter.put_all_on_screen(drop, drops, _ORDER[: len(drops)] % 3)
        self._flutter(painter, sky_stamps.splash, (look.raindrops + look.gale_drops) / 7, 0j, 2.5)
        self._flutter(painter, sky_stamps.shimmer, look.shimmers, 5 - 22j, 0.5)
        self._flutter(painter, sky_stamps.butterfly, look.butterflies, 24 - 7j, 3.0)
        if strength := _in_steps(look.sunbeams):
            corner = complex(*painter.surface.get_clip().topleft)
            painter.put_on_screen(sky_stamps.sunbeams(strength, scale), corner)

    def _fade_to(self, weather: str) -> None:
        elapsed, self._drawn_at = self._seconds - self._drawn_at, self._seconds
        if weather != self._weather:
            # A change while time stands still, as in a paused sandbox, shows at once.
            self._faded = 0.0 if self._weather and elapsed else 1.0
            self._weather, self._before = weather, self._look
        self._faded = min(self._faded + elapsed / FADE_SECONDS, 1)
        mixed = np.multiply(self._before, 1 - self._faded) + np.multiply(
            LOOKS[weather], self._faded
        )
        self._look = Look._make(mixed.tolist())

    def _flutter(
        self,
        painter: Painter,
        animation: Callable[[float, float], Stamp],
        count: float,
        velocity: complex,
        cycles_a_second: float,
    ) -> None:
        if not round(count):
            return
        order = _ORDER[: round(count)]
        cycles, age = np.divmod(self._seconds * cycles_a_second + order * 0.618, 1)
        at = self._drift(painter, len(_ORDER), velocity)
        # What does not travel appears somewhere new each time.
        at = at[order if velocity else (order + 37 * cycles.astype(int)) % len(at)]
        scale = painter.window_scale
        painter.put_all_on_screen(lambda frame: animation(frame / 12, scale), at, notch(age, 12))

    def _drift(
        self, painter: Painter, count: float, velocity: complex, margin: float = 30
    ) -> Vectors:
        """Window pixels for things that cross the viewport and come round again."""
        scale, number = painter.window_scale, round(count)
        room = painter.camera.viewport.inflate(2 * margin * scale, 2 * margin * scale)
        moved = velocity * scale * self._seconds * _PACES[:number] + painter.camera.origin
        across = (_SPECKS[:number].real * room.w + moved.real) % room.w
        down = (_SPECKS[:number].imag * room.h + moved.imag) % room.h
        pixels: Vectors = complex(*room.topleft) + across + 1j * down
        return pixels

    def _draw_soil(self, painter: Painter, terrain: Terrain) -> None:
        if terrain is not self._terrain:
            self._terrain, self._hollows = terrain, _hollows(terrain)
        for name, share in (("puddle", self._look.puddles), ("parched", self._look.scorch)):
            if strength := _in_steps(share):
                seen = self._hollows[painter.camera.sees(self._hollows, 40)]
                soil = partial(sky_stamps.soil, name, strength, painter.scale)
                painter.put_all(soil, seen, seen.real.astype(np.int64) % 3)


def _in_steps(strength: float) -> float:
    return round(strength * FADE_STEPS) / FADE_STEPS


def _colour(shares: Floats) -> tuple[int, ...]:
    return tuple(round(255 * share / LIGHT_STEP) * LIGHT_STEP for share in shares.tolist())


def _hollows(terrain: Terrain) -> Vectors:
    """Open places off the roads, where rain gathers and heat cracks the earth."""
    rng, count = np.random.default_rng(2), len(terrain.centres)
    chosen = rng.random(count) < terrain.cell_size**2 / GROUND_PER_HOLLOW
    free = (terrain.regions[BODIES.index("large")] >= 0).reshape(terrain.shape)
    free &= np.roll(free, -2, axis=0)  # crowns and roofs hang over the ground to their north
    chosen &= free.ravel() & ~terrain.on_road
    at: Vectors = (terrain.centres + from_xy(rng.uniform(0, 3, (count, 2))))[chosen]
    clear_of_lairs: Vectors = at[(abs(at[:, None] - terrain.lairs) > 100).all(axis=1)]
    return clear_of_lairs
