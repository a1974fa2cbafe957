"""A recording's size and costs, and rated matches that are killed at random moments.

python -m tests.benchmarks.recordings [KILLS]
"""

import cmath
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import pygame

from game.core.sim.bots import BOTS, Pilot
from game.core.sim.match import new_match
from game.core.sim.step import step
from game.store.arenas import load_arena
from game.store.ladder import Ladder
from game.store.recordings import Header, Recorder, Recording, shelf
from game.store.rules import load_rules
from game.ui.input.controls import rounded
from game.ui.scenes.session import MatchSession, Setup
from tests.ui.driver import Driver

KILLS_A_MATCH = 5


def measure(path, warlord, sticks):
    """The expert plays, with a tremor that changes its aim, or both sticks, on every tick."""
    world, rng = new_match(load_rules(), load_arena(), 3, warlord), random.Random(0)
    recorder, bot = Recorder(path, world, Header()), Pilot(BOTS["expert"], 3)
    writes, hashes, seeks = [], {}, []

    def shaken(way, length):
        return rounded(way / (abs(way) or 1) * length + cmath.rect(length / 30, rng.uniform(0, 7)))

    while not world.result:
        command = bot(world)
        command = replace(command, aim=shaken(command.aim or command.move, 1 if sticks else 200))
        if sticks:
            command = replace(command, move=shaken(command.move, 1))
        events = step(world, command)
        began = time.thread_time()
        recorder.add(command, events)
        writes.append(1000 * (time.thread_time() - began))
        if rng.random() < 0.01:
            hashes[world.tick] = world.state_hash()
    recorder.close()
    began = time.process_time()
    recording = Recording(path)
    opening = time.process_time() - began
    for tick in rng.sample(list(hashes), len(hashes)):
        began = time.process_time()
        found = recording.at(tick)
        seeks.append(1000 * (time.process_time() - began))
        assert found.state_hash() == hashes[tick], tick
    print(
        f"{warlord}, {'pad' if sticks else 'mouse'}: {world.tick:,} ticks, "
        f"{path.stat().st_size / 1e6:.2f} MB; a tick's write {statistics.mean(writes):.2f} ms, "
        f"at most {max(writes):.1f}; opening {opening:.2f} s; {len(seeks)} seeks "
        f"{statistics.mean(seeks):.0f} ms, at most {max(seeks):.0f}"
    )


def play(to_the_end):
    """Resumes or begins a match, and prints each tick and its hash once it could be on screen."""
    pygame.display.init()
    waiting = shelf.suspended()
    setup = Setup("morrow", bot="novice", resume=waiting[0].path if waiting else None)
    session = MatchSession(Driver().app, setup)
    world, token = session.world, session.entry.match.token
    while not world.result:
        if not to_the_end:
            print(token, world.tick, world.state_hash(), flush=True)
        session.tick(session.stage.command())


def kill(kills):
    rng, shown, tokens = random.Random(0), {}, set()
    command = [sys.executable, "-m", __spec__.name]
    for number in range(1, kills + 1):
        with subprocess.Popen([*command, "play"], stdout=subprocess.PIPE, text=True) as game:
            first = game.stdout.readline()
            time.sleep(rng.uniform(0, 1.5))
            game.kill()
            lines = [line.split() for line in (first + game.stdout.read()).split("\n")[:-1]]
        token, tick, _ = lines[0]
        if token in shown:
            last_tick, last_hash = shown[token]
            assert int(tick) - last_tick in (0, 1), "a tick that was shown has been undone"
            path = shelf.find(token, shelf.SUSPENDED) or shelf.find(token)
            assert Recording(path).at(last_tick).state_hash() == last_hash
        shown[token] = int(lines[-1][1]), lines[-1][2]
        tokens.add(token)
        if number % KILLS_A_MATCH == 0 or number == kills:
            subprocess.run([*command, "finish"], check=True)
    ladder = Ladder(load_rules().warlords)
    assert ladder.session_count() == len(shelf.listing()) >= len(tokens)
    for token in tokens:
        row, recording = ladder.session_of(token), Recording(shelf.find(token))
        end = recording.at(recording.end)
        assert (row.finished, row.result, row.ticks) == (True, end.result, end.tick)
    print(f"{kills} kills of {len(tokens)} matches: no tick undone, and each entered once")


if __name__ == "__main__":
    argument = sys.argv[1] if sys.argv[1:] else "50"
    if argument in ("play", "finish"):
        sys.exit(play(to_the_end=argument == "finish"))
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SHIELDFALL_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="none")
        for warlord, sticks in (("korg", False), ("korg", True), ("morrow", False)):
            measure(Path(home, "match"), warlord, sticks)
        kill(int(argument))
