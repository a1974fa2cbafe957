"""The small records that a world holds beside its columns of agents and arrows."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.core.mechanics.chance import Deck, Wave
from game.core.mechanics.shield import Shield
from game.core.rules.kinds import Combat
from game.core.sim.arrays import NEVER, NOBODY
from game.core.sim.commands import Command

WAVE_MEMORY = 100


class Streams(NamedTuple):
    """Each system's own randomness, so that none disturbs another. Waves and decks hold theirs."""

    lightning: np.random.Generator
    raids: np.random.Generator
    warlord: np.random.Generator
    spawns: np.random.Generator
    actions: np.random.Generator
    spots: np.random.Generator
    blows: np.random.Generator


class Gear(NamedTuple):
    """A shield as it is now; `rules.shields[name]` is how it was made."""

    name: str
    shield: Shield

    def spending(self, price: int) -> Gear:
        return Gear(self.name, replace(self.shield, durability=self.shield.durability - price))

    def hits_left(self, attack: int, combat: Combat) -> int:
        """How many such blows it stops, the one that breaks it included."""
        return _hits_left(self.shield, attack, combat.shield_margin, combat.shield_band)


_hits_left = lru_cache(maxsize=1024)(Shield.hits_left)  # the HUD and the bots ask again and again


class Loot(NamedTuple):
    gear: Gear
    at: complex


class Banner(NamedTuple):
    at: complex
    falls_tick: int
    carried: bool = False


class Thrown(NamedTuple):
    """A shield in the air."""

    gear: Gear
    at: complex
    velocity: complex
    lands_tick: int
    """Unless it meets a monster first."""
    hit: tuple[int, ...] = ()
    """The ids of those that it has bounced off."""


class Dawn(NamedTuple):
    """How things stood as a day began."""

    weather: str
    villagers: int
    retreats: int
    routs: int


class Bolt(NamedTuple):
    """Lightning that is marked and has yet to fall."""

    at: complex
    strikes_tick: int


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
    banner_tick: int = NEVER  # when the banner's button went down
    banner_ready_tick: int = 0
    move: str = "none"  # the latest shield move
    move_tick: int = NEVER
    move_until: int = NEVER
    bowled: tuple[int, ...] = ()  # the ids of those that this charge has hit
    held: Command = Command()  # the last tick's, so that a press acts once however long it lasts


@dataclass
class Warband:
    size: int
    fled: int = 0
    broken: bool = False
    routed: bool = False


@dataclass
class Council:
    deck: Deck[str] | None = None
    offers: list[tuple[str, ...]] = field(default_factory=list)
    """Those that wait for a choice, oldest first."""
    hand: list[str] = field(default_factory=list)
    active: tuple[str, ...] = ()
    """The cards and boons whose condition holds, as keys of `rules.council.everything`."""


@dataclass
class TracedWave:
    """A wave and its latest values, oldest first."""

    wave: Wave
    values: list[float] = field(default_factory=list)

    def advance(self) -> int:
        band = self.wave.advance()
        self.values = [*self.values[1 - WAVE_MEMORY :], self.wave.value]
        return band
