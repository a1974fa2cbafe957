"""Times the step: the siege beside MAgent2, the siege at ten times the size, and an ordinary match.

python -m tests.benchmarks.siege
"""

import resource
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import fmean, median

from game.core.sim.bots import BOTS, Pilot
from game.core.sim.clock import TICK
from game.core.sim.exhibits import open_exhibit
from game.lab.runner import Fixture, play, run
from game.store.arenas import load_arena
from game.store.rules import load_rules
from tests.benchmarks.peers import peer_python

ROUNDS = 5
SETTLE, LOOKS, TICKS_A_LOOK = 600, 10, 90


def siege(agents, seed):
    """Agent-steps a second, seconds a tick, the share with a target, and peak megabytes."""
    world, idle = open_exhibit("siege", load_rules(), seed, agents), Pilot(BOTS["idle"], seed)
    run(world, idle, SETTLE)
    reports, fighting = [], []
    for _ in range(LOOKS):
        reports.append(run(world, idle, world.tick + TICKS_A_LOOK))
        fighting.append((world.agents.target >= 0).mean())
    seconds = sum(report.step_seconds for report in reports)
    return (
        sum(report.agent_steps for report in reports) / seconds,
        seconds / (LOOKS * TICKS_A_LOOK),
        fmean(fighting),
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
    )


def alone(agents, seed):
    """In a process of its own, so that peak memory is this siege's."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(siege, agents, seed).result()


def main():
    peer = [peer_python("magent2", "magent2"), Path(__file__).with_name("magent_peer.py")]
    ours, theirs = [], []
    for seed in range(ROUNDS):
        ours.append(alone(2000, seed))
        theirs.append(float(subprocess.check_output(peer).split()[-1]))
    rate, tick, fighting, memory = map(median, zip(*ours, strict=True))
    print(f"2,000 agents: {rate / 1e6:.2f} M agent-steps/s, {tick * 1e3:.2f} ms a tick,", end=" ")
    print(f"{memory:.0f} MB, {fighting:.0%} in a fight")
    print(
        f"MAgent2: {median(theirs) / 1e6:.2f} M agent-steps/s; ours is {rate / median(theirs):.1f}×"
    )
    _, big_tick, fighting, big_memory = alone(20_000, 0)
    print(f"20,000 agents: {big_tick * 1e3:.1f} ms a tick ({big_tick / tick:.1f}×),", end=" ")
    print(f"{big_memory:.0f} MB ({big_memory / memory:.1f}×), {fighting:.0%} in a fight")

    speeds = []
    for seed in range(ROUNDS):
        started = time.perf_counter()
        report = play(Fixture(load_rules(), load_arena(), "grub", "novice", seed))
        played = report.ticks * TICK
        speeds.append((played / report.step_seconds, played / (time.perf_counter() - started)))
    in_step, in_all = map(median, zip(*speeds, strict=True))
    print(f"A match: {in_step:.0f}× real time in the step, {in_all:.0f}× with set-up and the bot")


if __name__ == "__main__":
    main()
