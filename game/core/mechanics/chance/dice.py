"""Dice notation, rolls and exact distributions."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache, reduce
from math import gcd, prod
from typing import overload

import numpy as np
from numpy.typing import NDArray

from game.core.mechanics.chance import counting
from game.core.mechanics.checks import generator, whole

MAX_DICE = 200
MAX_SIDES = 1_000
MAX_WITH_DROP = 100  # dice and sides: dropping costs distributions for each side
MAX_MODIFIER = 1_000_000
MAX_PAIRS = 5_000_000  # of totals, in adding up the distributions of a sum
MAX_ROLLED = 200_000_000  # dice in one call, at 8 bytes each

_AS_TYPED = str.maketrans("−–—\N{HYPHEN}\N{NON-BREAKING HYPHEN}×x·", "-----***")
_NUMBER = "[0-9]{1,9}"
_RUN_TOGETHER = re.compile(r"[0-9] [0-9]|d ?[0-9]+ d ?[0-9]")  # a sign is missing
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))")
_BRACKETS = re.compile(rf"\((?P<inside>.*)\)(?:\*(?P<multiplier>{_NUMBER}))?")
_TERM = re.compile(
    rf"(?P<sign>[+-])(?:(?:(?P<times>{_NUMBER})\*)?(?P<count>{_NUMBER})?d(?P<sides>{_NUMBER}|%)"
    rf"(?:(?P<rule>-[lh]|[kd][lh]|k|d(?=[0-9]))(?P<many>{_NUMBER})?)?"
    rf"(?:\*(?P<multiplier>{_NUMBER}))?|(?P<bonus>{_NUMBER}))"
)
_DROPS_HIGHEST = ("-h", "dh", "kl")


@dataclass(frozen=True)
class Dice:
    """`count` dice of `sides` sides, less the lowest ("L") or highest ("H"), scaled and shifted.

    `plus` holds the other dice of a sum. Those that are subtracted have a negative multiplier.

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
    dropped: int = 1
    """How many dice `drop` leaves out."""
    plus: tuple[Dice, ...] = ()

    def __post_init__(self) -> None:
        whole("the number of dice", self.count, 1, MAX_DICE)
        whole("the number of sides", self.sides, 1, MAX_SIDES)
        if not whole("the multiplier", self.multiplier, -MAX_MODIFIER, MAX_MODIFIER):
            raise ValueError("the multiplier must not be 0")
        whole("the bonus", self.bonus, -MAX_MODIFIER, MAX_MODIFIER)
        if self.drop not in ("", "L", "H"):
            raise ValueError(f'drop must be "L", "H" or "", not {self.drop!r}')
        if self.drop:
            whole("to drop a die, the number of dice", self.count, 2, MAX_WITH_DROP)
            whole("to drop a die, the number of sides", self.sides, 1, MAX_WITH_DROP)
            whole("the number of dice dropped", self.dropped, 1, self.count - 1)
        if not all(isinstance(term, Dice) and not (term.plus or term.bonus) for term in self.plus):
            raise ValueError("plus must hold Dice that have no bonus or plus of their own")
        whole("the number of dice in all", sum(term.count for term in self._terms), 1, MAX_DICE)
        if self._pairs() > MAX_PAIRS:
            raise ValueError("the sum has too many totals to count: use fewer dice or sides")

    @staticmethod
    def parse(text: str) -> Dice:
        """Read dice as tabletop players write them, such as `4d6kh3` or `1d8 + 2d6 − 1`."""
        if not isinstance(text, str):
            raise ValueError(f'dice must be text such as "3d6", not {text!r:.60}')
        return _parse(text)

    def __str__(self) -> str:
        terms = "".join(term._signed() for term in self._terms)
        if self.multiplier < 0:
            return f"{self.bonus}{terms}"
        return terms[1:] + (f"{self.bonus:+}" if self.bonus else "")

    @property
    def lowest(self) -> int:
        return sum(min(term._totals[0], term._totals[-1]) for term in self._terms) + self.bonus

    @property
    def highest(self) -> int:
        return sum(max(term._totals[0], term._totals[-1]) for term in self._terms) + self.bonus

    @property
    def step(self) -> int:
        """Any two totals differ by a multiple of this."""
        return gcd(*(term.multiplier for term in self._terms))

    @property
    def mean(self) -> float:
        return float(sum(term._mean() for term in self._terms) + self.bonus)

    @overload
    def roll(self, rng: np.random.Generator, size: None = None) -> int: ...
    @overload
    def roll(self, rng: np.random.Generator, size: int) -> NDArray[np.int64]: ...
    def roll(self, rng: np.random.Generator, size: int | None = None) -> int | NDArray[np.int64]:
        """One total, or an array of `size` totals."""
        rolls = 1
        if size is not None:
            rolls = whole("size", size, 0, MAX_ROLLED // sum(term.count for term in self._terms))
        totals = self._throw(generator(rng), rolls) + self.bonus
        for term in self.plus:
            totals += term._throw(rng, rolls)
        return totals.item() if size is None else totals

    def distribution(self) -> dict[int, float]:
        """{total: probability}, lowest total first, from exact counts of the ways to roll it."""
        ways = reduce(counting.added, (term._ways() for term in self._terms))
        rolls = prod(term.sides**term.count for term in self._terms)
        return {total + self.bonus: ways[total] / rolls for total in sorted(ways)}

    @property
    def _terms(self) -> tuple[Dice, ...]:
        return (self, *self.plus)

    def _pairs(self) -> int:
        """At most how many pairs of totals `distribution` adds."""
        pairs, sums, span, step = 0, 1, 0, 0
        for term in self._terms:
            pairs += sums * len(term._totals)
            span += abs(term._totals[-1] - term._totals[0])
            step = gcd(step, term.multiplier)
            sums = min(sums * len(term._totals), span // step + 1)
        return pairs

    # The rest are about one term: these dice alone, without `bonus` and `plus`.

    @property
    def _kept(self) -> int:
        return self.count - self.dropped if self.drop else self.count

    @property
    def _totals(self) -> range:
        step = self.multiplier
        return range(self._kept * step, (self._kept * self.sides + 1) * step, step)

    def _signed(self) -> str:
        drop = self.drop and (
            f"-{self.drop}" if self.dropped == 1 else f"d{self.drop.lower()}{self.dropped}"
        )
        times = f"*{abs(self.multiplier)}" if abs(self.multiplier) != 1 else ""
        return f"{'-' if self.multiplier < 0 else '+'}{self.count}d{self.sides}{drop}{times}"

    def _throw(self, rng: np.random.Generator, rolls: int) -> NDArray[np.int64]:
        faces = rng.integers(1, self.sides + 1, (self.count, rolls))
        if self.drop and self.dropped > 1:
            faces.sort(axis=0)
            faces = faces[self.dropped :] if self.drop == "L" else faces[: self._kept]
        totals: NDArray[np.int64] = np.add.reduce(faces)
        if len(faces) > self._kept:  # for one die, far quicker than sorting
            totals -= (np.minimum if self.drop == "L" else np.maximum).reduce(faces)
        return totals * self.multiplier

    def _mean(self) -> Fraction:
        mean = counting.mean_of_highest(self.count, self.sides, self._kept)
        if self.drop == "H":  # turning every die over swaps highest and lowest
            mean = self._kept * (self.sides + 1) - mean
        return mean * self.multiplier

    def _ways(self) -> dict[int, int]:
        ways = counting.ways_of_highest(self.count, self.sides, self._kept)
        return dict(zip(self._totals, ways[::-1] if self.drop == "H" else ways, strict=True))


@lru_cache(maxsize=256)
def _parse(text: str) -> Dice:
    spaced = " ".join(text.lower().translate(_AS_TYPED).split())
    plain, scale = _THOUSANDS.sub("", spaced).replace(" ", ""), 1
    if brackets := _BRACKETS.fullmatch(plain):
        plain, scale = brackets["inside"], int(brackets["multiplier"] or 1)
    terms = list(_TERM.finditer("+" + plain))
    all_read = sum(len(term[0]) for term in terms) == len(plain) + 1
    if not all_read or not any(term["sides"] for term in terms) or _RUN_TOGETHER.search(spaced):
        raise ValueError(
            f"{text[:40]!r} is not dice notation: write NdS, then if you like a keep or drop and "
            '*M, and join dice and numbers by + or -, as in "3d6", "4d6kh3" or "1d8+2d6*2-1"'
        )
    try:
        first, *others = (_dice_of(term, scale) for term in terms if term["sides"])
        bonus = scale * sum(int(term[0]) for term in terms if term["bonus"])
        return replace(first, bonus=bonus, plus=tuple(others))
    except ValueError as error:
        raise ValueError(f"in {text[:40]!r}, {error}") from None


def _dice_of(term: re.Match[str], scale: int) -> Dice:
    count, sides = int(term["count"] or 1), 100 if term["sides"] == "%" else int(term["sides"])
    multiplier = scale * int(term["sign"] + (term["times"] or "1")) * int(term["multiplier"] or 1)
    dropped = int(term["many"] or 1) if (rule := term["rule"]) else 0
    if rule and rule.startswith("k"):
        dropped = count - whole("the number of dice kept", dropped, 1, max(count, 1))
    if dropped <= 0:
        return Dice(count, sides, multiplier=multiplier)
    return Dice(count, sides, "H" if rule in _DROPS_HIGHEST else "L", multiplier, dropped=dropped)
