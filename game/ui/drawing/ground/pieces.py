"""Pieces of scenery, and the geometry that fits them to any outline."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from game.core.sim.arrays import from_xy
from game.core.sim.terrain.arena import Outline
from game.ui.drawing.art import svg
from game.ui.drawing.art.palette import SHADOW
from game.ui.graphics.sprites import artwork

RISE = 10.0
"""How far a top stands over its outline: less than a body's radius, so nobody walks on it."""
MOST_ORNAMENTS = 400  # of one sort, on one obstacle
FLAT = -math.inf
"""The depth of what lies on the ground."""


class Piece(NamedTuple):
    """A drawing whose origin stands at `at`. Pieces with the same drawing share a stamp."""

    markup: str
    middle: complex
    reach: complex
    """The drawing keeps within this, across and down, of its middle."""
    at: complex = 0j
    depth: float = 0.0
    """Pieces are drawn from the least depth to the greatest."""

    def moved(self, by: complex) -> Piece:
        return Piece(self.markup, self.middle, self.reach, self.at + by, self.depth + by.imag)


@lru_cache(maxsize=256)
def prop(name: str, size: float = 1.0, shadow: float = 0.0) -> Piece:
    """A sprite, with a shadow of that radius."""
    markup, box = artwork(name)
    if shadow:
        markup = svg.fill(svg.oval(shadow / 5, shadow, shadow * 0.42), SHADOW, 0.22) + markup
        box = box.union((-shadow, -shadow / 2, 2.2 * shadow, shadow))
    return Piece(
        svg.placed(markup, size=size), complex(*box.center) * size, complex(*box.size) * size / 2
    )


def covering(shape: BaseGeometry, markup: str) -> Piece:
    """A drawing of the shape, with room for a little overhang."""
    left, top, right, bottom = shape.bounds
    middle, size = complex(left + right, top + bottom), complex(right - left, bottom - top)
    return Piece(markup, middle / 2 - 12j, size / 2 + 14 + 26j, depth=top)


def area_of(outline: Outline) -> BaseGeometry:
    return shapely.make_valid(shapely.Polygon(outline)).buffer(0)


def shadow_of(shape: BaseGeometry) -> str:
    cast = svg.trace(shape)
    soft = svg.stroke(cast, SHADOW, 14, 0.09) + svg.stroke(cast, SHADOW, 5, 0.09)
    return svg.placed(soft + svg.fill(cast, SHADOW, 0.15), 5 + 4j)


def block(shape: BaseGeometry, height: float) -> tuple[BaseGeometry, BaseGeometry]:
    """A solid seen from the south and above: its whole silhouette, and its top."""
    sides = [
        shapely.MultiPoint(
            [(z.real, z.imag - lift) for z in edge for lift in (0, RISE)]
        ).convex_hull
        for edge in edges(shape)
        if edge[1].real > edge[0].real
    ]
    whole = shapely.union_all([shape, *sides]).simplify(0.1)
    return whole, (whole & translate(whole, 0, -height)).buffer(0)


def rings(shape: BaseGeometry) -> list[list[complex]]:
    """Closed, and in the order that makes edges facing south run from right to left."""
    parts = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(shape)))
    return [from_xy(shapely.get_coordinates(ring)).tolist() for ring in parts]


def edges(shape: BaseGeometry) -> Iterator[tuple[complex, complex]]:
    for ring in rings(shape):
        yield from pairwise(ring)


def spaced(start: complex, end: complex, gap: float) -> list[complex]:
    """Points along a line about `gap` apart, and half that from its ends."""
    count = min(int(abs(end - start) / gap), MOST_ORNAMENTS)
    return [start + (end - start) * (place + 0.5) / count for place in range(count)]


def axes(shape: BaseGeometry) -> tuple[complex, complex, complex]:
    """The middle, long side and short side of the tightest rectangle; the short points down."""
    a, b, c = from_xy(shapely.get_coordinates(shape.oriented_envelope))[:3].tolist()
    short, long = sorted([b - a, c - b], key=abs)
    return (a + c) / 2, long, short if short.imag + short.real / 9 > 0 else -short


def honeycomb(area: BaseGeometry, gap: float, rng: np.random.Generator) -> list[complex]:
    """Points in an area, unevenly about `gap` apart, from north to south."""
    if area.is_empty:
        return []
    left, top, right, bottom = area.bounds
    gap = max(gap, ((right - left) * (bottom - top) / MOST_ORNAMENTS) ** 0.5)
    x, y = np.meshgrid(np.arange(left, right + gap, gap), np.arange(top + 4, bottom, gap * 0.7))
    x[1::2] += gap / 2
    points = (x + 1j * y).ravel() + from_xy(rng.uniform(-0.2, 0.2, (x.size, 2))) * gap
    return list(points[shapely.contains_xy(area, points.real, points.imag)].tolist())
