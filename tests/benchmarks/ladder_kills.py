"""Kills processes while they write to a ladder, and counts the confirmed matches that were lost."""

import random
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

from game.store.ladder import Ladder
from tests.store.ladder.household import WARLORDS, writer_command


def kill_writers(ladder, kills):
    rng, tally, path = random.Random(0), Counter(), ladder.database.path
    for number in range(kills):
        command = writer_command(path, f"writer{number}", 10**9)
        root = Path(__file__).parents[2]
        with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as writer:
            printed = writer.stdout.readline()
            time.sleep(rng.uniform(0, 0.03))
            writer.kill()
            confirmed = set((printed + writer.stdout.read()).split("\n")[:-1])
        tally["kills that left a journal"] += Path(f"{path}-journal").exists()
        with ladder.database.reading() as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            kept = {token for (token,) in db.execute("SELECT token FROM matches")}
        tally["confirmed"] += len(confirmed)
        tally["lost"] += len(confirmed - kept)
    return tally


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        counts = kill_writers(Ladder(WARLORDS, Path(folder) / "ladder"), kills=200)
    print("200 kills:", ", ".join(f"{count} {what}" for what, count in counts.items()))
    raise SystemExit(counts["lost"] > 0)
