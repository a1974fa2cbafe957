"""Plays seeded matches over every arena, warlord and bot: each must end, with no fault on the way.

python -m tests.benchmarks.soak [MATCHES]
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import cycle

from game.core.sim.bots import BOTS
from game.lab.runner import Fixture
from game.store.arenas import load_arena, shipped_arenas
from game.store.rules import load_rules
from tests.benchmarks.watch import watch


def main(matches=200):
    rules, arenas = load_rules(), [load_arena(name) for name in shipped_arenas()]
    # Three arenas, seven warlords and four bots share no factor, so every mix comes round.
    mixes = zip(cycle(arenas), cycle(rules.warlords), cycle(BOTS), range(500, 500 + matches))
    fixtures = [Fixture(rules, *mix) for mix in mixes]
    with ProcessPoolExecutor() as pool:
        played = list(pool.map(partial(watch, strictly=True), fixtures))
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
