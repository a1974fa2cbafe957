"""A reason that a map cannot hold a match."""

from dataclasses import dataclass

from game.core.sim.terrain.arena import Point

NAMES_SHOWN = 5


@dataclass(frozen=True)
class Problem:
    text: str
    """What is wrong, and its mend."""
    at: tuple[Point, ...] = ()
    """Where to mark it, in the arena's pixels."""

    def __str__(self) -> str:
        return self.text


def where(point: Point, origin: complex) -> str:
    """An arena's point as Tiled shows it. `origin` is Tiled's place for the arena's (0, 0)."""
    return f"({point[0] + origin.real:z.0f}, {point[1] + origin.imag:z.0f})"


def listed(names: list[str]) -> str:
    more = len(names) - NAMES_SHOWN
    return " and ".join(names[:NAMES_SHOWN] + [f"{more:,} more"] * (more > 0))
