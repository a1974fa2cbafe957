"""Turns a caller's coordinates, rects and polygons into points and shapes, or raises ValueError.

A point comes out as the complex number x + iy.
"""

from collections.abc import Iterable
from typing import Protocol, cast

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely.geometry.base import BaseGeometry

from game.core.mechanics.checks import require

MAX_COORDINATE = 1e12
MAX_VERTICES = 200_000

_OUT_OF_RANGE = f" must hold only finite numbers, within ±{MAX_COORDINATE:g}"
_EDGES = ("left", "top", "right", "bottom")


class Rect(Protocol):
    """pygame's Rect and FRect, or anything else with their four edges."""

    @property
    def left(self) -> float: ...
    @property
    def top(self) -> float: ...
    @property
    def right(self) -> float: ...
    @property
    def bottom(self) -> float: ...


type Outline = ArrayLike | Rect | BaseGeometry


def point(value: ArrayLike, name: str) -> complex:
    xy = _numbers(value, name)
    if xy.shape != (2,):
        raise ValueError(f"{name} must be one (x, y) point, not of shape {xy.shape}")
    spot = complex(*xy.tolist())
    if not (abs(spot.real) <= MAX_COORDINATE and abs(spot.imag) <= MAX_COORDINATE):
        raise ValueError(name + _OUT_OF_RANGE)
    return spot


def points(value: object, name: str) -> NDArray[np.complex128]:
    """(n, 2) gives (n,), and one point gives ()."""
    xy = _coordinates(value, name)
    if xy.shape == (0,):
        xy = xy.reshape(0, 2)
    if xy.shape[-1:] != (2,) or xy.ndim > 2:
        raise ValueError(f"{name} must be (x, y) points, of shape (n, 2), not {xy.shape}")
    return np.ascontiguousarray(xy).view(np.complex128)[..., 0]


def bounds(value: Outline) -> tuple[complex, complex]:
    """The lowest and the highest corner."""
    if isinstance(value, BaseGeometry) and not value.equals(value.envelope):
        raise ValueError("bounds must be an upright rectangle: make the rest of it an obstacle")
    box = _coordinates(
        value.bounds if isinstance(value, BaseGeometry) else _edges(value) or value, "bounds"
    )
    if box.shape != (4,) or not (box[:2] < box[2:]).all():
        raise ValueError(
            f"bounds must be (xmin, ymin, xmax, ymax) or a rect, with an area, not {value!r:.60}"
        )
    return complex(*box[:2]), complex(*box[2:])


def polygon(value: Outline, name: str) -> BaseGeometry:
    """An outline may wind either way, repeat a vertex and touch itself, but not cross itself."""
    return _mended(_drawn(value, name), name)


def obstacles(value: Iterable[Outline] | BaseGeometry) -> list[BaseGeometry]:
    if isinstance(value, BaseGeometry):
        value = [] if value.is_empty else [value]
    if not isinstance(value, Iterable) or _edges(value):
        raise ValueError(
            f"obstacles must be a list of vertex lists, rects or polygons, not {value!r:.60}"
        )
    drawn = [_drawn(outline, f"obstacle {i}") for i, outline in enumerate(value)]
    rings = shapely.get_rings(shapely.get_parts(np.array(drawn, dtype=object)))
    if (count := shapely.get_num_points(rings).sum() - len(rings)) > MAX_VERTICES:
        raise ValueError(f"the obstacles have {count:,} vertices; the limit is {MAX_VERTICES:,}")
    return [_mended(shape, f"obstacle {i}") for i, shape in enumerate(drawn)]


def _numbers(value: object, name: str) -> NDArray[np.float64]:
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} has rows of different lengths") from None
    if array.dtype.kind not in "iuf":
        raise ValueError(f"{name} must hold only real numbers")
    return array.astype(np.float64, copy=False)


def _coordinates(value: object, name: str) -> NDArray[np.float64]:
    array = _numbers(value, name)
    require(np.abs(array) <= MAX_COORDINATE, name + _OUT_OF_RANGE)
    return array


def _edges(value: object) -> list[float] | None:
    """A rect's edges, by name: as a sequence it would give its width and height instead."""
    if all(hasattr(value, edge) for edge in _EDGES):
        return [getattr(value, edge) for edge in _EDGES]
    return None


def _drawn(value: Outline, name: str) -> BaseGeometry:
    if isinstance(value, BaseGeometry):
        if not isinstance(value, shapely.Polygon | shapely.MultiPolygon):
            raise ValueError(f"{name} must be a polygon, not a {value.geom_type}")
        _coordinates(shapely.get_coordinates(value), name)
        return shapely.force_2d(value)
    if edges := _edges(value):
        left, top, right, bottom = edges
        value = [(left, top), (right, top), (right, bottom), (left, bottom)]
    xy = _coordinates(value, name)
    if xy.shape[1:] != (2,) and xy.size:
        raise ValueError(
            f"{name} must be a rect, a polygon or (x, y) points of shape (n, 2), not {xy.shape}"
        )
    if len(xy) < 3:
        raise ValueError(f"{name} needs at least 3 vertices, and has {len(xy)}")
    return cast(BaseGeometry, shapely.polygons(xy))


def _mended(drawn: BaseGeometry, name: str) -> BaseGeometry:
    if drawn.is_valid and not drawn.is_empty:
        return drawn
    mended = shapely.make_valid(drawn, method="structure", keep_collapsed=False)
    if mended.is_empty:
        raise ValueError(f"{name} has no area")
    # The parts of a MultiPolygon may overlap, as any obstacles may.
    if isinstance(drawn, shapely.Polygon) and abs(mended.area - drawn.area) > 1e-9 * mended.area:
        raise ValueError(f"{name} crosses itself: {shapely.is_valid_reason(drawn)}")
    return mended
