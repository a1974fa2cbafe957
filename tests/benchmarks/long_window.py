"""Plays match after match in one window, with sound and overlays. Memory must not keep growing.

python -m tests.benchmarks.long_window [MINUTES]
"""

import sys
from itertools import count
from pathlib import Path
from statistics import fmean

from tests.benchmarks.windows import FRAME, open_window, peak_megabytes, scratch_home

TICKS_A_FRAME = 6  # the most that the game's clock makes up
FRAMES_A_MINUTE = round(60 / FRAME / TICKS_A_FRAME)
MOST_GROWTH = 5  # megabytes, between the last two quarters; the first half fills the caches
STATUS = Path("/proc/self/status")


def megabytes():
    """What is held now or, where the system does not say, the most so far."""
    if not STATUS.exists():
        return peak_megabytes()
    return int(STATUS.read_text().partition("VmRSS:")[2].split()[0]) * 1024 / 1e6


def frames(window):
    """Yields the number of the match at each frame. After every third, the title plays a while."""
    from game.store.arenas import shipped_arenas
    from game.store.rules import load_rules
    from game.ui.overlays import NAMES
    from game.ui.scenes.match import MatchScene
    from game.ui.scenes.session import Setup

    app, arenas, warlords = window.app, shipped_arenas(), list(load_rules().warlords)
    for number in count():
        warlord, arena = warlords[number % len(warlords)], arenas[number % len(arenas)]
        overlays = NAMES[number % 5 :: 5]
        match = MatchScene(app, Setup(warlord, arena, number, overlays=overlays, bot="veteran"))
        app.push(match)
        while app.scenes[-1] is match:
            yield number + 1
        del match
        for _ in range(20):  # the result
            yield number + 1
        app.pop()
        for _ in range(50 if number % 3 == 2 else 0):
            yield number + 1


def main(minutes=60):
    window, held = open_window((1280, 720)), []
    playing = frames(window)
    for minute in range(1, minutes + 1):
        for _ in range(FRAMES_A_MINUTE):
            match = next(playing)
            window.frame(TICKS_A_FRAME * FRAME)
        held.append(megabytes())
        print(f"minute {minute}, match {match}: {held[-1]:.0f} MB", flush=True)
    quarter = minutes // 4
    if quarter:
        growth = fmean(held[-quarter:]) - fmean(held[-2 * quarter : -quarter])
        print(f"The last quarter held {growth:+.1f} MB on the one before;", end=" ")
        print(f"the peak was {peak_megabytes():.0f} MB.")
        sys.exit(growth > MOST_GROWTH)


if __name__ == "__main__":
    with scratch_home():
        main(*map(int, sys.argv[1:]))
