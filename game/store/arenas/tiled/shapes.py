"""The outline of a drawn object. A point is the complex number x + iy."""

import math

import numpy as np

from game.core.sim.arrays import Vectors
from game.store.arenas.tiled.schema import Object
from game.store.arenas.tiled.tiles import turn


def vertices(drawn: Object) -> Vectors:
    """Tiled turns an object clockwise about its position, which is a box's top left corner."""
    return np.asarray(complex(drawn.x, drawn.y) + turn(drawn.rotation) * _unturned(drawn))


def is_closed(drawn: Object) -> bool:
    return not drawn.point and drawn.polyline is None


def _unturned(drawn: Object) -> Vectors:
    width, height = drawn.width, drawn.height
    if listed := drawn.polygon or drawn.polyline:
        return np.array([complex(vertex.x, vertex.y) for vertex in listed])
    if drawn.point:
        return np.zeros(1, complex)
    if drawn.ellipse:
        rim = _circle(abs(width) + abs(height)) + 0.5 + 0.5j
        return np.asarray(width * rim.real + 1j * height * rim.imag)
    if drawn.capsule:
        return complex(width, height) / 2 + _capsule(abs(width), abs(height))
    return np.array([0, width, complex(width, height), height * 1j])


def _circle(size: float) -> Vectors:
    """One pixel across. A multiple of four sides touches the whole box; a larger one gets more."""
    sides = 4 * round(min(8, 2 + math.sqrt(size) / 4))
    return np.asarray(0.5 * np.exp(1j * math.tau * np.arange(sides) / sides))


def _capsule(width: float, height: float) -> Vectors:
    """A circle whose two halves are drawn apart along the longer side."""
    thickness, stretch = min(width, height), abs(width - height) / 2
    rim = thickness * _circle(2 * thickness)
    if not stretch:
        return rim
    end = rim[: len(rim) // 2 + 1] + 1j * stretch
    return np.asarray(np.concatenate([end, -end]) * (1j if width > height else 1))
