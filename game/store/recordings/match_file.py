"""The recording of one match in the window, from its start or from where it was cut short."""

from pathlib import Path
from typing import Self

from game.core.sim.commands import Command
from game.core.sim.events import Event
from game.core.sim.state.world import World
from game.store.errors import UserError
from game.store.ladder import Entry, Ladder, Match
from game.store.recordings.chunks import RecordingError, damaged, records_in
from game.store.recordings.header import MAX_TITLE, Header
from game.store.recordings.recorder import Recorder
from game.store.recordings.recording import Recording
from game.store.recordings.shelf import Claim, new_path


def header_of(world: World, match: Match, *, rated: bool) -> Header:
    title = f"{match.player} against {world.rules.warlords[world.warlord].name}"
    return Header(title=title[:MAX_TITLE], match=match, rated=rated)


class MatchFile:
    """Trouble with the disk stops the recording, and never the match. A bare one keeps nothing."""

    def __init__(self) -> None:
        self.path: Path | None = None
        self.trouble = ""
        self._recorder: Recorder | None = None
        self._claim: Claim | None = None

    @classmethod
    def begin(cls, world: World, entry: Entry) -> Self:
        header = header_of(world, entry.match, rated=not entry.unrated)
        file, path = cls(), new_path(entry.match, rated=header.rated)
        try:
            file._claim = Claim(path) if header.rated else None
            file._recorder, file.path = Recorder(path, world, header), path
        except UserError as error:
            file.end()
            file.trouble = f"This match is not being recorded. {error}"
        return file

    @classmethod
    def resume(cls, path: Path) -> tuple[Self, World, Entry]:
        """On UserError the match stays suspended, unless its file is damaged."""
        file, claim = cls(), Claim(path)
        try:
            recording = Recording(path)
            header, world = recording.header, recording.at(recording.end)
            if not (header.match and header.plays_the_same):
                raise damaged(path)
            entry = Entry.resumed(Ladder.for_rules(world.rules), header.match)
            with records_in(path) as records:
                earlier = list(records)[1:]
            # Written afresh, since the stream that was cut off cannot be carried on.
            file._recorder = Recorder(path, world, header, earlier)
        except UserError as error:
            if isinstance(error, RecordingError) and not isinstance(error.__cause__, OSError):
                claim.retire()
            claim.release()
            raise
        file.path, file._claim = path, claim
        return file, world, entry

    @property
    def can_be_resumed(self) -> bool:
        return self._claim is not None

    def add(self, command: Command, events: list[Event]) -> None:
        if self._recorder:
            self._recorder.add(command, events)
            if self._recorder.trouble:
                self.trouble = f"{self._recorder.trouble} The match goes on."
                self.end()  # resuming from here would undo all that follows

    def suspend(self) -> None:
        """Lets go of the file. If the match is rated and not over, it will be offered again."""
        if self._recorder:
            self._recorder.close()
        if self._claim:
            self._claim.release()
        self._recorder = self._claim = None

    def end(self) -> None:
        """Makes it an ordinary recording."""
        if self._recorder:
            self._recorder.close()
        if self._claim:
            retired = self._claim.retire()
            self.path = self.path and retired
        self._recorder = self._claim = None
