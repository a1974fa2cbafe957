"""Camilla Harris's shield durability table: blows far above a shield's guard wear it faster."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.core.mechanics.checks import floats, number, positive, require

MAX_WEAR = 2**53  # the last whole number that a float holds exactly


@overload
def wear_per_hit(attack: float, guard: float, margin: float = 10, band: float = 5) -> int: ...
@overload
def wear_per_hit(
    attack: NDArray[Any], guard: ArrayLike, margin: float = 10, band: float = 5
) -> NDArray[np.int64]: ...
@overload
def wear_per_hit(
    attack: ArrayLike, guard: ArrayLike, margin: float = 10, band: float = 5
) -> int | NDArray[np.int64]: ...
def wear_per_hit(
    attack: ArrayLike, guard: ArrayLike, margin: float = 10, band: float = 5
) -> int | NDArray[np.int64]:
    """1 + ceil(max(0, attack − guard − margin) / band), for numbers or arrays.

    >>> wear_per_hit(attack=30, guard=3)
    5
    >>> wear_per_hit([13, 14, 19], guard=3).tolist()
    [1, 2, 3]
    """
    attack, guard = floats("attack", attack), floats("guard", guard)
    require((attack >= 0) & (attack < np.inf), "attack must be finite and not negative")
    require((guard >= 0) & (guard < np.inf), "guard must be finite and not negative")
    excess = np.maximum(0, attack - guard - number("margin", margin, low=0))
    # Rounding keeps 18.1 − 3.1 − 10, which floats make a hair over 5, in its own band.
    bands = np.minimum(excess / positive("band", band), MAX_WEAR).round(9)
    wear: NDArray[np.int64] = 1 + np.ceil(bands).astype(np.int64)
    return wear if wear.ndim else int(wear)


@dataclass(frozen=True)
class Shield:
    """A shield's guard and what is left of its durability.

    >>> shield = Shield(guard=3, durability=12)
    >>> shield.hits_left(attack=30)
    3
    >>> shield.block(attack=30)
    Shield(guard=3, durability=7)
    """

    guard: float
    durability: float

    def __post_init__(self) -> None:
        number("guard", self.guard, low=0)
        number("durability", self.durability, low=0)

    @property
    def broken(self) -> bool:
        return bool(self.durability == 0)

    def block(self, attack: float, margin: float = 10, band: float = 5) -> Shield:
        """The shield after one more hit. The hit that breaks it is still blocked."""
        return replace(self, durability=max(0, self.durability - self._wear(attack, margin, band)))

    def hits_left(self, attack: float, margin: float = 10, band: float = 5) -> int:
        """How many such hits it will block, the breaking one included."""
        return math.ceil(self.durability / self._wear(attack, margin, band))

    def _wear(self, attack: float, margin: float, band: float) -> int:
        margin, band = number("margin", margin), number("band", band)
        return _table(number("attack", attack), float(self.guard), margin, band)


@lru_cache(maxsize=4096)
def _table(attack: float, guard: float, margin: float, band: float) -> int:
    """A game has few attacks and guards, and asks about them in every frame."""
    return wear_per_hit(attack, guard, margin, band)
