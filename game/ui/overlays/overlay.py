"""What every overlay is given, and what it provides."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from game.core.sim.arrays import NOBODY, Bools
from game.core.sim.state.world import World
from game.core.sim.systems.warlord import raids_are_out
from game.store.ladder import Stakes
from game.ui.graphics.words import spoken
from game.ui.overlays.parts.layout import Heights
from game.ui.overlays.parts.pen import Pen
from game.ui.overlays.parts.sheet import Sheet
from game.ui.overlays.parts.stopwatch import Stopwatch


@dataclass(frozen=True)
class Shown:
    """All that an overlay may read. It changes none of it."""

    world: World
    selected: int
    """The selected agent's row, or NOBODY."""
    stakes: Stakes | None
    """Of the match, if it is rated."""
    step_timer: Stopwatch
    draw_timer: Stopwatch
    resting: bool = False
    """Whether this frame has been costly, so that what can wait for the next one should."""

    @property
    def secrets(self) -> bool:
        """Whether to hide the waves' thresholds, and a steady monster's nerve."""
        return self.world.mode.has_secrets

    @property
    def secret_plan(self) -> bool:
        """Whether to hide today's raids: their roads' order, their cards and the search."""
        return self.secrets and not raids_are_out(self.world)

    def subject(self, *preferred: Bools) -> int:
        """The selected agent, or else the eldest living one of the first group that has any."""
        if self.selected != NOBODY:
            return self.selected
        for group in preferred:
            if (rows := np.flatnonzero(group & self.world.agents.alive)).size:
                return int(rows[0])
        return NOBODY

    def name(self, row: int) -> str:
        return spoken(self.world.name_of(row))


class Overlay(ABC):
    name: ClassVar[str]
    summary: ClassVar[str]
    """For the help screen."""
    heights: ClassVar[Heights]
    """The panel's height with only its essential blocks, and with all of them."""

    def __init__(self) -> None:
        self.tab = ""
        """The last of the panel's buttons to be clicked. Selecting an agent clears it."""

    @abstractmethod
    def panel(self, sheet: Sheet, shown: Shown) -> None:
        """Adds a figure, a legend and the formula with live numbers, a few times a second."""

    def ground(self, pen: Pen, shown: Shown) -> None:  # noqa: B027
        """Draws under the agents, every frame."""

    def marks(self, pen: Pen, shown: Shown) -> None:  # noqa: B027
        """Draws over the agents, every frame."""
