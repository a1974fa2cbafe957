"""Rewinding: a few copies of the world, and a log of every command and edit since the oldest.

The step is deterministic, so any moment is the keyframe before it with the log played over it.
"The world at a tick" always includes the edits that were made at that tick.
"""

import pickle
from bisect import bisect_left, bisect_right
from typing import NamedTuple

from game.core.sim.clock import THINK_TICKS, ticks
from game.core.sim.commands import Command, Edit
from game.core.sim.edits import apply
from game.core.sim.events import Event, Happening
from game.core.sim.state.world import World
from game.core.sim.step import Timer, step

REACH = ticks(60)
KEYFRAME_TICKS = 3 * THINK_TICKS  # so that copying falls on the idle end of a cycle of thought
BUDGET = 192 * 2**20
FEWEST_KEYFRAMES = 3  # the oldest, the newest, and one that will be the oldest in its turn
MARKED = frozenset({Happening.ROUT, Happening.DEATH, Happening.KILL, Happening.SHIELD_BROKEN})


class Keyframe(NamedTuple):
    world: World
    own_bytes: int
    terrain_bytes: int
    """Apart, because keyframes share a terrain until a wall is changed."""


class Timeline:
    """Reaches at least REACH ticks back from `end`, on keyframes that fit in `budget` bytes.

    `world` is the present. Editing and seeking replace it, so do not hold on to it.
    """

    def __init__(self, world: World, budget: int = BUDGET) -> None:
        self.world = world
        self.budget = budget
        self.end = world.tick
        """The latest tick that has been played."""
        self.commands: dict[int, Command] = {}
        self.edits: dict[int, list[Edit]] = {}
        self.marks: dict[Happening, list[int]] = {what: [] for what in MARKED}
        """The ticks on which each has happened, in order."""
        self.keyframes: list[Keyframe] = []
        self._before_edit: World | None = None
        self._keep()

    @property
    def start(self) -> int:
        return self.keyframes[0].world.tick

    @property
    def reach(self) -> int:
        """How far back from `end` it promises to go, once so much has been played."""
        return REACH

    @property
    def bytes_held(self) -> int:
        """What the keyframes hold that the present world does not."""
        terrains = {id(frame.world.terrain): frame.terrain_bytes for frame in self.keyframes}
        terrains.pop(id(self.world.terrain), None)
        return sum(frame.own_bytes for frame in self.keyframes) + sum(terrains.values())

    def step(self, command: Command, timer: Timer | None = None) -> list[Event]:
        """Plays on. What was recorded beyond here lasts for as long as it still holds true."""
        tick, self._before_edit = self.world.tick, None
        if tick < self.end and (self.commands[tick] != command or tick + 1 in self.edits):
            self._forget_future()
        events = step(self.world, command, timer)
        if tick == self.end:
            self.end, self.commands[tick] = tick + 1, command
            for what in MARKED.intersection(event.what for event in events):
                self.marks[what].append(self.end)
            if self.end % KEYFRAME_TICKS == 0:
                self._keep()
        return events

    def edit(self, edit: Edit, *, amend: bool = False) -> None:
        """Makes an edit now, and drops the recorded future. A ValueError changes nothing.

        With `amend`, it takes the place of an edit made just before at this tick, so that a drag
        leaves no trace of the places or values that it passed through.
        """
        replaced = self._before_edit if amend else None
        before = replaced or self.world
        edited = before.copy()
        apply(edited, edit)
        self._forget_future()
        made = self.edits.setdefault(edited.tick, [])
        made[len(made) - bool(replaced) :] = [edit]
        self.world, self._before_edit = edited, before
        # A keyframe at this tick is now out of date, and a new terrain is slow to build again.
        if self.keyframes[-1].world.tick == edited.tick or edited.terrain is not before.terrain:
            self._keep()

    def seek(self, tick: int) -> None:
        """Goes to any tick from `start` to `end`, or the nearer of those two."""
        while not self.approach(tick):
            pass

    def approach(self, tick: int) -> bool:
        """Does one small part of a seek, for callers with a frame to draw. True on arrival."""
        tick = min(max(tick, self.start), self.end)
        if self.world.tick != tick:
            self._before_edit = None
            nearest = self.keyframes[self._frames_until(tick) - 1].world
            if nearest.tick <= self.world.tick < tick:
                step(self.world, self.commands[self.world.tick])
                for edit in self.edits.get(self.world.tick, ()):
                    apply(self.world, edit)
            else:
                self.world = nearest.copy()
        return self.world.tick == tick

    def _frames_until(self, tick: int) -> int:
        return bisect_right(self.keyframes, tick, key=lambda frame: frame.world.tick)

    def _forget_future(self) -> None:
        now = self.world.tick
        del self.keyframes[self._frames_until(now) :]
        self._forget(range(now + 1, self.end + 1))
        self.commands.pop(now, None)
        self.end = now

    def _forget(self, span: range) -> None:
        for tick in span:
            self.commands.pop(tick, None)
            self.edits.pop(tick, None)
        for marked in self.marks.values():
            del marked[bisect_left(marked, span.start) : bisect_left(marked, span.stop)]

    def _keep(self) -> None:
        world, frames = self.world.copy(), self.keyframes
        own = {name: part for name, part in vars(world).items() if name != "terrain"}
        known = (frame.terrain_bytes for frame in frames if frame.world.terrain is world.terrain)
        frame = Keyframe(world, _weigh(own), next(known, 0) or _weigh(world.terrain))
        frames[self._frames_until(world.tick - 1) :] = [frame]

        while len(frames) > 1 and frames[1].world.tick <= self.end - REACH:
            self._forget(range(frames.pop(0).world.tick, self.start))
        while len(frames) > FEWEST_KEYFRAMES and self.bytes_held > self.budget:
            # Losing the one whose neighbours are closest keeps them evenly spread.
            gaps = [b.world.tick - a.world.tick for a, b in zip(frames, frames[2:], strict=False)]
            del frames[1 + gaps.index(min(gaps))]


def _weigh(thing: object) -> int:
    """About the bytes that it holds. Pickling finds every array, and here copies none."""
    arrays: list[pickle.PickleBuffer] = []
    rest = pickle.dumps(thing, protocol=5, buffer_callback=arrays.append)
    return len(rest) + sum(array.raw().nbytes for array in arrays)
