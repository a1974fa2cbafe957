"""A few words of SVG, which gives every drawn shape smooth edges at any zoom.

Points are complex numbers. Functions that return path data can be joined with `+`.
"""

import cmath
import re
from collections.abc import Iterable

import shapely
from shapely.geometry.base import BaseGeometry

from game.ui.drawing.art.palette import INK


def line(points: Iterable[complex]) -> str:
    return "M" + " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points)


def polygon(points: Iterable[complex]) -> str:
    return line(points) + "Z"


def box(corner: complex, size: complex) -> str:
    return polygon([corner, corner + size.real, corner + size, corner + size.imag * 1j])


def oval(centre: complex, across: float, down: float | None = None) -> str:
    half = f"a{across:.2f},{down or across:.2f} 0 1 0 "
    return f"{line([centre - across])}{half}{2 * across:.2f},0{half}{-2 * across:.2f},0Z"


def arc(radius: float, start: float, end: float) -> list[complex]:
    """Points round the origin, between two angles in radians."""
    return [cmath.rect(radius, start + (end - start) * step / 20) for step in range(21)]


def star(centre: complex, outer: float, inner: float, points: int, turn: float = 0.0) -> str:
    return polygon(
        centre + cmath.rect(inner if step % 2 else outer, turn + cmath.pi * step / points)
        for step in range(2 * points)
    )


def trace(geometry: BaseGeometry) -> str:
    """Path data for any lines and areas, holes included."""
    text = shapely.to_wkt(geometry, rounding_precision=1)
    end = "Z" if "POLYGON" in text else ""
    return "".join(f"M{run}{end}" for run in re.findall(r"\(([^()A-Z]+)\)", text))


def fill(path: str, colour: str, opacity: float = 1.0) -> str:
    return f'<path d="{path}" fill="{colour}" fill-opacity="{opacity:.2f}" fill-rule="evenodd"/>'


def stroke(path: str, colour: str, width: float, opacity: float = 1.0) -> str:
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:.2f}"'
        f' stroke-opacity="{opacity:.2f}"/>'
    )


def inked(path: str, colour: str, width: float = 2.0) -> str:
    """A shape with a dark outline."""
    return fill(path, colour) + stroke(path, INK, width)


def cord(path: str, colour: str, width: float) -> str:
    """A line with a dark outline."""
    return stroke(path, INK, width + 3) + stroke(path, colour, width)


def placed(markup: str, at: complex = 0j, size: float = 1.0, degrees: float = 0.0) -> str:
    move = f"translate({at.real:.1f} {at.imag:.1f}) rotate({degrees:.1f}) scale({size:.3f})"
    return f'<g transform="{move}">{markup}</g>'
