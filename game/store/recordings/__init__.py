"""Recordings of matches and sandbox scenes. docs/recordings.md describes the format."""

from game.store.recordings.chunks import RecordingError
from game.store.recordings.header import Header

# These load the simulation, which the title screen must not wait for.
lazy from game.store.recordings.playback import Playback
lazy from game.store.recordings.recorder import Recorder
lazy from game.store.recordings.recording import Recording

__all__ = ["Header", "Playback", "Recorder", "Recording", "RecordingError"]
