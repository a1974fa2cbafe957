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
    SHIELDFALL = auto()  # beside SHIELD_BROKEN: the burst; the amount is its radius
    SHIELD_MOVE = auto()  # `captain.move` begins; the amount is its price
    RIPOSTE = auto()  # beside PARRY: an armed riposte strikes back, that way
    MOVE_HIT = auto()  # a move or the burst reaches these monsters
    DASH = auto()
    BANNER = auto()
    TOPPLE = auto()  # a monster tears the banner down
    OFFER = auto()  # the council has cards to offer
    CARD = auto()  # one is kept
    BOON = auto()  # beside CARD, when it completes a family
    LOOT = auto()  # a shield lands on the ground
    TAKE = auto()
    KILL = auto()  # a monster dies
    DEATH = auto()  # anyone else dies, or the gate falls
    HEAL = auto()  # the row is the one healed, the amount is the health restored
    STEAL = auto()  # a dropped shield is picked up, to be carried off
    RETREAT = auto()  # a monster's nerve breaks; the amount is 1 if, but for dread, it would hold
    BREAKING = auto()  # morale.rout_share of a warband has fled, and the rest still fight
    ROUT = auto()  # that share has fled, and none of it still fights; the amount is how many fled
    RALLY = auto()
    ESCAPE = auto()  # an agent leaves the field, as one in flight does at a lair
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
