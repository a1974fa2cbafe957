"""Dice notation, rolls and exact distributions."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import overload

import numpy as np
from numpy.typing import NDArray

from game.core.mechanics.checks import generator, whole

MAX_DICE = 200
MAX_SIDES = 1_000
MAX_WITH_DROP = 100  # dice and sides: dropping a die costs one distribution for each side
MAX_MODIFIER = 1_000_000
MAX_ROLLED = 200_000_000  # dice in one call, at 8 bytes each

_NOTATION = re.compile(
    r"(?P<count>[0-9]{1,9})? ?d ?(?P<sides>[0-9]{1,9})"
    r"(?: ?- ?(?P<drop>[lh]))?"
    r"(?: ?\* ?(?P<multiplier>[0-9]{1,9}))?"
    r"(?: ?(?P<sign>[+-]) ?(?P<bonus>[0-9]{1,9}))?"
)


@dataclass(frozen=True)
class Dice:
    """`count` dice of `sides` sides, less the lowest ("L") or highest ("H"), scaled and shifted.

    >>> stat = Dice.parse("4d6-L")
    >>> stat.lowest, stat.highest, round(stat.mean, 2)
    (3, 18, 12.24)
    >>> Dice.parse("3d6").distribution()[10] == 27 / 216
    True
    """

    count: int
    sides: int
    drop: str = ""
    multiplier: int = 1
    bonus: int = 0

    def __post_init__(self) -> None:
        whole("the number of dice", self.count, 1, MAX_DICE)
        whole("the number of sides", self.sides, 1, MAX_SIDES)
        whole("the multiplier", self.multiplier, 1, MAX_MODIFIER)
        whole("the bonus", self.bonus, -MAX_MODIFIER, MAX_MODIFIER)
        if self.drop not in ("", "L", "H"):
            raise ValueError(f'drop must be "L", "H" or "", not {self.drop!r}')
        if self.drop:
            whole("to drop a die, the number of dice", self.count, 2, MAX_WITH_DROP)
            whole("to drop a die, the number of sides", self.sides, 1, MAX_WITH_DROP)

    @staticmethod
    def parse(text: str) -> Dice:
        """Read `NdS`, then `-L` or `-H`, then `*M`, then `+K` or `-K`, in any case and spacing."""
        if not isinstance(text, str):
            raise ValueError(f'dice must be text such as "3d6", not {text!r:.60}')
        return _parse(text)

    def __str__(self) -> str:
        drop = f"-{self.drop}" if self.drop else ""
        multiplier = f"*{self.multiplier}" if self.multiplier != 1 else ""
        bonus = f"{self.bonus:+}" if self.bonus else ""
        return f"{self.count}d{self.sides}{drop}{multiplier}{bonus}"

    @property
    def lowest(self) -> int:
        return self._kept * self.multiplier + self.bonus

    @property
    def highest(self) -> int:
        return self._kept * self.sides * self.multiplier + self.bonus

    @property
    def mean(self) -> float:
        total = Fraction(self.count * (self.sides + 1), 2)
        if self.drop:
            # The mean of the lowest die is the sum, over faces, of P(all dice ≥ that face).
            ways = sum(faces**self.count for faces in range(1, self.sides + 1))
            lowest = Fraction(ways, self.sides**self.count)
            total -= lowest if self.drop == "L" else self.sides + 1 - lowest
        return float(total * self.multiplier + self.bonus)

    @overload
    def roll(self, rng: np.random.Generator, size: None = None) -> int: ...
    @overload
    def roll(self, rng: np.random.Generator, size: int) -> NDArray[np.int64]: ...
    def roll(self, rng: np.random.Generator, size: int | None = None) -> int | NDArray[np.int64]:
        """One total, or an array of `size` totals."""
        rolls = 1 if size is None else whole("size", size, 0, MAX_ROLLED // self.count)
        faces = generator(rng).integers(1, self.sides + 1, (self.count, rolls))
        totals: NDArray[np.int64] = faces.sum(axis=0)
        if self.drop:
            totals -= faces.min(axis=0) if self.drop == "L" else faces.max(axis=0)
        totals = totals * self.multiplier + self.bonus
        return int(totals[0]) if size is None else totals

    def distribution(self) -> dict[int, float]:
        """{total: probability}, lowest total first, from exact counts of the ways to roll it."""
        ways = (_ways_without_lowest if self.drop else _ways)(self.count, self.sides)
        if self.drop == "H":  # turning every die over swaps highest and lowest
            ways.reverse()
        rolls = self.sides**self.count
        totals = range(self.lowest, self.highest + 1, self.multiplier)
        return {total: count / rolls for total, count in zip(totals, ways, strict=True)}

    @property
    def _kept(self) -> int:
        return self.count - bool(self.drop)


@lru_cache(maxsize=256)
def _parse(text: str) -> Dice:
    match = _NOTATION.fullmatch(" ".join(text.lower().split()))
    if not match:
        raise ValueError(
            f"{text[:40]!r} is not dice notation: write NdS, then if you like -L or -H, "
            'then *M, then +K or -K, as in "3d6" or "4d6-L*2+1"'
        )
    try:
        return Dice(
            count=int(match["count"] or 1),
            sides=int(match["sides"]),
            drop=(match["drop"] or "").upper(),
            multiplier=int(match["multiplier"] or 1),
            bonus=int(match["sign"] + match["bonus"]) if match["bonus"] else 0,
        )
    except ValueError as error:
        raise ValueError(f"in {text[:40]!r}, {error}") from None


def _ways(count: int, sides: int) -> list[int]:
    """The number of ways to roll each total, from the lowest up.

    These are the coefficients of P = ((1 − x^sides) / (1 − x))^count. Differentiating P ties
    each coefficient to three earlier ones, so the work grows only with the number of totals.
    """
    ways = [0] * sides + [1]  # the zeros stand for totals below the lowest
    for total in range(count * (sides - 1)):
        weighted = (
            (total + count) * ways[-1]
            + (total + 1 - sides - count * sides) * ways[-sides]
            + (count * (sides - 1) + sides - total) * ways[-sides - 1]
        )
        ways.append(weighted // (total + 1))
    return ways[sides:]


def _ways_without_lowest(count: int, sides: int) -> list[int]:
    """As `_ways`, with the lowest die dropped: taken one value of that die at a time."""
    ways = np.zeros((count - 1) * (sides - 1) + 1, dtype=object)
    all_higher = np.zeros(0, dtype=object)
    for lowest in range(sides, 0, -1):
        none_lower = np.array(_ways(count, sides - lowest + 1), dtype=object)
        exactly = none_lower.copy()
        exactly[count : count + len(all_higher)] -= all_higher
        start = (count - 1) * (lowest - 1)
        ways[start:] += exactly[: len(ways) - start]
        all_higher = none_lower
    return list(ways)
