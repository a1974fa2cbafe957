"""Checks that skill decides a match, and that thinking pays for guards and warlords.

    python -m tests.benchmarks.balance [SEEDS] [skill] [tricks] [thinking]

Prints Markdown tables, and fails if a figure is outside its aim.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from statistics import fmean

from game.lab.intervals import average, share
from game.lab.runner import Fixture
from game.store.arenas import load_arena
from game.store.rules import load_rules, with_changes
from tests.benchmarks.tricks import TRICKS
from tests.benchmarks.watch import watch

SEEDS = range(1, 1 + int(next((word for word in sys.argv[1:] if word.isdigit()), 40)))
WEAKEST, *_, STRONGEST = load_rules().warlords
WIN_RATES = {
    ("idle", WEAKEST): (0, 0.049),
    ("idle", STRONGEST): (0, 0.049),
    ("novice", WEAKEST): (0.5, 0.8),
    ("novice", STRONGEST): (0, 0.099),
    ("veteran", WEAKEST): (0, 1),
    ("expert", WEAKEST): (0.901, 1),
    ("expert", STRONGEST): (0.3, 0.6),
}
# A match that ends early leaves villagers unharmed, so comparisons run all twelve days.
FULL_LENGTH = (("match.draw_share", 0), ("kinds.captain.health", 2000), ("kinds.gate.health", 2000))
# Their raids have a size of their own, so that retuning the warlord does not move them.
COMPARISON = (*FULL_LENGTH, (f"warlords.{WEAKEST}.numbers", 0.88))
missed = []


@cache
def matches(bot, warlord, changes=(), strictly=False):
    rules, arena = with_changes(load_rules(), dict(changes)), load_arena()
    fixtures = [Fixture(rules, arena, warlord, bot, seed) for seed in SEEDS]
    with ProcessPoolExecutor() as pool:
        return list(pool.map(partial(watch, strictly=strictly), fixtures))


def row(*cells, holds=True):
    print("|", " | ".join(map(str, cells)), "|", *["MISSED"] * (not holds), flush=True)
    if not holds:
        missed.append(cells)


def heading(*cells):
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def wins(played):
    return share([match.result == "win" for match in played])


def record(played):
    won = wins(played)
    saved = fmean(match.saved for match in played)
    return f"{won.value:.0%} ({won.low:.0%} to {won.high:.0%})", f"{saved:.1f}"


def skill():
    heading(
        "Bot", "Warlord", "Wins", "Villagers left", "Saw a break and a rout", "Latest first blow"
    )
    for (bot, warlord), (least, most) in WIN_RATES.items():
        played = matches(bot, warlord)
        drama = fmean(bool(m.tally.get("shield_broken") and m.tally.get("rout")) for m in played)
        latest = max(match.first_blow for match in played)
        holds = least <= wins(played).value <= most
        holds &= bot not in ("novice", "veteran") or (drama >= 0.9 and latest <= 15)
        row(bot, warlord, *record(played), f"{drama:.0%}", f"{latest:.0f} s", holds=holds)
    played = matches("veteran", WEAKEST)
    fled = sum(m.fled_of_those for m in played) / sum(m.met_in_forest for m in played)
    heading("Raiders that the veteran met in the forest", "Share")
    row("Fled", f"{fled:.0%}", holds=fled >= 1 / 3)


def tricks():
    heading("Trick", "Wins", "Villagers left")
    best = wins(matches("veteran", WEAKEST)).value
    for trick in TRICKS:
        played = matches(trick, WEAKEST)
        row(trick, *record(played), holds=wins(played).value < best)


def thinking():
    plain = matches("novice", WEAKEST, COMPARISON, strictly=True)
    heading("Change", "Villagers left", "Paired difference")
    row("None", f"{fmean(match.saved for match in plain):.1f}", "")
    faults = [fault for match in plain for fault in match.faults]
    for name, changes, strictly in (
        (
            "Every patrol weight at zero",
            [(f"landscapes.guard.{p}", 0) for p in load_rules().influence.pulls],
            True,
        ),
        ("The warlord searches six moves deep", [(f"warlords.{WEAKEST}.depth", 6)], False),
    ):
        played = matches("novice", WEAKEST, (*COMPARISON, *changes), strictly)
        change = average([new.saved - old.saved for new, old in zip(played, plain, strict=True)])
        difference = f"{change.value:+.1f} ({change.low:+.1f} to {change.high:+.1f})"
        row(name, f"{fmean(m.saved for m in played):.1f}", difference, holds=change.high < 0)
        faults += [fault for match in played for fault in match.faults]
    heading("Agents in a wall, or stuck for five seconds")
    row("; ".join(faults) or "None", holds=not faults)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (skill, tricks, thinking)}
    for name in [word for word in sys.argv[1:] if not word.isdigit()] or parts:
        parts[name]()
    sys.exit(bool(missed))
