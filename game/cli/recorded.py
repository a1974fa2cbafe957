"""The options that open or make a recording: --open, --at and --record."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from game.cli import options
from game.store.errors import UserError
lazy from game.core.sim.commands import Command
lazy from game.core.sim.events import Event
lazy from game.core.sim.state.world import World
lazy from game.store.recordings import Header, Recorder, Recording
lazy from game.store.recordings.shelf import open_recording

Open = Annotated[Path | None, typer.Option("--open", help="Start from a recording or a scene.")]
At = Annotated[int | None, typer.Option(min=0, help="The tick of the recording to start from.")]
Record = Annotated[Path | None, typer.Option(help="Save a recording, such as match.shieldfall.")]


def opened(file: Path | None, at: int | None, **in_the_file: object) -> Recording | None:
    """The recording, if one was asked for and the other options suit it."""
    if file is None:
        options.refuse("Only a recording given by --open has moments", at=at)
        return None
    options.refuse("A recording has its own arena, rules and cast", **in_the_file)
    recording = open_recording(file)
    if at is not None and not recording.start <= at <= recording.end:
        raise UserError(
            f"--at is {at}, but {file} runs from tick {recording.start} to {recording.end}."
        )
    return recording


@contextmanager
def recording_to(
    path: Path | None, world: World, header: Callable[[], Header]
) -> Iterator[Callable[[Command, list[Event]], None] | None]:
    """Gives what to call after each step, if there is a path."""
    if path is None:
        yield None
        return
    recorder = Recorder(path, world, header())
    try:
        yield recorder.add
    finally:
        recorder.close()
    if recorder.trouble:
        options.tell(f"{path}: {recorder.trouble}")
