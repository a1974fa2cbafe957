"""The four pickers: highest, random among the top n, weighted among the top n or among all."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.core.mechanics.checks import Floats, flag, floats, generator, require, whole


def pick(
    scores: ArrayLike, rng: np.random.Generator, top: int | None = 1, weighted: bool = False
) -> NDArray[np.intp]:
    """The index, on the last axis, of one of the `top` best scores; `top=None` allows all.

    Ties break by `rng`, never by position. A score of −inf is never picked while another remains.

    >>> pick([[0.2, 0.9, -np.inf], [0.7, 0.1, 0.3]], np.random.default_rng(0)).tolist()
    [1, 0]
    """
    scores = floats("scores", scores)
    reached = np.add.accumulate(_weights(scores, top, weighted))
    ticket = generator(rng).random(reached.shape[1]) * reached[-1]
    choice: NDArray[np.intp] = np.add.reduce(reached <= ticket)
    return choice.reshape(scores.shape[:-1])[()]


def pick_chances(scores: ArrayLike, top: int | None = 1, weighted: bool = False) -> Floats:
    """The probability with which `pick` takes each option.

    >>> pick_chances([3, 1, 0.5], top=2, weighted=True).round(2).tolist()
    [0.75, 0.25, 0.0]
    """
    scores = floats("scores", scores)
    weights = _weights(scores, top, weighted)
    chances: Floats = weights / weights.sum(axis=0)
    return chances.T.reshape(scores.shape)


def _weights(scores: Floats, top: int | None, weighted: bool) -> Floats:
    """Each option's share of the draw, as (options, agents): numpy reduces that way far faster."""
    if not scores.ndim or not scores.shape[-1]:
        raise ValueError("scores must have at least one option on the last axis")
    require(scores < np.inf, "scores must be finite, or -inf for a veto")
    options, weighted = scores.shape[-1], flag("weighted", weighted)
    places = options if top is None else min(whole("top", top, 1), options)
    rows = scores.reshape(-1, options)
    scores = np.ascontiguousarray(rows.T)
    best = np.maximum.reduce(scores)
    if places == 1:
        return np.asarray(scores == best, dtype=np.float64)

    # Options tied for the last places share them, which is the same as drawing lots for them.
    last = np.sort(rows, axis=1)[:, -places]
    above, tied = scores > last, scores == last
    shares: Floats = above + tied * ((places - above.sum(axis=0)) / tied.sum(axis=0))
    allowed = scores > -np.inf
    shares *= allowed | (best == -np.inf)
    if not weighted:
        return shares

    # Halved, and then scaled to the largest, so that no finite scores can overflow.
    finite = np.where(allowed, scores, 0) / 2
    heights = (finite - np.minimum(finite.min(axis=0), 0)) * allowed
    tallest = heights.max(axis=0)
    flat = tallest == 0
    weights: Floats = shares * ((heights + flat) / (tallest + flat))
    return weights
