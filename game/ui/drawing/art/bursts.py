"""The pictures of the shields' moves and of the shieldfall. Each takes its age, from 0 to 1."""

import cmath
import math

import numpy as np

from game.ui.drawing.art import svg
from game.ui.drawing.art.animations import eased, scatter
from game.ui.drawing.art.palette import DEFENDER, DUST, GOLD, INK, SPARK, STEEL, WHITE
from game.ui.drawing.art.stamps import Stamp, cached, stamp


@cached
def clang(age: float, scale: float, reach: float) -> Stamp:
    """Three ripples of noise."""
    markup = ""
    for lag in (0, 0.18, 0.36):
        if age >= lag:
            own = (age - lag) / (1 - lag)
            radius = reach * (0.2 + 0.8 * eased(own))
            ripple = svg.star(0, radius, radius * 0.93, 22, lag * 3)
            markup += svg.stroke(ripple, INK, 7 * (1 - own), 0.5 * (1 - own))
            markup += svg.stroke(ripple, STEEL, 4.5 * (1 - own) + 0.5, 1 - own**2)
    return stamp(markup, reach + 5, scale)


@cached
def dazzle(age: float, scale: float, degrees: float, reach: float, arc: float) -> Stamp:
    """A fan of light that shoots out and fades."""
    half, length = math.radians(arc / 2), reach * min(0.45 + 4 * age, 1)
    markup = svg.fill(svg.polygon([0, *svg.arc(length, -half, half)]), SPARK, 0.5 * (1 - age))
    for ray in range(5):
        middle, width = half * (ray - 2) * 0.42, half * 0.11 * (1 - age)
        beam = svg.polygon([0, *svg.arc(length, middle - width, middle + width)])
        markup += svg.fill(beam, WHITE, 0.85 * (1 - age))
    # Only the box round the fan is rasterised, since a whole circle of this size is slow.
    fan = np.array([0, *svg.arc(reach, -half, half)]) * cmath.rect(1, math.radians(degrees))
    low, high = complex(fan.real.min(), fan.imag.min()), complex(fan.real.max(), fan.imag.max())
    return stamp(
        svg.placed(markup, degrees=degrees), (high - low + 4 + 4j) / 2, scale, (high + low) / 2
    )


@cached
def quake(age: float, scale: float, reach: float) -> Stamp:
    """The ground splits round a shield that is driven into it."""
    ends = [ray * reach * min(0.5 + 5 * age, 1) for ray in scatter(9)]
    splits = "".join(svg.line([0, end * (0.4 + 0.1j), end * (0.7 - 0.1j), end]) for end in ends)
    markup = svg.stroke(splits, INK, 3, 0.75 * (1 - age**2))
    markup += svg.stroke(svg.oval(0, reach * (0.3 + 0.7 * eased(age))), DUST, 12 * (1 - age) ** 2)
    return stamp(markup, reach + 8, scale)


@cached
def glint(age: float, scale: float, size: float, colour: str) -> Stamp:
    outer = size * math.sin(math.pi * (0.25 + 0.75 * age))
    star = svg.star(0, outer, outer * 0.22, 4, age * 1.2)
    return stamp(svg.inked(star, colour, 1.2), size + 2, scale)


@cached
def shieldfall(age: float, scale: float, reach: float) -> Stamp:
    """A blast that runs out exactly as far as the burst reaches."""
    radius = reach * (0.3 + 0.7 * eased(min(age * 1.6, 1)))
    rim = svg.oval(0, radius)
    markup = svg.fill(rim, DEFENDER, 0.35 * (1 - age))
    markup += svg.fill(svg.star(0, radius, radius * 0.4, 12, 0.2), WHITE, max(0.8 - 2 * age, 0))
    markup += svg.stroke(rim, GOLD, 13 * (1 - age), 1 - age**2)
    markup += svg.stroke(rim, WHITE, 5 * (1 - age), 1 - age**2)
    return stamp(markup, reach + 8, scale)


@cached
def bow_wave(scale: float, degrees: float, reach: float) -> Stamp:
    """The air that a charge drives before it."""
    markup = ""
    for back, opacity in ((-18, 0.95), (-4, 0.55)):
        tips = [cmath.rect(reach, turn) - back - 10 for turn in (-1.5, 1.5)]
        wave = svg.polygon([tips[0], reach + 8 - back, tips[1], reach - 6 - back])
        markup += svg.fill(wave, WHITE, opacity) + svg.stroke(wave, DEFENDER, 2, opacity)
    return stamp(svg.placed(markup, degrees=degrees), reach + 30, scale)
