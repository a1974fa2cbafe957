"""Plays seeded matches over every arena, warlord and bot: each must end, with no fault on the way.

Each is recorded, and its file must give the same states again.

python -m tests.benchmarks.soak [MATCHES]
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from game.core.sim.bots import BOTS
from game.core.sim.step import step
from game.lab.runner import Fixture
from game.store.arenas import load_arena, shipped_arenas
from game.store.recordings import Header, Recorder, Recording, RecordingError
from game.store.rules import load_rules
from tests.benchmarks.watch import watch

CHECK_TICKS = 997  # a prime, so that the checks fall at varying distances from a snapshot


class RecordedStep:
    """A step that records the match, and keeps the state's hash now and then and at the end."""

    def __init__(self, path):
        self.path, self.recorder, self.hashes = path, None, {}

    def __call__(self, world, command):
        if self.recorder is None:
            self.recorder = Recorder(self.path, world, Header())
            self.hashes[world.tick] = world.state_hash()
        events = step(world, command)
        self.recorder.add(command, events)
        if world.result or world.tick % CHECK_TICKS == 0:
            self.hashes[world.tick] = world.state_hash()
        if world.result:
            self.recorder.close()
        return events

    def faults(self):
        if self.recorder.trouble:
            return [self.recorder.trouble]
        try:
            recording = Recording(self.path)
            if recording.end != max(self.hashes):
                return [f"the recording ends at tick {recording.end}, not {max(self.hashes)}"]
            return [
                f"the recording gives another state at tick {tick}"
                for tick, state in self.hashes.items()
                if recording.at(tick).state_hash() != state
            ]
        except RecordingError as error:
            return [f"{error} ({error.__cause__!r})"]


def soak(fixture):
    with TemporaryDirectory() as folder:
        recorded = RecordedStep(Path(folder) / "match.shieldfall")
        match = watch(fixture, strictly=True, step=recorded)
        match.faults += recorded.faults()
    return match


def main(matches=200):
    rules, arenas = load_rules(), [load_arena(name) for name in shipped_arenas()]
    # Three arenas, seven warlords and four bots share no factor, so every mix comes round.
    mixes = zip(cycle(arenas), cycle(rules.warlords), cycle(BOTS), range(500, 500 + matches))
    fixtures = [Fixture(rules, *mix) for mix in mixes]
    with ProcessPoolExecutor() as pool:
        played = list(pool.map(soak, fixtures))
    faults = [
        f"{each.arena.name}, {each.warlord}, {each.bot}, seed {each.seed}: {fault}"
        for each, match in zip(fixtures, played, strict=True)
        for fault in match.faults
    ]
    print(
        dict(Counter(match.result for match in played)), f"{len(faults)} faults", *faults, sep="\n"
    )
    sys.exit(bool(faults))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
