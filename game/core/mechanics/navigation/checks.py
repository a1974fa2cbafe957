"""What only the Navigator asks of its input. Each check raises ValueError."""

import numpy as np
import shapely
from numpy.typing import ArrayLike

from game.core.mechanics import shapes

from .arrays import Points, from_xy
from .space import Shapes


def walks(starts: ArrayLike, goals: ArrayLike) -> tuple[Points, Points, tuple[int, ...]]:
    """As many starts as goals, and the shape that an answer for each should have."""
    first, last = shapes.points(starts, "starts"), shapes.points(goals, "goals")
    if first.shape != last.shape:
        if first.ndim and last.ndim:
            raise ValueError(f"there are {len(first)} starts but {len(last)} goals")
        first, last = np.broadcast_arrays(first, last)
    return first.ravel(), last.ravel(), first.shape


def visible(pieces: Shapes, blur: float) -> None:
    """Vast bounds blur the walls, until a path would go straight through the obstacles."""
    boxes = shapely.bounds(pieces).reshape(-1, 2, 2)
    if len(boxes) and (size := np.ptp(boxes, axis=1).max()) < 100 * blur:
        raise ValueError(
            f"the bounds are too vast for obstacles of size {size:g}: paths could be out by "
            f"{blur:.2g}. Draw the bounds closer round them, and nearer to the origin"
        )


def body(value: shapes.Outline) -> Points:
    shape = shapes.polygon(value, "body")
    if shape.convex_hull.area > shape.area * (1 + 1e-9):
        raise ValueError("body must be convex")
    return from_xy(shapely.get_coordinates(shape.convex_hull)[:-1])
