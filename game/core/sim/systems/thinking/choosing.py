"""Turns scores into choices, for actions and spots alike."""

import numpy as np

from game.core.mechanics.utility import pick
from game.core.sim.arrays import Floats, Ints
from game.core.sim.state.tables import PickerTable


def choose(
    scores: Floats, current: Ints, pickers: PickerTable, entry: Ints, rng: np.random.Generator
) -> Ints:
    """Keeps the current choice until another outscores it; only then is the picker asked.

    `entry` is each agent's row in `pickers`. Without this, a random picker would dither.
    """
    chosen = current.copy()
    held = scores[np.arange(len(scores)), current]
    unsettled = ((current < 0) | (held < scores.max(axis=1))).nonzero()[0]
    which = pickers.index[entry[unsettled]]
    for index in sorted(set(which.tolist())):
        rows, picker = unsettled[which == index], pickers.distinct[index]
        chosen[rows] = pick(scores[rows], rng, top=picker.top or None, weighted=picker.weighted)
    return chosen
