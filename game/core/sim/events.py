"""What the step reports. Effects, sound, prompts and the result screen all read these."""

from enum import StrEnum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Happening(StrEnum):
    DAWN = auto()  # a new day, weather and warlord's move
    RAID = auto()  # a warband leaves its lair; one row for each raider
    WINDUP = auto()  # a blow or shot is announced
    SWING = auto()  # a blow falls, whether or not it hits; the row is the striker
    SHOOT = auto()  # an arrow leaves the bow
    HIT = auto()  # the row is the victim, the amount is the damage
    GLANCE = auto()  # beside HIT, for the captain's glancing blows
    CRITICAL = auto()  # beside HIT, for the captain's critical blows
    BLOCK = auto()  # the amount is the shield's wear
    PARRY = auto()  # beside BLOCK, when the shield was raised at the last moment
    SHIELD_WARNING = auto()  # one more such blow breaks the shield
    SHIELD_BROKEN = auto()
    DASH = auto()
    BANNER = auto()
    LOOT = auto()  # a shield lands on the ground
    TAKE = auto()
    KILL = auto()  # a monster dies
    DEATH = auto()  # anyone else dies, or the gate falls
    RETREAT = auto()  # a monster's nerve breaks
    ROUT = auto()  # morale.rout_share of a warband has fled; the amount is how many
    RALLY = auto()
    ESCAPE = auto()  # a fleeing monster reaches a lair and leaves
    CRY = auto()  # a villager calls for help
    LIGHTNING_MARK = auto()
    LIGHTNING = auto()
    END = auto()  # the match has a result


class Event(NamedTuple):
    """One kind of happening, with a row for each agent or place that it befell."""

    what: Happening
    at: NDArray[np.complex128]
    """Positions, as x + iy."""
    ids: NDArray[np.int64]
    """The agents' ids; -1 for a place."""
    kinds: NDArray[np.int64]
    """Indices into `list(rules.kinds)`; -1 for a place."""
    direction: NDArray[np.complex128]
    """Unit vectors: the way the blow travelled, else the way the agent faces."""
    amount: NDArray[np.float64]
