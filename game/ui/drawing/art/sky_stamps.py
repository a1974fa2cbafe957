"""The pictures that weather is made of. Ages run from 0 to 1."""

import math

import pygame

from game.ui.drawing.art import svg
from game.ui.drawing.art.palette import INK, SHADOW
from game.ui.drawing.art.stamps import Stamp, cached, stamp
from game.ui.graphics.sprites import artwork, rasterise

WATER, SUNLIGHT = "#dcecff", "#fff3b8"
BLUR = 6


@cached
def soil(name: str, opacity: float, scale: float, size: int) -> Stamp:
    markup = svg.placed(artwork(name).markup, size=0.65 + 0.2 * size, degrees=180 * (size % 2))
    return stamp(markup, 36 + 18j, scale).faded(opacity)


@cached
def raindrop(velocity: complex, scale: float, nearness: int) -> Stamp:
    streak = svg.line([0, velocity * (0.016 + 0.006 * nearness)])
    markup = svg.stroke(streak, WATER, 1.3 + 0.3 * nearness, 0.35 + 0.12 * nearness)
    return stamp(markup, 34, scale)


@cached
def splash(age: float, scale: float) -> Stamp:
    ripple = svg.oval(0, 2 + 9 * age, 1 + 4 * age)
    return stamp(svg.stroke(ripple, WATER, 1.3, 0.7 * (1 - age)), 13, scale)


@cached
def shimmer(age: float, scale: float) -> Stamp:
    wisp = [3.5 * math.sin(y / 5 + age * math.tau) + y * 1j for y in range(-20, 21, 2)]
    wisps = svg.line(wisp) + svg.line([point + 11 + 6j for point in wisp[:-5]])
    return stamp(svg.stroke(wisps, SUNLIGHT, 2.2, 0.55 * math.sin(math.pi * age)), 30, scale)


@cached
def butterfly(age: float, scale: float) -> Stamp:
    span, lift = 0.6 + 0.6 * abs(math.cos(math.pi * age)), 2j * math.sin(math.tau * age)
    wings = "".join(svg.oval(lift + side * 3 * span - 1.2j, 3 * span, 3) for side in (-1, 1))
    body = svg.stroke(svg.line([lift - 3j, lift + 1j]), INK, 1.1)
    return stamp(svg.fill(wings, "#ffe878") + body, 10, scale)


def _blurred(markup: str, corner: complex, size: complex, scale: float) -> Stamp:
    """Drawn small and then enlarged, which is quick too."""
    small = scale / BLUR
    pixels = pygame.Rect(
        [side * small for side in (corner.real, corner.imag, size.real, size.imag)]
    )
    image = rasterise(markup, pixels, small).premul_alpha()
    return Stamp(pygame.transform.smoothscale_by(image, BLUR), complex(*pixels.topleft) * BLUR)


@cached
def cloud_shadow(opacity: float, scale: float, shape: int) -> Stamp:
    lobes = [(-150 + 30j, 70), (-65 - 25j, 95), (55 - 5j, 105), (165 + 35j, 65), (-30 + 50j, 70)]
    path = "".join(svg.oval(at * (1 - 2 * shape), radius, radius * 0.75) for at, radius in lobes)
    markup = f'<path d="{path}" fill="{SHADOW}" fill-opacity="{0.17 * opacity:.3f}"/>'
    return _blurred(markup, -245 - 115j, 490 + 230j, scale)


@cached
def sunbeams(opacity: float, scale: float) -> Stamp:
    glow = (
        '<radialGradient id="glow" gradientUnits="userSpaceOnUse" cx="0" cy="0" r="620">'
        f'<stop offset="0" stop-color="{SUNLIGHT}" stop-opacity="{0.55 * opacity:.3f}"/>'
        f'<stop offset="1" stop-color="{SUNLIGHT}" stop-opacity="0"/></radialGradient>'
    )
    beams = ((0.1, 0.22), (0.36, 0.56), (0.68, 0.77), (0.92, 1.1), (1.25, 1.34))
    path = "".join(svg.polygon([0, *svg.arc(620, *beam)]) for beam in beams)
    return _blurred(f'{glow}<path d="{path}" fill="url(#glow)"/>', 0j, 600 + 600j, scale)
