"""Rules for retreat: each zone's curve, and the factors on its ratio."""

from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.core.mechanics.morale import retreat_chance
from game.core.rules.behaviour import Response
from game.core.rules.fields import Section, within


class RetreatCurve(Section, frozen=True):
    max_chance: Annotated[float, within(0, 1, "", "The chance of retreat when hopeless")]
    k: Annotated[float, within(0.5, 16, "", "How fast the chance falls as the odds improve")]


class Zones(Section, frozen=True):
    forest: RetreatCurve
    field: RetreatCurve
    village: RetreatCurve


class Factor(Section, frozen=True):
    """Multiplies the ratio by `scale` raised to the curve's satisfaction."""

    scale: Annotated[float, within(1, 5, "×", "Its greatest effect; 1 is none")]
    curve: Response


class Frights(Section, frozen=True):
    """The dread that each adds on the spot. Shield moves state their own."""

    fall: Annotated[float, within(0, 10, "", "A comrade falls")]
    critical: Annotated[float, within(0, 10, "", "A critical hit fells it, besides")]
    leader: Annotated[float, within(0, 10, "", "It was a leader, besides")]
    parry: Annotated[float, within(0, 10, "", "A blow is parried")]
    flight: Annotated[float, within(0, 10, "", "A comrade flees")]
    lightning: Annotated[float, within(0, 10, "", "Lightning strikes")]
    dash: Annotated[float, within(0, 10, "", "The captain ends a dash")]


class Dread(Section, frozen=True):
    """A factor like the others, on what frights have added up to."""

    scale: Annotated[float, within(1, 50, "×", "Its greatest effect; 1 turns dread off")]
    curve: Response
    half_life: Annotated[float, within(0.3, 30, "s", "The time in which it halves")]
    radius: Annotated[float, within(30, 400, "px", "How far a fright carries")]
    frights: Frights


class Morale(Section, frozen=True):
    max_ratio: Annotated[float, within(0.5, 10, "", "The odds at which none retreat")]
    radius: Annotated[float, within(30, 400, "px", "How near a fighter must be to count")]
    strength_power: Annotated[float, within(0, 2, "", "0 counts heads; 1 counts strength")]
    rally_radius: Annotated[float, within(0, 300, "px", "How near the chief rallies")]
    rally_after: Annotated[float, within(0, 10, "s", "How long a monster runs before it listens")]
    rally_holds: Annotated[float, within(0, 30, "s", "How long a rallied monster cannot break")]
    cornered_after: Annotated[float, within(0.5, 4, "s", "Flight that gains nothing for this long")]
    rout_share: Annotated[float, within(0.1, 1, "", "The share whose flight breaks a warband")]
    zones: Zones
    health: Factor
    lair: Factor
    chief: Factor
    dread: Dread

    def chance(self, zone: str, ratio: ArrayLike) -> NDArray[np.float64]:
        """Of retreat in that zone, at each ratio of monsters to defenders."""
        curve = getattr(self.zones, zone)
        return np.asarray(retreat_chance(ratio, curve.k, curve.max_chance, self.max_ratio))
