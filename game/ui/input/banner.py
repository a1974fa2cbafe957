"""The banner's one button: a tap plants it, or opens a cursor, and a hold carries it."""

from dataclasses import replace

import numpy as np

from game.core.sim.arrays import NOBODY, Vectors
from game.core.sim.clock import ticks
from game.core.sim.commands import Command
from game.core.sim.state.world import World

HOLD = ticks(0.3)
STOPS = (0.2, 0.45, 0.7, 1.0)  # along each road: in the forest, twice in the field, and at its end
REST, LINGER = ticks(0.3), ticks(3)  # a resting pointer's preview comes, and later goes
TREMOR = 12  # a pointer that moves less than this is resting
AT_HAND = 220  # this near the captain, the pointer is aiming the sword
_WAYS = (1, -1, 1j, -1j)


def good_spots(world: World) -> Vectors:
    """(roads, stops). An arena with no roads has a lattice."""
    if not world.arena.roads:
        shares = np.linspace(0.15, 0.85, len(STOPS))
        return np.asarray(shares * world.arena.width + 1j * shares[:, None] * world.arena.height)
    roads = world.terrain.roads
    last = (roads == roads[:, -1:]).argmax(axis=1)  # a short road is padded with its end
    return np.take_along_axis(roads, np.rint(np.outer(last, STOPS)).astype(int), axis=1)


def snapped(spots: Vectors, start: complex, way: complex) -> complex:
    """The next spot in that direction, if there is one."""
    offset = (spots.ravel() - start) / way
    cost = np.where(offset.real > abs(offset.imag) / 2, offset.real + 2 * abs(offset.imag), np.inf)
    return complex(spots.flat[cost.argmin()]) if np.isfinite(cost.min()) else start


class BannerAim:
    """Turns the button, held or not, into `banner_at` and `banner`. Ask it once a tick."""

    def __init__(self) -> None:
        self.cursor: complex | None = None
        """The good spot that keys or a pad have chosen, while the cursor is open."""
        self.pointed: complex | None = None
        """Where the pointer would plant it, while that is worth showing."""
        self.refused = False
        """Whether it was pressed on this tick, and the banner is still torn down."""
        self._held_for = 0
        self._spent = False  # this press has done its work
        self._ways: set[complex] = set()
        self._walking: set[complex] = set()
        self._rested_at, self._rested_for = 0j, LINGER

    def close(self) -> None:
        """Shuts the cursor, and forgets a press that is under way."""
        self.cursor = self.pointed = None
        self._spent = True

    def steer(self, command: Command, world: World, pointer: complex | None) -> Command:
        """`pointer` is a place in the world, or None if the mouse is not in use."""
        was_held = self._held_for
        self._held_for = was_held + 1 if command.banner else 0
        pressed, tapped = self._held_for == 1, not command.banner and 0 < was_held <= HOLD
        ways = {way for way in _WAYS if (command.move / way).real > 0.55}
        fresh, self._ways = ways - self._ways, ways
        unavailable = world.captain.row == NOBODY or world.tick < world.captain.banner_ready_tick
        self.refused, self._spent = pressed and unavailable, self._spent and not pressed
        if unavailable:
            self.close()
        carrying = self._held_for > HOLD and not self._spent
        if carrying or command.strike or command.block or command.dash or pointer is not None:
            self.cursor = None

        at = None
        if self._spent or carrying:
            pass
        elif pointer is not None:
            at = pointer if tapped else None
        elif pressed and self.cursor is None:
            self.cursor, self._walking = _first_spot(world), set(ways)
        elif pressed:
            at = self.cursor
            self.close()
        self._follow(world, None if unavailable or carrying else pointer)
        if self.cursor is not None:
            for way in filter(fresh.__contains__, _WAYS):
                self.cursor = snapped(good_spots(world), self.cursor, way)
            # The captain walks on for as long as the keys that were down stay down.
            self._walking &= ways
            command = replace(command, move=sum(self._walking, 0j))
        return replace(command, banner=carrying, banner_at=at)

    def _follow(self, world: World, pointer: complex | None) -> None:
        """Like a tooltip, the preview comes where the pointer rests, and then goes with it."""
        if pointer is None:
            self.pointed = None
            return
        if abs(pointer - self._rested_at) > TREMOR:
            self._rested_at, self._rested_for = pointer, 0
        self._rested_for += 1
        agents, here = world.agents, world.agents.position[world.captain.row]
        foes = agents.fighters & (agents.side != agents.side[world.captain.row]) & ~agents.fleeing
        fighting = (abs(agents.position[foes] - here) < AT_HAND).any()
        planted = world.banner and abs(pointer - world.banner.at) < world.rules.company.radius / 2
        idle = not (fighting or planted) and abs(pointer - here) > AT_HAND
        resting = (REST if self.pointed is None else 0) < self._rested_for < LINGER
        self.pointed = pointer if self._held_for or (idle and resting) else None


def _first_spot(world: World) -> complex:
    """On the raided road that is further from the captain: in the field, or as far along as the
    banner is now."""
    spots, here = good_spots(world), world.agents.position[world.captain.row]
    stop = abs(spots - world.banner.at).argmin() % len(STOPS) if world.banner else -2
    choices = spots[sorted(world.plan.roads) if world.plan else slice(None), stop]
    return complex(choices[abs(choices - here).argmax()])
