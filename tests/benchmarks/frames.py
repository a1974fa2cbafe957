"""Times whole frames in the real window, the way to the title screen, and a match's memory.

python -m tests.benchmarks.frames [siege] [match] [council] [launch] [memory] [--agents 10000]
"""

import argparse
import multiprocessing
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from tests.benchmarks.windows import (
    FRAME,
    open_window,
    peak_megabytes,
    processor_time,
    scratch_home,
)

ROOT = Path(__file__).parents[2]
SEED = 1
LAUNCHES = 5
SIEGE_SETTLES = 600  # ticks until the fighting is general

# The program as a person starts it, stopped as soon as its first frame is on the screen.
FIRST_FRAME = """
import os, game.cli, game.ui.window as window
frame = window.Window.frame
window.Window.frame = lambda *arguments: (frame(*arguments), os._exit(0))
game.cli.main()
"""


def timed_frames(window, count, clock):
    """Milliseconds for each frame of the top scene, with one tick due in each."""
    scene, costs = window.app.scenes[-1], []
    window.frame(0)  # the scene's opening, which paints the ground
    while len(costs) < count and window.app.scenes[-1] is scene:
        start = clock()
        window.frame(FRAME)
        costs.append(1000 * (clock() - start))
    return costs


def summary(costs):
    within = sum(cost <= 1000 * FRAME for cost in costs) / len(costs)
    return (
        f"{within:.1%} of {len(costs):,} frames within 16.7 ms; median {median(costs):.1f}, "
        f"99th percentile {quantiles(costs, n=100)[-1]:.1f}, worst {max(costs):.1f} ms"
    )


def siege(clock, frames, agents):
    from game.core.sim.commands import SetWeather
    from game.ui.sandbox import SandboxScene

    window = open_window((1280, 720))
    scene = SandboxScene(window.app, "siege", seed=SEED, agents=agents, overlays=("influence",))
    window.app.push(scene)
    scene.session.edit(SetWeather("rainy"))
    scene.fast_forward(SIEGE_SETTLES)
    costs = timed_frames(window, frames // 2, clock)
    return f"Siege of {agents:,} at 1280×720, rain, influence overlay: {summary(costs)}"


def match(clock, frames):
    from game.store.rules import load_rules
    from game.ui.overlays import NAMES
    from game.ui.scenes.match import MatchScene
    from game.ui.scenes.session import Setup

    window, warlords = open_window((1920, 1080)), load_rules().warlords
    deepest = max(warlords, key=lambda key: warlords[key].depth)
    scene = MatchScene(window.app, Setup(deepest, seed=SEED, overlays=NAMES, bot="veteran"))
    window.app.push(scene)
    costs = timed_frames(window, frames, clock)
    return f"Match at 1920×1080, every overlay, {scene.world.day} dawns: {summary(costs)}"


def council(clock, frames):
    from game.ui.council.scene import CouncilScene
    from game.ui.scenes.match import MatchScene
    from game.ui.scenes.session import Setup

    window, opening, keeping = open_window((1280, 720)), [], []
    scene = MatchScene(window.app, Setup(seed=SEED))
    window.app.push(scene)
    while len(scene.world.council.hand) < 5:
        while not scene.world.council.offers:
            scene.world.dawn_tick -= 10_000
            window.frame(FRAME)
        start = clock()
        window.app.push(CouncilScene(window.app, scene.stage, may_choose=True))
        window.frame(FRAME)
        opening.append(1000 * (clock() - start))
        window.app.pop()
        scene.stage.choice = 0
        keeping.append(max(timed_frames(window, 2, clock)))
    return f"The council: at most {max(opening):.0f} ms to open, {max(keeping):.0f} to keep a card"


def launch(clock, frames):
    seconds = []
    clock = processor_time if clock is time.thread_time else clock
    for _ in range(1 + LAUNCHES):
        start = clock()
        subprocess.run([sys.executable, "-c", FIRST_FRAME], cwd=ROOT, check=True)
        seconds.append(clock() - start)
    later = seconds[1:]
    return f"Later launches to the title: median {median(later):.2f}, worst {max(later):.2f} s"


def memory(clock, frames):
    sys.modules["pytest"] = None  # scipy loads its 10 MB wherever it is installed
    import game.cli.commands  # noqa: F401 - the program has loaded it too
    from game.ui.scenes.match import MatchScene
    from game.ui.scenes.session import Setup

    window = open_window((1280, 720))
    scene = MatchScene(window.app, Setup(seed=SEED, bot="veteran"))
    window.app.push(scene)
    while window.app.scenes[-1] is scene:
        window.frame(6 * FRAME)
    played = f"The title, {scene.world.day} days and the result at 1280×720, with sound"
    return f"{played}: at most {peak_megabytes():.0f} MB"


def main():
    parts = {part.__name__: part for part in (siege, match, council, launch, memory)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all by default")
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    parser.add_argument("--seconds", type=int, default=62, help="of the match; the siege has half")
    parser.add_argument("--agents", type=int, default=10_000, help="in the siege")
    asked = parser.parse_args()
    parts["siege"] = partial(siege, agents=asked.agents)
    if unknown := set(asked.parts) - set(parts):
        parser.error(f"there is no part {unknown.pop()}")
    clock = time.thread_time if asked.cpu else time.perf_counter
    for name in asked.parts or parts:
        # Each has a new process, so that none finds another's caches or memory.
        spawn = multiprocessing.get_context("spawn")
        with scratch_home(), ProcessPoolExecutor(1, spawn) as pool:
            print(pool.submit(parts[name], clock, round(asked.seconds / FRAME)).result())


if __name__ == "__main__":
    main()
