"""Warlords and ladders for tests and benchmarks.

Run as a module, it records matches in a ladder and prints each one's token once it is confirmed.
"""

import random
import sys
from pathlib import Path
from typing import NamedTuple

from game.core.mechanics.rating import SCORES, performance
from game.store.ladder import Ladder, Match


class Warlord(NamedTuple):
    name: str
    tier: str
    rating: float


WARLORDS = {
    "grub": Warlord("Grub", "bronze", 800),
    "fang": Warlord("Fang", "silver", 1000),
    "maw": Warlord("Maw", "gold", 1400),
}


def play(ladder, player="Ana", result="win", warlord="fang", saved=9, **details):
    match = Match(player, warlord, **{"seed": 7, "arena": "greenvale"} | details)
    return ladder.record(match, result, saved=saved, villagers=12, ticks=14_400)


def fill(ladder, names, count, strength=900):
    """Write many matches in one transaction; one at a time, each would wait for the disk."""
    rng = random.Random(0)
    for name in reversed(names):
        ladder.choose(name)
    with ladder.database.writing() as db:
        profiles = [
            profile for (profile,) in db.execute("SELECT id FROM profiles ORDER BY id DESC")
        ]
        for index in range(count):
            key, warlord = rng.choice(list(ladder.warlords.items()))
            profile = rng.choice(profiles)
            form = rng.gauss(strength + 110 * profile - warlord.rating, 300)
            score = SCORES["win" if form > 50 else "loss" if form < -50 else "draw"]
            saved = rng.randrange(4) + int(8 * score)
            db.execute(
                "INSERT INTO matches"
                " VALUES (NULL,?,?,?,?,?,?,?,?,'greenvale',?,12,14400,?,NULL,1,0)",
                [
                    *(f"filled {index}", profile, key, warlord.name, warlord.rating, score),
                    *(performance(warlord.rating, score), rng.randrange(10**6), saved),
                    1_790_000_000 + 600 * index,
                ],
            )


def writer_command(path, name, count):
    return [sys.executable, "-m", "tests.store.ladder.household", str(path), name, str(count)]


if __name__ == "__main__":
    path, name, count = sys.argv[1:]
    shared = Ladder(WARLORDS, Path(path))
    for number in range(int(count)):
        play(shared, token=f"{name} {number}")
        print(f"{name} {number}", flush=True)
