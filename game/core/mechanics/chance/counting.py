"""Counts the ways to roll each total, in whole numbers and without listing the rolls."""

from collections import defaultdict
from fractions import Fraction
from math import comb

import numpy as np


def ways(count: int, sides: int) -> list[int]:
    """The number of ways to roll each total, from the lowest up.

    These are the coefficients of P = ((1 − x^sides) / (1 − x))^count. Differentiating P ties
    each coefficient to three earlier ones, so the work grows only with the number of totals.
    """
    found = [0] * sides + [1]  # the zeros stand for totals below the lowest
    for total in range(count * (sides - 1)):
        weighted = (
            (total + count) * found[-1]
            + (total + 1 - sides - count * sides) * found[-sides]
            + (count * (sides - 1) + sides - total) * found[-sides - 1]
        )
        found.append(weighted // (total + 1))
    return found[sides:]


def ways_of_highest(count: int, sides: int, kept: int) -> list[int]:
    """As `ways`, for the highest dice only: taken one face of the lowest kept die at a time.

    That die shows a face if enough dice reach the face, and not enough pass it. The total is then
    kept × face, plus all that the dice show over the face.
    """
    if kept == count:
        return ways(count, sides)
    found = np.zeros(kept * (sides - 1) + 1, dtype=object)
    for face in range(1, sides + 1):
        start, faces = kept * (face - 1), sides - face + 1
        reach = np.array(ways(kept, faces), dtype=object)
        for high in range(kept, count + 1):
            if high > kept:  # one more die adds up each run of so many totals
                reach = reach.cumsum()
                reach[faces:] = reach[faces:] - reach[:-faces]
            rolls = comb(count, high) * (face - 1) ** (count - high) * reach
            found[start:] += rolls
            if face > 1:  # these same rolls pass the face below
                passed = found[start + high - kept :]
                passed -= rolls[: len(passed)]
    return list(found)


def mean_of_highest(count: int, sides: int, kept: int) -> Fraction:
    """Each face adds 1 for each kept die that reaches it."""
    if kept == count:
        return Fraction(count * (sides + 1), 2)
    total = sum(
        min(high, kept) * comb(count, high) * (sides - below) ** high * below ** (count - high)
        for below in range(sides)
        for high in range(count + 1)
    )
    return Fraction(total, sides**count)


def added(one: dict[int, int], other: dict[int, int]) -> dict[int, int]:
    """The ways to roll each sum of two totals."""
    sums: defaultdict[int, int] = defaultdict(int)
    for total, count in one.items():
        for more, times in other.items():
            sums[total + more] += count * times
    return sums
