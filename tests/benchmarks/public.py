"""Times every public name and every quick command on a small and a large input, as a table.

python -m tests.benchmarks.public [names | commands] [--cpu]
"""

import argparse
import os
import subprocess
import sys
import time
import timeit
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np

from game.core.mechanics import utility
from game.core.mechanics.chance import Deck, Dice, Wave
from game.core.mechanics.influence import InfluenceGrid
from game.core.mechanics.morale import retreat_chance
from game.core.mechanics.navigation import Navigator
from game.core.mechanics.rating import Gaussian, Logistic
from game.core.mechanics.search import alpha_beta
from game.core.mechanics.shield import Shield, wear_per_hit
from game.store.ladder import Ladder
from game.store.rules import load_rules
from tests.benchmarks.paths import islands
from tests.benchmarks.windows import processor_time, scratch_home
from tests.store.arenas.maps import essentials, tiles, write
from tests.store.ladder.household import fill

ROOT = Path(__file__).parents[2]
MILLION = 1_000_000
ENOUGH = 0.02  # seconds in one timing
rng, bonuses = np.random.default_rng(0), count()

# Each row is a name, and then a description and a call for the small input and for the large.


def elementwise(name, function, most, *rest):
    few, many = partial(function, most / 3, *rest), rng.uniform(0, most, MILLION)
    return name, "a number", few, "a million", partial(function, many, *rest)


def formulas():
    yield elementwise("retreat_chance", retreat_chance, 4)
    yield elementwise("wear_per_hit", wear_per_hit, 90, 3)
    for curve in (
        utility.linear,
        utility.polynomial,
        utility.logistic,
        utility.logit,
        utility.step,
    ):
        yield elementwise(curve.__name__, curve, 1)
    yield elementwise("piecewise", utility.piecewise, 1, ((0, -1), (0.3, 0.5), (1, 1)))
    few, many = rng.random(5), rng.random((100_000, 10))
    small, large = (partial(utility.weighted_sum, each, each) for each in (few, many))
    yield "weighted_sum", "5 terms", small, "100,000 × 10", large
    small, large = (partial(utility.pick, each, rng, top=3, weighted=True) for each in (few, many))
    yield "pick", "5 scores", small, "100,000 × 10", large
    small, large = (partial(Shield(3, size).block, 30) for size in (12, MILLION))
    yield "Shield.block", "durability 12", small, "a million", large
    for name, call in (
        ("Logistic.expected", Logistic(k=25).expected),
        ("Gaussian.update", partial(Gaussian(alpha=0.07, beta=500).update, score=1)),
    ):
        yield name, "200 apart", partial(call, 1200, 1000), "a million", partial(call, 0, MILLION)


def parse_anew(dice):
    """With a bonus that it has not met, since the parser remembers."""
    return Dice.parse(f"{dice}+{next(bonuses)}")


def forecast_anew(wave, days):
    wave.advance()
    return wave.forecast(days)


def chance():
    dice, heap = Dice.parse("4d6-L"), Dice.parse("200d1000")
    yield "Dice.parse", dice, partial(parse_anew, dice), heap, partial(parse_anew, heap)
    small, large = partial(dice.roll, rng), partial(dice.roll, rng, MILLION)
    yield "Dice.roll", dice, small, "a million rolls", large
    yield "Dice.distribution", dice, dice.distribution, "50d100", Dice.parse("50d100").distribution
    small, large = (Deck(range(size), rng).draw for size in (3, 100_000))
    yield "Deck.draw", "3 cards", small, "100,000", large
    small, large = (Wave(range(bands + 1), (0.25, 1), rng).advance for bands in (5, 10_000))
    yield "Wave.advance", "5 bands", small, "10,000", large
    sky = Wave([0, 1, 3, 6, 8, 9], (0.25, 1.25), rng)
    small, large = (partial(forecast_anew, sky, days) for days in (2, 20))
    yield "Wave.forecast", "2 days", small, "20", large


