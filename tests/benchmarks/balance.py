"""Checks that each lever pays, that no trick does, and that skill and thinking decide a match.

    python -m tests.benchmarks.balance [PART…] [--seeds N] [--first SEED] [--keep FILE]

Prints Markdown tables, and fails if a figure is outside its aim.
"""

import argparse
import shelve
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean

from game.lab.intervals import average, share
from game.lab.runner import Fixture
from game.store.arenas import load_arena, shipped_arenas
from game.store.rules import load_rules, with_changes
from tests.benchmarks.tricks import ABUSES, TRICKS
from tests.benchmarks.watch import watch

RULES = load_rules()
WEAKEST, *_, STRONGEST = RULES.warlords
EVEN = "vex"  # the warlord nearest to the veteran's strength
# Each warlord meets a bot near to its strength, since a sure win or loss shows nothing.
RIVALS = dict(zip(RULES.warlords, ["novice"] * 2 + ["veteran"] * 3 + ["expert"] * 2, strict=True))
# The same, as a bot that answers the signature and one that does not.
ANSWERERS = {
    "snag": ("novice with answers", "novice"),
    "mire": ("veteran without banner, moves", "veteran without banner, moves, answers"),
    "korg": ("veteran without banner", "veteran without banner, answers"),
    "vex": ("veteran", "veteran without answers"),
    "ashen": ("expert", "expert without answers"),
    "morrow": ("expert", "expert without answers"),
}
HALVED = {
    f"shields.{name}.durability": round(shield.durability / 2)
    for name, shield in RULES.shields.items()
}
# What is taken away: the bot, the changed rules, and the least that it must cost.
LEVERS = {
    "Playing to the weather": ("veteran without weather", {}, 0.1),
    "Half of each shield's durability": ("veteran", HALVED, 0.1),
    "The banner": ("veteran without banner", {}, 0.15),
    "Shield moves": ("veteran without moves", {}, 0.15),
    "Blocking": ("veteran without blocks", {}, 0.15),
    "Dread": ("veteran", {"morale.dread.scale": 1}, 0.15),
}
CHOICES = {"No card": ("no cards", {}, 0.15), "A card at random": ("any card", {}, 0.05)}
# A match that ends early leaves villagers unharmed, so comparisons run all twelve days.
# Their raids have a size of their own, so that retuning the warlord does not move them.
COMPARISON = {
    "match.draw_share": 0,
    "kinds.captain.health": 2000,
    "kinds.gate.health": 2000,
    f"warlords.{WEAKEST}.numbers": 0.7,
}
missed = []


def matches(pool, kept, seeds, bot, warlord, changes=frozendict(), arena="greenvale"):
    keys = {seed: repr((bot, warlord, dict(changes), arena, seed)) for seed in seeds}
    new = [seed for seed in seeds if keys[seed] not in kept]
    terms = with_changes(RULES, changes), load_arena(arena), warlord, bot
    for seed, match in zip(new, pool.map(watch, [Fixture(*terms, x) for x in new]), strict=True):
        kept[keys[seed]] = match
    return [kept[key] for key in keys.values()]


def row(*cells, holds=True):
    print("|", " | ".join(map(str, cells)), "|", *["MISSED"] * (not holds), flush=True)
    if not holds:
        missed.append(cells)


def heading(*cells):
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def spelt(estimate, form=".2f"):
    return f"{estimate.value:{form}} ({estimate.low:{form}} to {estimate.high:{form}})"


def score(played):
    return share([match.score for match in played])


def change(played, plain, measure="score"):
    pairs = zip(played, plain, strict=True)
    return average([getattr(new, measure) - getattr(old, measure) for new, old in pairs])


def costs(play, title, arms):
    plain = play("veteran", EVEN)
    heading(title, "Score", "Paired difference", "Aim")
    row("As shipped", spelt(score(plain)), "", "")
    for name, (bot, changes, least) in arms.items():
        played = play(bot, EVEN, changes)
        lost = change(played, plain)
        row(name, spelt(score(played)), spelt(lost, "+.2f"), -least, holds=lost.value <= -least)


def levers(play):
    costs(play, "Taken away", LEVERS)
    played = play("veteran", EVEN)
    unprovoked = sum(m.unprovoked for m in played) / sum(m.tally["retreat"] for m in played)
    stormy = fmean(match.stormy for match in played)
    heading("In the matches as shipped", "Share")
    row("Retreats with no blow struck near by", f"{unprovoked:.0%}", holds=unprovoked < 1 / 3)
    row("Matches with a storm", f"{stormy:.0%}", holds=stormy >= 0.5)


