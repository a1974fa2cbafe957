"""Reads a recording, and gives the world at any of its ticks."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import numpy as np
from msgspec import Meta, msgpack

from game.core.sim.clock import THINK_TICKS, ticks
from game.core.sim.commands import Command
from game.core.sim.events import Event, Happening
from game.core.sim.state.plain import decode
from game.core.sim.state.world import World
from game.core.sim.step import Timer, preview, step
from game.core.sim.timeline import MARKED
from game.store.recordings.chunks import Record, damaged, past_limit, records_in
from game.store.recordings.header import (
    COMMAND,
    MARKS,
    MAX_SMALL_RECORD,
    SNAPSHOT,
    cut_too_short,
    take_header,
)
from game.store.recordings.soundness import check_world
from game.store.recordings.states import MAX_FIELDS, Fields, agrees, fields_in, world_from

MAX_HOURS = 2
MAX_TICKS = ticks(MAX_HOURS * 3600)
MAX_SNAPSHOTS = 20_000
LONGEST_GAP = ticks(10)  # between snapshots

Tick = Annotated[int, Meta(ge=0, le=2**40)]


class Recording:
    """Every method raises RecordingError if the part of the file that it needs is unsound."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.start = self.end = 0
        self.commands: dict[int, Command] = {}
        """The command that was given at each tick."""
        self.marks: dict[Happening, list[int]] = {what: [] for what in MARKED}
        self._snapshots: dict[int, Fields] = {}
        with records_in(path) as records:
            self.header = take_header(path, records)
            self._read(records)
        self._snapshot_ticks = list(self._snapshots)

    def at(self, tick: int) -> World:
        """The world, with the trace that it had, at any tick from `start` to `end`."""
        world = self.lead_in(tick)
        while world.tick < tick:
            world, _ = self.advance(world)
        return world

    def lead_in(self, tick: int) -> World:
        """A snapshot far enough before the tick that the agents will have thought by then."""
        if not self.start <= tick <= self.end:
            raise ValueError(f"the recording runs from tick {self.start} to {self.end}, not {tick}")
        return self._restored(self.lead_in_tick(tick))

    def lead_in_tick(self, tick: int) -> int:
        place = bisect_right(self._snapshot_ticks, tick - THINK_TICKS)
        return self._snapshot_ticks[max(place - 1, 0)]

    def advance(self, world: World, timer: Timer | None = None) -> tuple[World, list[Event]]:
        """Plays the next recorded tick. A world that has drifted from a snapshot is replaced."""
        with self._errors_as_damage():
            events = step(world, self.commands[world.tick], timer)
            stored = self._snapshots.get(world.tick)
            if stored is None or agrees(world, stored):
                return world, events
        true = self._restored(world.tick)
        if true.rules == world.rules and np.array_equal(true.agents.id, world.agents.id):
            true.trace = world.trace  # what was thought, to within the drift
        return true, events

    def _restored(self, tick: int) -> World:
        with self._errors_as_damage(), np.errstate(all="ignore"):
            world = world_from(self._snapshots[tick])
            check_world(world)
            preview(world)
        return world

    @contextmanager
    def _errors_as_damage(self) -> Iterator[None]:
        """A state that passes every check, and still breaks the step, is the file's fault too."""
        try:
            yield
        except Exception as error:
            raise damaged(self.path) from error

    def _read(self, records: Iterator[Record]) -> None:
        state: Fields = {}
        given: Fields = {}
        command, snapshots, last_snapshot, last_mark = Command(), 0, 0, -1
        for kind, content in records:
            if kind == SNAPSHOT:
                state = state | fields_in(content)
                last_snapshot = msgpack.decode(state.get("tick", b""), type=Tick)
                if not snapshots:
                    self.start = self.end = last_snapshot
                if last_snapshot != self.end:
                    raise damaged(self.path)
                self._snapshots[self.end] = state
                snapshots += 1
            elif not snapshots or len(content) > MAX_SMALL_RECORD:
                raise damaged(self.path)
            elif kind == COMMAND and self.end - last_snapshot < LONGEST_GAP:
                if changed := fields_in(content):
                    given |= changed
                    with self._errors_as_damage():
                        command = decode(msgpack.encode(given), Command)
                self.commands[self.end] = command
                self.end += 1
            elif kind == MARKS and last_mark < self.end:
                last_mark = self.end
                for what in MARKED.intersection(msgpack.decode(content, type=list[str])):
                    self.marks[Happening(what)].append(self.end)
            else:
                raise damaged(self.path)
            if len(state) > MAX_FIELDS or len(given) > MAX_FIELDS:
                raise damaged(self.path)
            if self.end - self.start > MAX_TICKS or snapshots > MAX_SNAPSHOTS:
                raise past_limit(self.path, f"{MAX_HOURS} hours, or {MAX_SNAPSHOTS:,} snapshots")
        if not snapshots:
            raise cut_too_short(self.path)
