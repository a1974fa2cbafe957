"""The array types of the simulation. A position or direction is a complex number, x + iy."""

from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

Bools = NDArray[np.bool_]
Ints = NDArray[np.int64]
Floats = NDArray[np.floating[Any]]
Vectors = NDArray[np.complex128]

NOBODY = -1
NEVER = -(10**9)
NOWHERE = complex(np.inf)


def as_xy(vectors: Vectors) -> NDArray[np.float64]:
    """(...,) complex to (..., 2) real, as the mechanics take them."""
    return np.ascontiguousarray(vectors)[..., None].view(np.float64)


def from_xy(points: Any) -> Vectors:
    """(..., 2) real to (...,) complex."""
    return np.ascontiguousarray(points, np.float64).view(np.complex128)[..., 0]


def unit(vectors: Vectors) -> Vectors:
    """Directions of length 1; zero stays zero."""
    return np.sign(vectors)


def column(fill: Any, *width: int) -> Any:
    """Declares a column whose new rows hold `fill`, which also gives its type."""
    return field(default_factory=lambda: np.full((0, *width), fill), metadata={"fill": fill})


@dataclass(eq=False)
class Columns:
    """A table with one array for each field."""

    def append(self, count: int, **values: Any) -> None:
        for spec in fields(self):
            old = getattr(self, spec.name)
            new = np.empty((len(old) + count, *old.shape[1:]), old.dtype)
            new[: len(old)] = old
            new[len(old) :] = values.get(spec.name, spec.metadata["fill"])
            setattr(self, spec.name, new)

    def keep(self, wanted: Bools) -> None:
        rows = wanted.nonzero()[0]
        for name, values in vars(self).items():
            setattr(self, name, values.take(rows, axis=0))
