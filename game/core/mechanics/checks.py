"""Turns a caller's values into numbers, and refuses nonsense with ValueError."""

import math
from numbers import Real
from typing import Any

lazy import numpy as np  # ratings need none, and the ladder starts sooner without it
lazy from numpy.typing import ArrayLike, NDArray

type Floats = NDArray[np.floating[Any]]


def floats(name: str, values: ArrayLike) -> Floats:
    """`values` as a float array. float32 stays float32; NaN and infinities pass."""
    array = np.asarray(values)
    if array.dtype.char in "fd":
        return array
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{name} must be a number or an array of numbers, not {values!r:.60}")
    return array.astype(np.float64)


def require(holds: NDArray[np.bool_] | np.bool_, message: str) -> None:
    """Refuse unless every element holds. A comparison with NaN never does."""
    if b"\0" in holds.tobytes():  # on a few elements, far quicker than all()
        raise ValueError(message)


def number(name: str, value: float, low: float = -math.inf, high: float = math.inf) -> float:
    """One finite number from `low` to `high`."""
    if not (isinstance(value, (float, int, Real)) and abs(value) < 1e308):
        raise ValueError(f"{name} must be a finite number, not {value!r:.60}")
    if not low <= value <= high:
        limits = f"at least {low:g}" if high == math.inf else f"from {low:g} to {high:g}"
        raise ValueError(f"{name} must be {limits}, not {value}")
    return float(value)


def positive(name: str, value: float) -> float:
    """One finite number above 0."""
    if number(name, value) <= 0:
        raise ValueError(f"{name} must be above 0, not {value}")
    return float(value)


def whole(name: str, value: int, low: int, high: float = math.inf) -> int:
    """One integer from `low` to `high`."""
    if isinstance(value, bool) or not isinstance(value, (int, np.integer)):
        raise ValueError(f"{name} must be a whole number, not {value!r:.60}")
    if not low <= value <= high:
        limits = f"at least {low:,}" if high == math.inf else f"from {low:,} to {high:,}"
        raise ValueError(f"{name} must be {limits}, not {value:,}")
    return int(value)


def flag(name: str, value: bool) -> bool:
    """True or False, and not some other value that would pass for one."""
    if not isinstance(value, (bool, np.bool_)):
        raise ValueError(f"{name} must be True or False, not {value!r:.60}")
    return bool(value)


def generator(rng: np.random.Generator) -> np.random.Generator:
    """A numpy generator, and not a seed or another library's."""
    if not isinstance(rng, np.random.Generator):
        raise ValueError(f"rng must be a generator from numpy.random.default_rng, not {rng!r:.60}")
    return rng
