"""Times the replay of a log beside elote, and the ladder's tables on a long log."""

import json
import random
import subprocess
import tempfile
import time
import timeit
from functools import partial
from pathlib import Path

from game.core.mechanics.rating import Logistic, k_factor, replay
from game.store.ladder import Ladder
from tests.benchmarks.peers import peer_python
from tests.store.ladder.household import WARLORDS, fill, play

MATCHES = 100_000
ROUNDS = 7
ELOTE = "elote==1.5.1"

# The peer's quickest route: its competitors called directly, with no arena and no history.
PEER = """
import json, sys, time
from elote import EloCompetitor

log = json.load(sys.stdin)
names = {name for match in log for name in match[:2]}
start = time.process_time()
players = {name: EloCompetitor(initial_rating=1000, k_factor=25) for name in names}
for a, b, score in log:
    if score == 1:
        players[a].beat(players[b])
    elif score == 0:
        players[b].beat(players[a])
    else:
        players[a].tied(players[b])
seconds = time.process_time() - start
json.dump([seconds, {name: player.rating for name, player in players.items()}], sys.stdout)
"""


def seconds(work):
    return timeit.timeit(work, setup="gc.enable()", timer=time.process_time, number=1)


def beside_elote(python, players):
    rng = random.Random(players)
    names = [f"player {number}" for number in range(players)]
    log = [(*rng.sample(names, 2), rng.choice([0.0, 0.5, 1.0])) for _ in range(MATCHES)]
    rounds = []
    for _ in range(ROUNDS):
        answer = subprocess.check_output([python, "-c", PEER], input=json.dumps(log), text=True)
        peer_seconds, peer_ratings = json.loads(answer)
        fixed = seconds(partial(replay, log, Logistic(k=25)))
        rounds.append((peer_seconds, fixed, seconds(partial(replay, log, Logistic(), k_factor))))
    theirs, ours, scheduled = map(min, zip(*rounds, strict=True))
    records = replay(log, Logistic(k=25))
    apart = max(abs(record.rating - peer_ratings[name]) for name, record in records.items())
    print(
        f"{players:>6,} players: elote {theirs * 1000:.0f} ms; ours {ours * 1000:.0f} ms "
        f"({theirs / ours:.1f}x), or {scheduled * 1000:.0f} ms with the K schedule "
        f"({theirs / scheduled:.1f}x); ratings differ by at most {apart:.0e}"
    )


def tables():
    with tempfile.TemporaryDirectory() as folder:
        ladder = Ladder(WARLORDS, Path(folder) / "ladder")
        fill(ladder, ["Ana", "Bo", "Cy", "Di"], MATCHES)
        work = {
            "players table": ladder.players,
            "first page of sessions": lambda: ladder.sessions(20),
            "last page of sessions": lambda: ladder.sessions(20, MATCHES - 20),
            "newest page of sessions": lambda: ladder.sessions(20, newest_first=True),
            "check before the first use": lambda: Ladder(
                WARLORDS, ladder.database.path
            ).database.check_writable(),
            "record a match": lambda: play(ladder),
            "a match's outcome": lambda: ladder.outcome(MATCHES),
        }
        for name, job in work.items():
            print(f"{name}: {min(seconds(job) for _ in range(ROUNDS)) * 1000:.1f} ms")


if __name__ == "__main__":
    print(f"{MATCHES:,} matches; processor time, best of {ROUNDS}; {ELOTE}")
    elote_python = peer_python("elote", ELOTE)
    for count in (10, 1000):
        beside_elote(elote_python, count)
    tables()
