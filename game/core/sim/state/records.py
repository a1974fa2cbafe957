"""The small records that a world holds beside its columns of agents and arrows."""

from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from game.core.mechanics.chance import Wave
from game.core.mechanics.shield import Shield
from game.core.sim.arrays import NEVER, NOBODY, Floats, Ints

WAVE_MEMORY = 100


class Streams(NamedTuple):
    """Each system's own randomness, so that the weather does not depend on the fighting."""

    weather: np.random.Generator
    lightning: np.random.Generator
    raids: np.random.Generator
    warlord: np.random.Generator
    loot: np.random.Generator
    spawns: np.random.Generator
    actions: np.random.Generator
    spots: np.random.Generator
    blows: np.random.Generator
    criticals: np.random.Generator


class Gear(NamedTuple):
    """A shield as it is now; `rules.shields[name]` is how it was made."""

    name: str
    shield: Shield


class Loot(NamedTuple):
    gear: Gear
    at: complex


class Banner(NamedTuple):
    at: complex
    falls_tick: int
    influence: Floats


class Bolt(NamedTuple):
    """Lightning that is marked and has yet to fall."""

    at: complex
    strikes_tick: int


class Contacts(NamedTuple):
    """Pairs of rows that may touch before the next thought."""

    one: Ints
    other: Ints
    touching: Floats
    """The distance at which they touch."""


@dataclass
class Captain:
    """What the captain has beyond an agent's columns."""

    stamina: float
    gear: Gear | None
    row: int = NOBODY  # NOBODY when the captain is dead or absent
    walk: complex = 0j  # the velocity asked for
    blocking: bool = False
    raised_tick: int = NEVER
    lowered_tick: int = NEVER
    dash_until: int = NEVER
    dash_direction: complex = 0j


@dataclass
class Warband:
    size: int
    fled: int = 0
    routed: bool = False


@dataclass
class TracedWave:
    """A wave and its latest values, oldest first."""

    wave: Wave
    values: deque[float] = field(default_factory=lambda: deque(maxlen=WAVE_MEMORY))

    def advance(self) -> int:
        band = self.wave.advance()
        self.values.append(self.wave.value)
        return band
