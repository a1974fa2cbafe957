"""The pictures of passing effects. Each takes its age, from 0 to 1, and the scale to draw at."""

import cmath
import math

import numpy as np
import pygame

from game.ui.drawing.art import svg
from game.ui.drawing.art.palette import DUST, GOLD, INK, SPARK, WHITE
from game.ui.drawing.art.poses import ACTS, Pose, figure
from game.ui.drawing.art.stamps import Stamp, cached, stamp
from game.ui.graphics import text
from game.ui.graphics.sprites import artwork


def eased(age: float) -> float:
    """Quick at first, and then settling."""
    return 1 - (1 - age) ** 3


def scatter(count: int, spread: float = math.pi) -> list[complex]:
    """Uneven directions about the x axis, with lengths up to 1; the same each time."""
    return [
        cmath.rect(0.6 + 0.4 * (place * 0.618 % 1), spread * (2 * (place + 0.5) / count - 1))
        for place in range(count)
    ]


@cached
def sparks(age: float, scale: float, degrees: float, colour: str, size: float) -> Stamp:
    reach = size * (0.35 + 0.65 * eased(age))
    rays = "".join(
        svg.line([ray * reach * (0.45 + age / 2), ray * reach]) for ray in scatter(6, 1.3)
    )
    markup = svg.stroke(rays, colour, 3.4 * (1 - age) + 0.6)
    if age < 0.4:
        markup += svg.fill(svg.star(0, size * (0.55 - age), size * 0.13, 4, 0.4), WHITE)
    return stamp(svg.placed(markup, degrees=degrees), size + 3, scale)


@cached
def slash(
    age: float, scale: float, degrees: float, radius: float, arc: float, colour: str, broad: bool
) -> Stamp:
    """A crescent that sweeps through `arc` degrees, and thins."""
    half = math.radians(arc / 2)
    edge = svg.arc(radius, -half + 1.4 * half * age**2, half * min(0.4 + 3 * age, 1))
    thickness = (0.5 if broad else 0.22) * (1 - age)
    inner = [
        point * (1 - thickness * math.sin(math.pi * (place / (len(edge) - 1)) ** 1.8))
        for place, point in enumerate(edge)
    ]
    markup = svg.fill(svg.polygon(edge + inner[::-1]), WHITE, 0.92)
    markup += svg.stroke(svg.line(edge), colour, 3 * (1 - age))
    return stamp(svg.placed(markup, degrees=degrees), radius + 3, scale)


@cached
def ring(age: float, scale: float, radius: float, colour: str) -> Stamp:
    circle = svg.oval(0, radius * (0.25 + 0.75 * eased(age)))
    return stamp(svg.stroke(circle, colour, 6 * (1 - age) + 0.5, 1 - age**2), radius + 4, scale)


@cached
def puff(age: float, scale: float, size: float) -> Stamp:
    markup = "".join(
        svg.fill(
            svg.oval(
                complex(ray.real, ray.imag * 0.6 - age / 2) * size * (0.3 + 0.7 * eased(age)),
                size * 0.42 * abs(ray) * (1 - age),
            ),
            DUST,
            0.85,
        )
        for ray in scatter(7)
    )
    return stamp(markup, size * 1.4, scale)


@cached
def shards(age: float, scale: float, size: float, colour: str) -> Stamp:
    """Splinters that are thrown up, tumble and fall."""
    splinter = svg.polygon([-5 - 3j, 7 - 1j, -1 + 5j])
    markup = "".join(
        svg.placed(
            svg.inked(splinter, colour if place % 3 else WHITE, 1.6),
            ray * size * eased(age) + size * 1.6j * age * (age - 0.75),
            size / 55 * min(1, 3 * (1 - age)),
            place * 70 + age * 500 * ray.real,
        )
        for place, ray in enumerate(scatter(10))
    )
    return stamp(markup, size * 1.5, scale)


@cached
def fall(age: float, scale: float, name: str, left: bool) -> Stamp:
    """A figure topples backwards, lies a moment, and fades."""
    toppled = min(age * 4, 1)
    pose = Pose(-88 * toppled, toppled * (1 - toppled), arm=60, afraid=True)
    return figure(name, pose, scale, left, 0.4 if age < 0.1 else 0).faded(2.2 * (1 - age))


@cached
def afterimage(age: float, scale: float, name: str, left: bool) -> Stamp:
    return figure(name, ACTS["dash"][0], scale, left, 0.6).faded(0.45 * (1 - age))


@cached
def soul(age: float, scale: float) -> Stamp:
    return stamp(svg.placed(artwork("icon_skull").markup, size=0.38), 14, scale).faded(3 - 3 * age)


@cached
def words(age: float, scale: float, message: str, colour: str, size: float) -> Stamp:
    red, green, blue, _ = pygame.Color(colour)
    pixels = max(round(size * scale * (1.3 if age < 0.1 else 1)), 11)
    lettering = text.render(message, pixels, (red, green, blue), "display", max(pixels // 10, 1))
    return Stamp(lettering.premul_alpha(), -complex(*lettering.size) / 2).faded(3.5 * (1 - age))


@cached
def bolt(age: float, scale: float, shape: int) -> Stamp:
    if age:
        return bolt(0, scale, shape).faded(1.4 * (1 - age))
    rng = np.random.default_rng(shape)
    trunk = np.linspace(0, 30 - 330j, 9) + rng.uniform(10, 26, 9) * np.resize([1, -1], 9)
    trunk[0] = 0
    fork = trunk[4] + np.array([0, 30 + 30j, 24 + 62j, 52 + 96j])
    path = svg.line(trunk) + svg.line(fork)
    markup = (
        svg.stroke(path, SPARK, 16, 0.3) + svg.stroke(path, GOLD, 8) + svg.stroke(path, WHITE, 4)
    )
    return stamp(markup, 95 + 180j, scale, 20 - 165j)


@cached
def scorch(age: float, scale: float, radius: float) -> Stamp:
    burn = svg.star(0, radius * 0.7, radius * 0.36, 9)
    return stamp(svg.fill(burn, INK, 0.5 * (1 - age)), radius, scale)
