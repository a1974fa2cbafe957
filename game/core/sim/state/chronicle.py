"""What a match remembers for its result screen. Kinds and shields stand by their names."""

from typing import NamedTuple

ODDS = "odds"
"""What breaks a monster that would have fled without any dread. All other causes are FRIGHTS."""


class Fall(NamedTuple):
    """The death of a villager or the captain, or the gate's fall."""

    kind: str
    by: str | None
    """The kind that struck the blow; None for lightning."""
    at: complex
    day: int


class Raid(NamedTuple):
    band: int
    day: int
    flights: tuple[str, ...] = ()
    """What made each flee, until the warband broke."""
    broken_by: str | None = None


class Spending(NamedTuple):
    """What became of all the shields of one name."""

    name: str
    blocked: tuple[tuple[str, float], ...] = ()
    """For each kind whose blows they stopped, the durability that those took."""
    blocks: int = 0
    moves: int = 0
    on_moves: float = 0
    broken: int = 0

    @property
    def on_blocks(self) -> float:
        return sum(wear for _, wear in self.blocked)


class Chronicle(NamedTuple):
    falls: tuple[Fall, ...] = ()
    raids: tuple[Raid, ...] = ()
    shields: tuple[Spending, ...] = ()
    """In the order in which they were first held."""
    held: str = ""
    """The shield last in the captain's hand."""
    planted: str = ""
    """The shield last planted."""
    warlord_fell: bool = False