def council(play):
    costs(play, "Choice", CHOICES)


def beside_the_veteran(play, title, bots, aim):
    plain = play("veteran", EVEN)
    heading(title, "Score", "Paired difference")
    for bot in bots:
        played = play(bot, EVEN)
        gain = change(played, plain)
        row(bot, spelt(score(played)), spelt(gain, "+.2f"), holds=aim(gain))


def tricks(play):
    beside_the_veteran(play, "Trick", TRICKS, lambda gain: gain.value < 0)


def abuses(play):
    """A favourite may be as good as judgement, but not really better."""
    beside_the_veteran(play, "Favourite", ABUSES, lambda gain: gain.low <= 0)


def families(play):
    """The council offers one family's cards alone."""
    decks = {
        family: {
            f"council.cards.{name}.copies": 0
            for name, card in RULES.council.cards.items()
            if card.family != family
        }
        for family in RULES.council.boons
    }
    heading("Warlord", "Bot", *decks)
    best = set(decks)
    for warlord, bot in RIVALS.items():
        scores = {name: score(play(bot, warlord, deck)).value for name, deck in decks.items()}
        best &= {name for name in scores if scores[name] == max(scores.values())}
        row(warlord, bot, *(f"{each:.2f}" for each in scores.values()))
    heading("Family", "Best against every warlord", f"Over no card, against {EVEN}")
    for name, deck in decks.items():
        gain = change(play("veteran", EVEN, deck), play("no cards", EVEN))
        row(name, name in best, spelt(gain, "+.2f"), holds=name not in best and gain.low > 0)


def signatures(play):
    heading("Warlord", "Bot", "Answering", "Not", "Paired difference")
    for warlord, bots in ANSWERERS.items():
        wise, blind = (play(bot, warlord) for bot in bots)
        gain, scores = change(wise, blind), (f"{score(x).value:.2f}" for x in (wise, blind))
        row(warlord, bots[0], *scores, spelt(gain, "+.2f"), holds=gain.value >= 0.1)


def gate(play):
    played = [match for bot in ANSWERERS["korg"] for match in play(bot, "korg")]
    lost = [match.cause == "gate" for match in played if match.result == "loss"]
    heading("Korg's wins", "By the gate")
    row(len(lost), sum(lost), holds=sum(lost) >= len(lost) / 4)


def skill(play):
    heading("Bot", "Warlord", "Arena", "Wins")
    for bot, warlord, least, most in (
        ("novice", WEAKEST, 0.5, 1),
        ("expert", STRONGEST, 0.15, 0.6),
    ):
        for arena in shipped_arenas():
            wins = share([match.result == "win" for match in play(bot, warlord, arena=arena)])
            row(bot, warlord, arena, spelt(wins, ".0%"), holds=least <= wins.value <= most)


def thinking(play):
    flat = {f"landscapes.guard.pulls.{pull}": 0 for pull in RULES.influence.pulls}
    plain = play("novice", WEAKEST, COMPARISON)
    heading("Change", "Villagers left", "Paired difference")
    row("None", f"{fmean(match.saved for match in plain):.1f}", "")
    for name, changes in {
        "Every patrol weight at zero": flat,
        "The warlord searches six moves deep": {f"warlords.{WEAKEST}.depth": 6},
    }.items():
        played = play("novice", WEAKEST, COMPARISON | changes)
        lost, left = change(played, plain, "saved"), fmean(match.saved for match in played)
        row(name, f"{left:.1f}", spelt(lost, "+.1f"), holds=lost.high < 0)


# Each part, and how many seeds it plays.
PARTS = {levers: 150, council: 150, gate: 40, signatures: 40, families: 40}
PARTS |= {skill: 40, thinking: 40, tricks: 20, abuses: 40}


def main():
    parts = {part.__name__: part for part in PARTS}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", choices=parts, help="all by default")
    parser.add_argument("--seeds", type=int, help="for every part, instead of its own number")
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--keep", help="a file to resume from; delete it when the game changes")
    asked = parser.parse_args()
    with (
        shelve.open(asked.keep) if asked.keep else shelve.Shelf({}) as kept,
        ProcessPoolExecutor() as pool,
    ):
        for part in map(parts.get, asked.parts or parts):
            seeds = range(asked.first, asked.first + (asked.seeds or PARTS[part]))
            part(partial(matches, pool, kept, seeds))
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
