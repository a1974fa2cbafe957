"""Decides which sound each of the step's events makes, and from where."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from game.core.rules import Rules
from game.core.sim.events import Event, Happening

# Sounds that replace the usual one, by role in the roster or by sprite. None is silence.
BY_FIGURE = {
    (Happening.WINDUP, "the captain"): None,
    (Happening.SWING, "the captain"): "sword",
    (Happening.HIT, "the captain"): "hurt",
    (Happening.HIT, "the gate"): "gate_hit",
    (Happening.DEATH, "the gate"): "gate_falls",
    (Happening.RAID, "the warlord"): "warlord_comes",
    (Happening.KILL, "the warlord"): "warlord_falls",
    (Happening.DEATH, "goat"): "bleat",
    (Happening.CRY, "goat"): "bleat",
}
BY_LARGE_BODY = {Happening.WINDUP: "heavy_windup", Happening.SWING: "heavy_swing"}


class Cue(NamedTuple):
    name: str
    offset: complex
    """Where it is, from the listener."""


def cues(events: Iterable[Event], rules: Rules, listener: complex, move: str) -> Iterator[Cue]:
    """One cue for each kind of agent in an event, from the nearest, however many there are.

    `move` is the captain's latest shield move.
    """
    names = list(rules.kinds)
    for event in events:
        if event.what is Happening.END:  # the result screen plays win, draw or loss
            continue
        everywhere = event.what in (Happening.DAWN, Happening.OFFER)
        offsets = np.zeros_like(event.at) if everywhere else event.at - listener
        for kind in set(event.kinds.tolist()):
            if name := _sound(event.what, names[kind] if kind >= 0 else None, rules):
                row = np.where(event.kinds == kind, np.abs(offsets), np.inf).argmin()
                name = f"{move}_move" if event.what is Happening.SHIELD_MOVE else name
                yield Cue(name, complex(offsets[row]))


def _sound(what: Happening, kind: str | None, rules: Rules) -> str | None:
    if kind is None:
        return what.value
    if what in BY_LARGE_BODY and rules.kinds[kind].body in ("large", "ram"):
        return BY_LARGE_BODY[what]
    roster = rules.roster
    parts = {roster.captain: "the captain", roster.gate: "the gate", roster.warlord: "the warlord"}
    return BY_FIGURE.get((what, parts.get(kind, rules.sprite_of(kind))), what.value)
