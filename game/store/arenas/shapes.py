"""Turns a Tiled map's visible objects into lists of vertices in the map's own pixels."""

import cmath
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from pytiled_parser import Layer, LayerGroup, ObjectLayer, tiled_object

from game.core.sim.terrain.arena import Outline
from game.store.errors import UserError

MAX_VERTICES = 20_000
MAX_COORDINATE = 1_000_000


@dataclass(frozen=True)
class Shape:
    id: int
    name: str
    marked: str
    """The object's class, in lower case."""
    points: Outline
    closed: bool
    """True for rectangles, ellipses and polygons; false for points and polylines."""

    def __str__(self) -> str:
        """How a map maker finds it in Tiled."""
        x, y = self.points[0]
        name = f" {self.name!r}" if self.name else ""
        return f"object {self.id}{name} at ({x:.0f}, {y:.0f})"


def visible_shapes(layers: Iterable[Layer], path: Path) -> list[Shape]:
    shapes = []
    vertices = 0
    try:
        for drawn, offset in _visible_objects(layers, 0j):
            shapes.append(_place(drawn, offset))
            vertices += len(shapes[-1].points)
            if vertices > MAX_VERTICES:
                raise ValueError(f"over the limit of {MAX_VERTICES:,} vertices. Use fewer.")
    except ValueError as error:
        raise UserError(f"{path}: {error}") from error
    return shapes


def _visible_objects(
    layers: Iterable[Layer], offset: complex
) -> Iterator[tuple[tiled_object.TiledObject, complex]]:
    for layer in layers:
        if not layer.visible:
            continue
        _require_numbers(f"layer {layer.name!r}", layer.offset)
        shifted = offset + complex(*layer.offset)
        if isinstance(layer, LayerGroup):
            yield from _visible_objects(layer.layers or (), shifted)
        elif isinstance(layer, ObjectLayer):
            for drawn in layer.tiled_objects:
                if drawn.visible and not isinstance(drawn, tiled_object.Tile | tiled_object.Text):
                    yield drawn, shifted


def _place(drawn: tiled_object.TiledObject, offset: complex) -> Shape:
    """Tiled turns an object clockwise about its position, which is a box's top left corner."""
    given = (drawn.coordinates, drawn.size, [drawn.rotation], *getattr(drawn, "points", ()))
    _require_numbers(f"object {drawn.id}", chain(*given))
    origin = offset + complex(*drawn.coordinates)
    turn = cmath.rect(1, math.radians(drawn.rotation))
    placed = (origin + turn * corner for corner in _corners(drawn))
    return Shape(
        id=drawn.id,
        name=str(drawn.name).strip(),
        marked=str(drawn.class_).strip().lower(),
        # Rounding keeps a quarter turn exact, so that walls which touch in Tiled touch here.
        points=tuple((round(point.real, 9), round(point.imag, 9)) for point in placed),
        closed=not isinstance(drawn, tiled_object.Point | tiled_object.Polyline),
    )


def _require_numbers(owner: str, values: Iterable[object]) -> None:
    for value in values:
        if not (isinstance(value, int | float) and abs(value) <= MAX_COORDINATE):
            raise ValueError(
                f"{owner} has {value!r} in its position, size or rotation. "
                f"Set it in Tiled to a number within ±{MAX_COORDINATE:,}."
            )


def _corners(drawn: tiled_object.TiledObject) -> list[complex]:
    if isinstance(drawn, tiled_object.Polygon | tiled_object.Polyline):
        return [complex(*point) for point in drawn.points]
    if isinstance(drawn, tiled_object.Point):
        return [0j]
    width, height = drawn.size
    if isinstance(drawn, tiled_object.Ellipse):
        # A multiple of four sides touches the whole box; a larger ellipse gets more of them.
        sides = 4 * round(min(8, 2 + math.sqrt(abs(width) + abs(height)) / 4))
        rim = (cmath.rect(0.5, math.tau * side / sides) + 0.5 + 0.5j for side in range(sides))
        return [complex(width * point.real, height * point.imag) for point in rim]
    return [0j, complex(width, 0), complex(width, height), complex(0, height)]
