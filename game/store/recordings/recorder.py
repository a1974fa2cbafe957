"""Writes a recording as the world is played."""

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from msgspec import msgpack

from game.core.sim.clock import THINK_TICKS, TICKS_PER_SECOND
from game.core.sim.commands import Command
from game.core.sim.events import Event
from game.core.sim.state.world import World
from game.core.sim.timeline import MARKED
from game.store.errors import UserError, not_saved
from game.store.outputs import write_atomically
from game.store.recordings import chunks
from game.store.recordings.chunks import Packer, Record
from game.store.recordings.header import COMMAND, HEADER, MARKS, SNAPSHOT, Header
from game.store.recordings.recording import MAX_HOURS, MAX_TICKS
from game.store.recordings.states import Fields, fields_of

SNAPSHOT_TICKS = 4 * THINK_TICKS


class Recorder:
    """Call `add` after each step, and `close` at the end.

    Only starting raises UserError. Later trouble stops the recording, which stays good up to there.
    """

    def __init__(
        self, path: Path, world: World, header: Header, earlier: Iterable[Record] = ()
    ) -> None:
        """`earlier` is the records, after the header, of a recording that this one carries on."""
        self.path = path
        self.trouble = ""
        """Why it has stopped, if it has."""
        self._world, self._packer = world, Packer()
        self._latest: dict[bytes, Fields] = {SNAPSHOT: {}, COMMAND: {}}
        records = [(HEADER, msgpack.encode(header)), *earlier, self._changes(SNAPSHOT, world)]
        self._ticks = sum(kind == COMMAND for kind, _ in records)
        self._snapshot_due = False
        write_atomically(path, Packer.opening + self._packer.pack(records))
        try:
            self._file = path.open("ab", buffering=0)
        except OSError as error:
            raise not_saved(path, error) from error
        self._syncer = ThreadPoolExecutor(1)  # waiting for the disk would cost frames

    def add(self, command: Command, events: Iterable[Event]) -> None:
        """When this returns, killing the process cannot lose the tick."""
        if self._file.closed:
            return
        records = [self._changes(COMMAND, command)]
        if marks := MARKED.intersection(event.what for event in events):
            records.append((MARKS, msgpack.encode(sorted(marks))))
        self._ticks += 1
        self._snapshot_due = True
        self._write(records)
        if self._world.tick % SNAPSHOT_TICKS == 0 or self._world.result:
            self._snapshot()

    def close(self) -> None:
        self._snapshot()
        self._stop()

    def _snapshot(self) -> None:
        if self._snapshot_due and not self._file.closed:
            self._snapshot_due = False
            self._write([self._changes(SNAPSHOT, self._world)])
            if not self._file.closed:
                self._syncer.submit(os.fsync, self._file.fileno())

    def _changes(self, kind: bytes, value: object) -> Record:
        """A record holds only the fields that differ from those in the last of its kind."""
        old, new = self._latest[kind], fields_of(value)
        self._latest[kind] = new
        return kind, msgpack.encode({name: new[name] for name in new if new[name] != old.get(name)})

    def _write(self, records: list[Record]) -> None:
        data = self._packer.pack(records)
        try:
            if self._packer.unpacked > chunks.MAX_BYTES or self._ticks > MAX_TICKS:
                megabytes = chunks.MAX_BYTES // 2**20
                raise UserError(f"the limit is {MAX_HOURS} hours, or {megabytes} MB unpacked")
            while data:  # a disk that is filling takes a part, and refuses the rest
                data = data[self._file.write(data) :]
        except (OSError, UserError) as error:
            why = error.strerror if isinstance(error, OSError) else error
            seconds = self._world.tick / TICKS_PER_SECOND
            self.trouble = f"The recording stopped at {seconds:.0f} s ({why})."
            self._stop()

    def _stop(self) -> None:
        self._syncer.shutdown()
        with suppress(OSError):
            self._file.close()


def save_scene(path: Path, world: World, header: Header) -> None:
    """A scene is a recording of one moment."""
    Recorder(path, world, header).close()
