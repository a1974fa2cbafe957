"""An arena as its map describes it. Lengths are the map's pixels; y runs down."""

from dataclasses import dataclass

Point = tuple[float, float]
Outline = tuple[Point, ...]

ZONES = ("forest", "field", "village")


@dataclass(frozen=True)
class Obstacle:
    outline: Outline
    look: str = "wall"
    """How it is drawn: castle, house, tree, rock, fence, or (for anything else) wall."""


@dataclass(frozen=True)
class Zone:
    name: str
    """One of ZONES. Ground in no zone is field; of overlapping zones, the last holds."""
    outline: Outline


@dataclass(frozen=True)
class Road:
    name: str
    points: Outline
    """From the lair's end to the village's."""


@dataclass(frozen=True)
class Arena:
    name: str
    width: float
    height: float
    obstacles: tuple[Obstacle, ...] = ()
    zones: tuple[Zone, ...] = ()
    roads: tuple[Road, ...] = ()
    lairs: tuple[Point, ...] = ()
    homes: tuple[Point, ...] = ()
    gate: Point | None = None
    start: Point | None = None
