"""A recording as a timeline, for the sandbox to scrub."""

from game.core.sim.commands import Command, Edit
from game.core.sim.events import Event
from game.core.sim.match import Match, Sandbox
from game.core.sim.state.world import World
from game.core.sim.step import Timer
from game.core.sim.timeline import Timeline
from game.store.recordings.recording import Recording


class Playback(Timeline):
    """It reaches every tick, and nothing changes it. To take over, start a Timeline from it."""

    def __init__(self, recording: Recording, tick: int) -> None:
        super().__init__(_without_secrets(recording.at(tick)))
        self.recording = recording
        self.end, self.commands, self.marks = recording.end, recording.commands, recording.marks

    @property
    def start(self) -> int:
        return self.recording.start

    @property
    def reach(self) -> int:
        return max(self.end - self.start, 1)

    def step(self, command: Command, timer: Timer | None = None) -> list[Event]:
        """Plays the recorded command, whichever is given."""
        world, events = self.recording.advance(self.world, timer)
        self.world = _without_secrets(world)
        return events

    def edit(self, edit: Edit, *, amend: bool = False) -> None:
        raise ValueError("a recording is only watched")

    def approach(self, tick: int) -> bool:
        tick = min(max(tick, self.start), self.end)
        if self.recording.lead_in_tick(tick) <= self.world.tick < tick:
            self.step(Command())
        elif self.world.tick != tick:
            self.world = _without_secrets(self.recording.lead_in(tick))
        return self.world.tick == tick


def _without_secrets(world: World) -> World:
    """A match becomes a sandbox. Every field stays, its mode's name too, and so does its hash."""
    if type(world.mode) is Match:
        world.mode = Sandbox(**vars(world.mode))
    return world
