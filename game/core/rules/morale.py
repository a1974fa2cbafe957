"""Rules for retreat: each zone's curve, and the factors on its ratio."""

from typing import Annotated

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
