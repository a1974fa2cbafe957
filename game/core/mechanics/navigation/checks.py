"""Turns a caller's coordinates into points and polygons, or raises ValueError."""

from collections.abc import Iterable
from typing import cast

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from game.core.mechanics.checks import require

from .arrays import Floats, Points, from_xy, to_xy
from .space import Shapes

MAX_COORDINATE = 1e12
MAX_VERTICES = 200_000

_OUT_OF_RANGE = f" must hold only finite numbers, within ±{MAX_COORDINATE:g}"


def _numbers(value: ArrayLike, name: str) -> Floats:
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths") from None
    if array.dtype.kind not in "iuf":
        raise ValueError(f"{name} must hold only real numbers")
    return array.astype(np.float64, copy=False)


def coordinates(value: ArrayLike, name: str) -> Floats:
    array = _numbers(value, name)
    require(np.abs(array) <= MAX_COORDINATE, name + _OUT_OF_RANGE)
    return array


def points(value: ArrayLike, name: str) -> Points:
    xy = coordinates(value, name)
    if xy.shape[1:] != (2,) and xy.shape != (0,):
        raise ValueError(f"{name} must be (x, y) points, of shape (n, 2), not {xy.shape}")
    return from_xy(xy.reshape(-1, 2))


def point(value: ArrayLike, name: str) -> complex:
    xy = _numbers(value, name)
    if xy.shape != (2,):
        raise ValueError(f"{name} must be one (x, y) point, not of shape {xy.shape}")
    spot = complex(*xy.tolist())
    if not (abs(spot.real) <= MAX_COORDINATE and abs(spot.imag) <= MAX_COORDINATE):
        raise ValueError(name + _OUT_OF_RANGE)
    return spot


def walks(starts: ArrayLike, goals: ArrayLike) -> tuple[Points, Points]:
    first, last = points(starts, "starts"), points(goals, "goals")
    if len(first) != len(last):
        raise ValueError(f"there are {len(first)} starts but {len(last)} goals")
    return first, last


def bounds(value: ArrayLike) -> tuple[complex, complex]:
    """The lowest and the highest corner."""
    box = coordinates(value, "bounds")
    if box.shape != (4,) or not (box[:2] < box[2:]).all():
        raise ValueError(f"bounds must be (xmin, ymin, xmax, ymax) with an area, not {value!r}")
    return complex(*box[:2]), complex(*box[2:])


def polygon(outline: Points, name: str) -> BaseGeometry:
    """An outline may wind either way, repeat a vertex and touch itself, but not cross itself."""
    if len(outline) < 3:
        raise ValueError(f"{name} needs at least 3 vertices, and has {len(outline)}")
    drawn = cast(BaseGeometry, shapely.polygons(to_xy(outline)))
    if drawn.is_valid:
        return drawn
    mended = shapely.make_valid(drawn, method="structure", keep_collapsed=False)
    if mended.is_empty:
        raise ValueError(f"{name} has no area")
    if abs(mended.area - drawn.area) > 1e-9 * mended.area:
        raise ValueError(f"{name} crosses itself: {shapely.is_valid_reason(drawn)}")
    return mended


def obstacles(value: Iterable[ArrayLike]) -> list[BaseGeometry]:
    if not isinstance(value, Iterable):
        raise ValueError(f"obstacles must be a list of vertex lists, not {value!r}")
    outlines = [points(outline, f"obstacle {i}") for i, outline in enumerate(value)]
    if (count := sum(map(len, outlines))) > MAX_VERTICES:
        raise ValueError(f"the obstacles have {count:,} vertices; the limit is {MAX_VERTICES:,}")
    return [polygon(outline, f"obstacle {i}") for i, outline in enumerate(outlines)]


def visible(pieces: Shapes, blur: float) -> None:
    """Vast bounds blur the walls, until a path would go straight through the obstacles."""
    boxes = shapely.bounds(pieces).reshape(-1, 2, 2)
    if len(boxes) and (size := np.ptp(boxes, axis=1).max()) < 100 * blur:
        raise ValueError(
            f"the bounds are too vast for obstacles of size {size:g}: paths could be out by "
            f"{blur:.2g}. Draw the bounds closer round them, and nearer to the origin"
        )


def body(value: ArrayLike) -> Points:
    outline = points(value, "body")
    shape = polygon(outline, "body")
    if shape.convex_hull.area > shape.area * (1 + 1e-9):
        raise ValueError("body must be convex")
    return outline
