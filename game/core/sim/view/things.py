"""The things that a view tells of."""

from typing import NamedTuple

from game.core.rules.kinds import Kind
from game.core.sim.state.records import Gear


class Blow(NamedTuple):
    """A blow or an arrow that is on its way to the captain."""

    warned: float
    """How long ago it was announced."""
    lands_in: float


class Agent(NamedTuple):
    id: int
    kind: str
    traits: Kind
    """Its kind's rules, such as `traits.speed` and `traits.leader`."""
    position: complex
    facing: complex
    health: float
    max_health: float
    radius: float
    warband: int
    fleeing: bool
    staggered: bool
    dread: float
    in_company: bool
    carrying: bool
    """It is running off with a shield."""
    blow: Blow | None

    def __repr__(self) -> str:
        return f"<{self.kind} {self.id} at {self.position:.0f}, health {self.health:.0f}>"


class Shield(NamedTuple):
    name: str
    durability: int
    full: int
    """Its durability when it was new."""
    position: complex
    planted: bool
    move: str
    """Its move's name, or "none"."""
    price: int
    """What the move costs in today's weather."""
    gear: Gear

    @property
    def after_move(self) -> Shield:
        """As it would be with the price paid, which never takes the last point."""
        if self.move == "none" or self.durability <= self.price:
            return self
        return self._replace(
            durability=self.durability - self.price, gear=self.gear.spending(self.price)
        )

    def __repr__(self) -> str:
        return f"<{self.name} shield at {self.position:.0f}, durability {self.durability}>"


class Road(NamedTuple):
    name: str
    points: tuple[complex, ...]
    """In even strides, from the lair's end to the village's."""

    def __repr__(self) -> str:
        return f"<{self.name} road from {self.points[0]:.0f} to {self.points[-1]:.0f}>"


class Day(NamedTuple):
    number: int
    weather: str
    villagers: int
    """Those alive at its end, or now."""
    lost: int
    fled: int
    routs: int
