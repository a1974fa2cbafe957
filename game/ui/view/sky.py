"""The light of the hour, and the five weathers. One sky fades into the next."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from pygame import Rect

from game.core.sim.arrays import Vectors
from game.core.sim.tables import BODIES
from game.core.sim.terrain import Terrain
from game.core.sim.world import World
from game.ui.sprites import artwork
from game.ui.view import palette, svg
from game.ui.view.stamps import Painter, Stamp, cached, notch, stamp

FADE_SECONDS = 1.5
HOURS = (0.0, 0.07, 0.25, 0.68, 0.88, 1.0)
DAYLIGHT = np.array(
    [
        (0.80, 0.78, 0.93),  # the short night
        (1.00, 0.90, 0.90),
        (1.00, 1.00, 1.00),
        (1.00, 1.00, 0.97),
        (1.00, 0.87, 0.76),
        (0.80, 0.78, 0.93),
    ]
)


class Look(NamedTuple):
    """Counts are for a whole viewport."""

    light: tuple[float, float, float] = (1, 1, 1)
    glare: tuple[float, float, float] = (0, 0, 0)
    rain: float = 0
    gale: float = 0  # rain that is driven sideways
    clouds: float = 0
    puddles: float = 0
    parched: float = 0
    sunbeams: float = 0
    butterflies: float = 0
    shimmer: float = 0


LOOKS = {
    "stormy": Look((0.50, 0.53, 0.76), gale=330, clouds=1, puddles=1),
    "rainy": Look((0.70, 0.80, 0.93), rain=240, puddles=1),
    "cloudy": Look((0.88, 0.90, 0.94), (4, 4, 9), clouds=1),
    "sunny": Look((1, 1, 0.95), (10, 10, 0), sunbeams=1, butterflies=12),
    "hot": Look((1, 0.86, 0.62), (40, 12, 6), parched=1, sunbeams=1, shimmer=44),
}


class Sky:
    def __init__(self) -> None:
        self._seconds = 0.0
        self._weather: str | None = None
        self._shares: dict[str, float] = {}
        self._unseen = 0.0  # seconds since the last draw
        self._look = Look()

    def advance(self, seconds: float) -> None:
        self._seconds += seconds
        self._unseen += seconds

    def draw_light(self, painter: Painter, world: World, flash: float) -> None:
        """Wets or parches the ground, shades it, and tints it. Figures keep their own colours."""
        look = self._look = self._blend(world.weather)
        if not painter.far:
            self._draw_soil(painter, world.terrain)
        camera = painter.camera
        land = Rect(camera.origin.real, camera.origin.imag, 0, 0)
        land.size = (
            math.ceil(camera.size.real * camera.scale),
            math.ceil(camera.size.imag * camera.scale),
        )
        surface, whole = painter.surface, painter.surface.get_clip()
        surface.set_clip(whole.clip(land))
        if level := round(look.clouds * 6) / 6:
            size = _size(painter)
            for place, at in enumerate(self._drifting(painter, 4, 26 + 3j, margin=330)):
                painter.put_on_screen(_cloud_shadow(place % 2, level, size), at)

        hour = (world.tick - world.dawn_tick) / max(world.dusk_tick - world.dawn_tick, 1)
        daylight = np.array([np.interp(min(hour, 1), HOURS, channel) for channel in DAYLIGHT.T])
        # The darker the sky, the less the hour shows.
        light = np.array(look.light) * (1 - (1 - daylight) * look.light[1] ** 2)
        light += (1 - light) * flash
        surface.fill(np.rint(255 * light).astype(int).tolist(), None, pygame.BLEND_RGB_MULT)
        glare = np.rint(np.array(look.glare) + 30 * flash).astype(int)
        if glare.any():
            surface.fill(glare.tolist(), None, pygame.BLEND_RGB_ADD)
        surface.set_clip(whole)

    def draw_air(self, painter: Painter, pain: float) -> None:
        """What is between the eye and the figures."""
        look, size, corner = self._look, _size(painter), complex(*painter.camera.viewport.topleft)
        for count, velocity in ((look.rain, -90 + 760j), (look.gale, -620 + 900j)):
            drops = self._drifting(painter, count, velocity)
            painter.put_all_on_screen(
                lambda near, velocity=velocity: _raindrop(velocity, near, size),
                drops,
                np.arange(len(drops)) % 3,
            )
        for book, count, velocity, rate in (
            (_splash, (look.rain + look.gale) / 7, 0j, 2.5),
            (_shimmer, look.shimmer, 5 - 22j, 0.5),
            (_butterfly, look.butterflies, 24 - 7j, 3.0),
        ):
            at = self._drifting(painter, count, velocity)
            cycles, age = np.divmod(self._seconds * rate + np.arange(len(at)) * 0.618, 1)
            if book is _splash:  # each lands somewhere new
                at = np.roll(self._drifting(painter, 200, 0j), 1)[
                    (cycles * 37 + np.arange(len(at))).astype(int) % 200
                ]
            painter.put_all_on_screen(
                lambda frame, book=book: book(frame / 8, size), at, notch(age, 8)
            )
        if level := round(look.sunbeams * 6) / 6:
            painter.put_on_screen(_sunbeams(level, size), corner)
        if pain:
            _draw_pain(painter, pain)

    def _blend(self, weather: str) -> Look:
        """A change while time stands still, as in a paused sandbox, shows at once."""
        paused_change = weather != self._weather and not self._unseen
        step = 1 if paused_change or not self._shares else self._unseen / FADE_SECONDS
        self._weather, self._unseen = weather, 0.0
        shares = {name: share - step for name, share in self._shares.items() if name != weather}
        self._shares = {name: share for name, share in shares.items() if share > 0}
        self._shares[weather] = 1 - sum(self._shares.values())
        mixed = [
            sum(np.multiply(LOOKS[name][field], share) for name, share in self._shares.items())
            for field in range(len(Look._fields))
        ]
        return Look._make(mixed)

    def _drifting(
        self, painter: Painter, count: float, velocity: complex, margin: float = 30
    ) -> Vectors:
        """Window pixels for things that cross the viewport and come round again."""
        view, size = painter.camera.viewport, _size(painter)
        room = view.inflate(2 * margin * size, 2 * margin * size)
        starts, paces = (column[: round(count)] for column in _specks())
        moved = velocity * size * self._seconds * paces + painter.camera.origin
        across = (starts.real * room.w + moved.real) % room.w
        down = (starts.imag * room.h + moved.imag) % room.h
        return complex(*room.topleft) + across + 1j * down

    def _draw_soil(self, painter: Painter, terrain: Terrain) -> None:
        for name, share in (("puddle", self._look.puddles), ("parched", self._look.parched)):
            if level := round(share * 5) / 5:
                at = _hollows(terrain)
                which = painter.camera.sees(at, 40).nonzero()[0]
                painter.put_all(
                    lambda size, name=name, level=level: _soil(name, size, level, painter.scale),
                    at[which],
                    which % 3,
                )


def _size(painter: Painter) -> float:
    """Pixels to a unit of things in the air, which keep their size at any zoom."""
    return max(round(painter.camera.viewport.h / 900, 1), 0.4)


@cache
def _specks() -> tuple[Vectors, Vectors]:
    """Places spread evenly over a unit square, however few are taken, and a pace for each."""
    rng, order = np.random.default_rng(1), np.arange(400)
    starts = (0.3 + order * 0.7549) % 1 + 1j * ((0.3 + order * 0.5698) % 1)
    jitter = rng.normal(0, 0.02, (400, 2)) @ [1, 1j]
    return starts + jitter, rng.uniform(0.8, 1.2, 400) + 0j


@lru_cache(maxsize=1)
def _hollows(terrain: Terrain) -> Vectors:
    """Open places, where rain gathers and heat cracks the earth."""
    open_ground = terrain.centres[terrain.regions[BODIES.index("large")] >= 0]
    chances = np.random.default_rng(2).random(len(terrain.centres))
    share = terrain.arena.width * terrain.arena.height / len(terrain.centres) / 26000
    return open_ground[chances[terrain.regions[BODIES.index("large")] >= 0] < share]


@cached
def _soil(name: str, size: int, opacity: float, scale: float) -> Stamp:
    markup = svg.placed(artwork(name).markup, size=0.65 + 0.2 * size, degrees=180 * (size % 2))
    return stamp(markup, 40, scale).faded(opacity)


@cached
def _raindrop(velocity: complex, nearness: int, scale: float) -> Stamp:
    streak = svg.line([0, velocity * (0.016 + 0.006 * nearness)])
    return stamp(
        svg.stroke(streak, "#dcecff", 1.3 + 0.3 * nearness, 0.35 + 0.12 * nearness), 34, scale
    )


@cached
def _splash(age: float, scale: float) -> Stamp:
    ripple = svg.oval(0, 2 + 9 * age, 1 + 4 * age)
    return stamp(svg.stroke(ripple, "#dcecff", 1.3, 0.7 * (1 - age)), 13, scale)


@cached
def _shimmer(age: float, scale: float) -> Stamp:
    wisp = [3.5 * math.sin(y / 5 + age * math.tau) + y * 1j for y in range(-20, 21, 2)]
    wisps = svg.line(wisp) + svg.line([point + 11 + 6j for point in wisp[:-5]])
    return stamp(svg.stroke(wisps, "#fff0c8", 2.2, 0.5 * math.sin(math.pi * age)), 30, scale)


@cached
def _butterfly(age: float, scale: float) -> Stamp:
    span, lift = 1.2 + 2.6 * abs(math.cos(math.pi * age)), 2j * math.sin(math.tau * age)
    wings = svg.oval(lift - span, span, 3.6) + svg.oval(lift + span, span, 3.6)
    body = svg.stroke(svg.line([lift - 2j, lift + 3j]), palette.INK, 1.4)
    return stamp(svg.fill(wings, "#fff6c4") + body, 10, scale)


def _softened(markup: str, reach: float, scale: float, middle: complex = 0j) -> Stamp:
    """Drawn small and then enlarged, which is quick and blurs the edges."""
    image, corner = stamp(markup, reach, scale / 8, middle)
    return Stamp(pygame.transform.smoothscale_by(image, 8), corner * 8)


@cached
def _cloud_shadow(shape: int, opacity: float, scale: float) -> Stamp:
    if opacity < 1:
        return _cloud_shadow(shape, 1, scale).faded(opacity)
    lobes = [(-150 + 30j, 75), (-65 - 25j, 100), (55 - 5j, 110), (165 + 35j, 70), (-30 + 55j, 70)]
    path = "".join(svg.oval(at * (1 - 2 * shape), radius, radius * 0.75) for at, radius in lobes)
    markup = f'<path d="{path}" fill="{palette.SHADOW}" fill-opacity="0.2"/>'
    return _softened(markup + svg.fill(svg.box(-260 - 140j, 520 + 280j), "#000", 0.01), 262, scale)


@cached
def _sunbeams(opacity: float, scale: float) -> Stamp:
    if opacity < 1:
        return _sunbeams(1, scale).faded(opacity)
    glow = (
        '<radialGradient id="glow" gradientUnits="userSpaceOnUse" cx="0" cy="0" r="700">'
        '<stop offset="0" stop-color="#fff3b8" stop-opacity="0.6"/>'
        '<stop offset="1" stop-color="#fff3b8" stop-opacity="0"/></radialGradient>'
    )
    beams = ((0.1, 0.22), (0.36, 0.56), (0.68, 0.77), (0.92, 1.1), (1.25, 1.34))
    path = "".join(svg.polygon([0, *svg.arc(700, *beam)]) for beam in beams)
    return _softened(f'{glow}<path d="{path}" fill="url(#glow)"/>', 350, scale, 350 + 350j)


def _draw_pain(painter: Painter, pain: float) -> None:
    """The edges of the view redden."""
    view = painter.camera.viewport
    step = max(view.h // 130, 1)
    for depth in range(6):
        frame = view.inflate(-2 * step * depth, -2 * step * depth)
        red = round(pain * (6 - depth) * 20)
        sides = frame.inflate(0, -2 * step)
        for edge in (
            Rect(frame.x, frame.y, frame.w, step),
            Rect(frame.x, frame.bottom - step, frame.w, step),
            Rect(sides.x, sides.y, step, sides.h),
            Rect(sides.right - step, sides.y, step, sides.h),
        ):
            painter.surface.fill((red, 0, 0), edge, pygame.BLEND_RGB_ADD)
