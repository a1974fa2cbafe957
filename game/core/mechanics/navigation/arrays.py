"""Array tools. In this package a point is the complex number x + iy."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

ALL = slice(None)

BATCH = 1 << 16
"""How many pairs are worked on at once. It bounds memory, and keeps the arrays in cache."""


def from_xy(xy: Floats) -> Points:
    """(..., 2) -> (...)"""
    return np.ascontiguousarray(xy).view(np.complex128)[..., 0]


def to_xy(points: Points) -> Floats:
    """(...) -> (..., 2)"""
    return points[..., None].view(np.float64)


def ranges(first: Indices, count: Indices) -> tuple[Indices, Indices]:
    """A nested loop without the loop: each i, paired with `count[i]` numbers from `first[i]` up.

    >>> ranges(np.array([10, 0, 5]), np.array([2, 0, 3]))
    (array([0, 0, 2, 2, 2]), array([10, 11,  5,  6,  7]))
    """
    owner = np.arange(len(count)).repeat(count)
    return owner, np.arange(len(owner)) + (first + count - count.cumsum())[owner]


def batches(costs: Indices) -> Iterator[slice]:
    """Cut a list of jobs into runs that each cost about BATCH."""
    spent = costs.cumsum()
    if len(costs) and spent[-1] <= BATCH:
        yield slice(0, len(costs))
    elif len(costs):
        cuts = np.flatnonzero(np.diff(spent // BATCH)) + 1
        yield from (slice(*run) for run in pairwise([0, *cuts, len(costs)]))