def influence():
    def calls(side, sources):
        walkable = np.kron(rng.random((side // 4, side // 4)) > 0.1, np.ones((4, 4), bool))
        build = partial(InfluenceGrid, walkable, reach=8)
        cells = rng.integers(side, size=(sources, 2))
        return build, partial(build().spread, cells, rng.random(sources))

    small, large = calls(32, 20), calls(256, 10_000)
    yield "InfluenceGrid", "32 × 32", small[0], "256 × 256", large[0]
    yield "InfluenceGrid.spread", "20 sources", small[1], "10,000", large[1]


def navigation():
    def calls(vertices, **body):
        size, obstacles = islands(rng, vertices)
        ends = (5, 5), (size - 5, size - 5)

        def build():
            navigator = Navigator((0, 0, size, size), obstacles, **body)
            assert navigator.path(*ends) is not None
            return navigator

        return build, partial(build().path, *ends)

    for name, body in (
        ("point", {}),
        ("circle", {"radius": 4}),
        ("triangle", {"body": [(0, 0), (4, 0), (0, 4)]}),
    ):
        small, large = calls(45, **body), calls(500, **body)
        yield f"Navigator and first path, {name}", "9 obstacles", small[0], "100", large[0]
        yield f"Navigator.path, {name}", "9 obstacles", small[1], "100", large[1]


def search():
    def children(state):
        return range(5 * state + 1, 5 * state + 6)

    def score(state):
        return state * 2654435761 % 1009

    small, large = (partial(alpha_beta, 0, d, children=children, score=score) for d in (2, 8))
    yield "alpha_beta", "5 moves, depth 2", small, "depth 8", large


def names():
    for group in (formulas, chance, influence, navigation, search):
        yield from group()


def tile_map(folder, side):
    """Pillars of two tiles by two, clear of the marks that a match needs."""
    rows = np.kron(rng.random((side // 2, side // 2)) < 0.05, np.ones((2, 2))) > 0
    rows[8:20, :40] = False
    walls = tiles(rows, "csv", name="Walls")
    return write(folder / f"tiles-{side}.tmx", walls, essentials(), width=side, height=side)


def commands():
    home = Path(os.environ["SHIELDFALL_HOME"])
    fill(Ladder(load_rules().warlords, home / "full" / "ladder.sqlite3"), list("ABCDE"), 10_000)
    (home / "rules.toml").write_text("[match]\nguards = 3\n")

    def command(*words, data=home):
        run, environment = (
            [sys.executable, ROOT / "main.py", *words],
            {"SHIELDFALL_HOME": str(data)},
        )
        return partial(
            subprocess.run, run, check=True, capture_output=True, env=os.environ | environment
        )

    siege = "--exhibit", "siege", "--agents"
    yield "--help", "the program's", command("--help"), "sweep's", command("sweep", "--help")
    small, large = command("check", home / "rules.toml"), command("check", "thornwood")
    yield "check", "one rule", small, "an arena", large
    yield (
        "ladder",
        "empty",
        command("ladder"),
        "10,000 matches",
        command("ladder", data=home / "full"),
    )
    small, large = (command("check", tile_map(home, side)) for side in (60, 200))
    yield "check", "60 × 60 tiles", small, "200 × 200", large
    sessions = partial(command, "ladder", "--sessions", "--limit", data=home / "full")
    yield "ladder --sessions", "20 rows", sessions("20"), "10,000 rows", sessions("10000")
    simulate = partial(command, "simulate", "--seed", "1", "--ticks", "60")
    yield "simulate --ticks 60", "a match", simulate(), "20,000 agents", simulate(*siege, "20000")
    shot = partial(command, "screenshot", home / "frame.png", "--seed", "1")
    large = shot("--size", "3840x2160", "--ticks", "60", *siege, "3000")
    yield "screenshot", "a match", shot(), "3,000 agents at 4K", large

    short, long = home / "short.shieldfall", home / "long.shieldfall"
    record = partial(command, "simulate", "--seed", "1", "--bot", "expert", "--record")
    yield (
        "simulate --record",
        "25 s of play",
        record(short, "--ticks", "1500"),
        "a match",
        record(long),
    )
    small, large = (command("simulate", "--open", each) for each in (short, long))
    yield "simulate --open", "25 s of play", small, "a match", large
    for table in ("events", "agents", "utility"):
        small, large = (command("export", each, table, home / "out.csv") for each in (short, long))
        yield f"export {table}", "25 s of play", small, "a match", large
    (home / "brief.toml").write_text("[match]\ndays = 1\nlast_day_seconds = 2\n")
    league = partial(command, "league", "--rules", home / "brief.toml", "--check", "0", "--again")
    small, large = (league("--bots", "novice", "--seeds", seeds) for seeds in ("2", "20"))
    yield "league", "14 matches of 2 s", small, "140", large


def timed(call, clock):
    """The best of three, unless one call is slow enough to speak for itself."""
    timer = timeit.Timer(call, timer=clock)
    seconds = timer.timeit(1)
    if seconds < 10 * ENOUGH:
        number = int(ENOUGH / max(seconds, 1e-6)) + 1
        seconds = min(timer.repeat(3, number)) / number
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"


def main():
    parts = {part.__name__: part for part in (names, commands)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", nargs="?", choices=parts, help="both by default")
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    asked = parser.parse_args()
    clock = processor_time if asked.cpu else time.perf_counter
    print("| What | Small | Time | Large | Time |\n|---|---|--:|---|--:|")
    with scratch_home():
        for part in [asked.part] if asked.part else parts:
            for name, little, small, much, large in parts[part]():
                cells = f"`{name}`", little, timed(small, clock), much, timed(large, clock)
                print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
