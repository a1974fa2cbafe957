"""One agent's decisions over a stretch of a timeline, rebuilt by playing that stretch again.

It holds one spare world and that agent's own figures, and never changes the timeline.
"""

import copy
from collections.abc import Callable
from typing import Any, NamedTuple

from game.core.sim.arrays import NOBODY
from game.core.sim.clock import THINK_TICKS, ticks
from game.core.sim.commands import Command, Edit
from game.core.sim.explain.switches import (
    Choice,
    MoraleCheck,
    Switch,
    read_choice,
    read_morale,
    tipped_choice,
    tipped_morale,
)
from game.core.sim.state.world import World
from game.core.sim.step import THINK_SCHEDULE, System, step
from game.core.sim.systems.morale.retreat import check_morale
from game.core.sim.systems.thinking.actions import choose_actions
from game.core.sim.timeline import Timeline

SPAN = ticks(60)
STRETCH = 18 * THINK_TICKS  # replayed in one go; the stretches nearest the present come first


class Track[T](NamedTuple):
    """What one system made of the agent, by the tick on which that first showed.

    An entry is None where the agent was absent, and is missing until it has been replayed.
    """

    phase: int
    read: Callable[[World, int], T | None]
    entries: dict[int, T | None]

    def latest(self, tick: int) -> int:
        """The last tick until this one that is due an entry."""
        return tick - (tick - self.phase) % THINK_TICKS


def _track[T](system: System, read: Callable[[World, int], T | None]) -> Track[T]:
    (runs,) = (tick for tick, due in THINK_SCHEDULE.items() if any(system in each for each in due))
    return Track(runs + 1, read, {})


class History:
    """Call `follow` once the timeline has moved, then `replay` for as long as time allows."""

    def __init__(self, timeline: Timeline, agent_id: int) -> None:
        self.timeline, self.agent_id = timeline, agent_id
        self.choices: Track[Choice] = _track(choose_actions, read_choice)
        self.morale: Track[MoraleCheck] = _track(check_morale, read_morale)
        self.first = timeline.start
        """It covers SPAN ticks from here, which always include the present."""
        self.version = 0
        """Grows whenever an entry comes or goes."""
        self._tracks: tuple[Track[Any], ...] = self.choices, self.morale
        self._seen = timeline.world, timeline.world.tick, False
        self._commands: dict[int, Command] = {}
        self._edits: dict[int, list[Edit]] = {}
        self._spare: World | None = None
        self._missing: list[tuple[int, Track[Any]]] = []
        self.follow()

    @property
    def complete(self) -> bool:
        return not self._missing

    def follow(self) -> None:
        """Drops what no longer holds, and notes what the present world has just thought."""
        timeline, world = self.timeline, self.timeline.world
        now, here = world.tick, world.agents.row_of(self.agent_id) != NOBODY
        (seen, seen_tick, was_here), self._seen = self._seen, (world, now, here)
        if not self.first <= now <= self.first + SPAN:
            self.first = now - SPAN // 2
        self.first = max(min(self.first, timeline.end - SPAN), timeline.start)
        last, sound = min(self.first + SPAN, timeline.end), self._unchanged_until()
        if self._spare and not timeline.start <= self._spare.tick < sound:
            self._spare = None

        self._missing = []
        for track in self._tracks:
            for tick in [t for t in track.entries if not self.first < t <= min(last, sound)]:
                del track.entries[tick]
                self.version += 1
            # After an edit or a leap the trace may be a preview, and the dead have no row in it.
            tick = track.latest(now)
            watched = world is seen and here >= was_here and max(seen_tick, self.first) < tick
            if watched and timeline.edits.keys().isdisjoint(range(tick, now + 1)):
                self._note(track, tick, world)
            due = range(track.latest(last), self.first, -THINK_TICKS)
            self._missing += [(tick, track) for tick in due if tick not in track.entries]
        self._missing.sort(key=lambda due: (-abs(due[0] // STRETCH - now // STRETCH), -due[0]))

    def replay(self) -> None:
        """One step towards the next missing entry, or one copy of the world."""
        timeline, (tick, track) = self.timeline, self._missing[-1]
        if self._spare is None:
            self._spare = timeline.world.copy()
            return
        due = self._spare.tick == tick - 1
        if due and tick in timeline.edits:  # which would hide what was thought with a preview
            world = self._spare.copy()
            step(world, timeline.commands[tick - 1])
        else:
            reader = copy.copy(timeline)  # the same log, with a world of its own
            reader.world = self._spare
            reader.approach(tick if due else tick - 1)
            world = self._spare = reader.world
        if due:
            self._note(track, tick, world)
            self._missing.pop()

    def switches(self) -> list[Switch]:
        """Each change of action, in order."""
        choices = self.choices.entries
        return [
            Switch(tick, before.chosen, after.chosen, tipped_choice(before, after))
            for tick, after in sorted(choices.items())
            if after and (before := choices.get(tick - THINK_TICKS))
            if before.chosen != after.chosen
        ]

    def breaks(self) -> list[Switch]:
        """Each time that its chance of retreat passed its nerve, in order."""
        checks = self.morale.entries
        return [
            Switch(tick, "steady", "broken", tipped_morale(checks[tick - THINK_TICKS], check))
            for tick, check in sorted(checks.items())
            if check and check.chance > check.nerve and tick - THINK_TICKS in checks
        ]

    def _note(self, track: Track[Any], tick: int, world: World) -> None:
        track.entries[tick] = track.read(world, world.agents.row_of(self.agent_id))
        self.version += 1

    def _unchanged_until(self) -> int:
        """The first tick whose command or edits have changed since the last look."""
        timeline, commands = self.timeline, self.timeline.commands
        edits = {tick: list(made) for tick, made in timeline.edits.items()}
        changed = [t for t in edits.keys() | self._edits if edits.get(t) != self._edits.get(t)]
        if not self._commands.items() <= commands.items():
            changed += [t for t, was in self._commands.items() if commands.get(t) is not was]
        self._commands, self._edits = dict(commands), edits
        return min((tick for tick in changed if tick >= timeline.start), default=timeline.end + 1)
