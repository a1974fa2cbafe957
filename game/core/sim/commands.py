"""All that can reach into a world: the captain's command each tick, and the sandbox's edits.

Positions and directions are complex numbers, x + iy.
"""

from cmath import isfinite
from dataclasses import dataclass
from numbers import Complex

from game.core.mechanics.checks import whole
from game.core.rules import Rules
from game.core.sim.terrain.arena import Obstacle


@dataclass(frozen=True, slots=True)
class Command:
    """What a person or a bot asks of the captain for one tick."""

    move: complex = 0j
    """Where to walk; lengths over 1 count as 1."""
    aim: complex = 0j
    """The direction to face; 0 faces the way the captain moves."""
    strike: bool = False
    block: bool = False
    dash: bool = False
    banner: bool = False
    """Plants the banner underfoot; held, carries it."""
    take: bool = False
    give_up: bool = False
    # Each of these acts once for a press, however many ticks it is held.
    banner_at: complex | None = None
    """Plants the banner there."""
    use_shield: bool = False
    """The shield's move."""
    choose: int | None = None
    """Keeps that card of the council's offer, counting from 0."""

    def __post_init__(self) -> None:
        # Exact types, so that a command is the same after it has been saved and read again.
        for name in ("move", "aim") if self.banner_at is None else ("move", "aim", "banner_at"):
            way = getattr(self, name)
            # Doubled, so that its length is finite too.
            if not (isinstance(way, complex | Complex) and isfinite(2 * complex(way))):
                raise ValueError(f"{name} must be a finite number, x + iy, not {way!r}")
            object.__setattr__(self, name, complex(way))
        for name in ("strike", "block", "dash", "banner", "take", "give_up", "use_shield"):
            object.__setattr__(self, name, bool(getattr(self, name)))
        if self.choose is not None:
            object.__setattr__(self, "choose", whole("choose", self.choose, 0, 1000))


@dataclass(frozen=True)
class Spawn:
    kind: str
    at: complex
    count: int = 1


@dataclass(frozen=True)
class Move:
    agent_id: int
    to: complex


@dataclass(frozen=True)
class Remove:
    agent_id: int


@dataclass(frozen=True)
class AddWall:
    obstacle: Obstacle


@dataclass(frozen=True)
class EraseWall:
    at: complex


@dataclass(frozen=True)
class DropShield:
    name: str
    at: complex


@dataclass(frozen=True)
class SetWeather:
    name: str | None
    """None hands the sky back to the wave."""


@dataclass(frozen=True)
class SetRules:
    rules: Rules


@dataclass(frozen=True)
class Cue:
    """One of an exhibit's own controls was worked."""

    name: str
    value: str | float | None = None


Edit = Spawn | Move | Remove | AddWall | EraseWall | DropShield | SetWeather | SetRules | Cue
