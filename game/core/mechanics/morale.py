"""The retreat curve of Dave Mark and Kevin Dill: the worse the odds, the likelier to run."""

import numpy as np
from numpy.typing import ArrayLike

from game.core.mechanics.checks import Floats, floats, number, positive, require


def fighting_ratio(mine: ArrayLike, theirs: ArrayLike) -> Floats:
    """My side's strength over theirs; infinite where there is nobody to fight.

    >>> fighting_ratio([6, 2], [4, 0]).tolist()
    [1.5, inf]
    """
    mine, theirs = floats("mine", mine), floats("theirs", theirs)
    require(
        (np.minimum(mine, theirs) >= 0) & (mine + theirs < np.inf),
        "the strength of each side must be finite and not negative",
    )
    unopposed = theirs == 0
    return np.where(unopposed, np.inf, mine / (theirs + unopposed))[()]


def retreat_chance(
    ratio: ArrayLike, k: ArrayLike = 4, max_chance: ArrayLike = 1.0, max_ratio: float = 4.0
) -> Floats:
    """max_chance × ((max_ratio − ratio) / max_ratio) ^ k, with the ratio held to 0..max_ratio.

    `ratio`, `k` and `max_chance` broadcast together; plain numbers give a float. Compare the
    chance with a nerve drawn once for each fighter: rolling it every tick routs everyone.

    >>> print(retreat_chance(1))
    0.31640625
    >>> retreat_chance([0, 2, 8, np.inf], k=2, max_chance=0.5).tolist()
    [0.5, 0.125, 0.0, 0.0]
    """
    ratio, k, max_chance = floats("ratio", ratio), floats("k", k), floats("max_chance", max_chance)
    max_ratio = positive("max_ratio", max_ratio)
    require(~np.isnan(ratio), "ratio must not be NaN")
    require((k > 0) & (k < np.inf), "k must be finite and above 0")
    require((max_chance >= 0) & (max_chance <= 1), "max_chance must be from 0 to 1")
    # Unclamped, an even k would rise again past max_ratio.
    ratio = np.minimum(np.maximum(ratio, 0), max_ratio)
    chance: Floats = max_chance * ((max_ratio - ratio) / max_ratio) ** k
    return chance


def fright(amount: ArrayLike, distance: ArrayLike, radius: ArrayLike) -> Floats:
    """The dread that a fright adds: `amount` on the spot, falling to 0 at `radius`.

    >>> fright(2, [0, 50, 300], radius=200).tolist()
    [2.0, 1.5, 0.0]
    """
    distance, radius = floats("distance", distance), floats("radius", radius)
    require((distance >= 0) & (radius > 0), "distance must not be negative, and radius above 0")
    return floats("amount", amount) * np.maximum(1 - distance / radius, 0)


def faded(dread: ArrayLike, seconds: float, half_life: float) -> Floats:
    """What is left of dread after a time. Many short steps leave the same as one long one.

    >>> print(faded(8, seconds=6, half_life=3))
    2.0
    """
    halvings = number("seconds", seconds, low=0) / positive("half_life", half_life)
    left: Floats = floats("dread", dread) * 0.5**halvings
    return left[()]
