"""The sandbox's fuzz test, for longer: python -m tests.benchmarks.sandbox_fuzz [ROUNDS [SEED]]."""

import os
import sys
import tempfile
import traceback
from collections import Counter

import pygame

from game.core.sim.exhibits import EXHIBITS
from tests.ui.driver import Driver
from tests.ui.sandbox.fuzz import Fuzzer

ACTS_A_SCENE = 1000


def main(rounds=3, first_seed=100):
    pygame.display.init()
    done, failures = Counter(), 0
    for seed, exhibit in enumerate([None, *EXHIBITS] * rounds, first_seed):
        fuzzer = Fuzzer(Driver(), exhibit, seed)
        try:
            fuzzer.run(ACTS_A_SCENE)
        except Exception:
            failures += 1
            print(f"{exhibit or 'match'}, seed {seed}, after {fuzzer.done.total()} acts:")
            traceback.print_exc(limit=-6, file=sys.stdout)
        done += fuzzer.done
        sys.stdout.flush()
    print(f"{done.total():,} acts, {failures} failures: {dict(done)}")
    return bool(failures)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SHIELDFALL_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="none")
        sys.exit(main(*map(int, sys.argv[1:])))
