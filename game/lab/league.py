"""Plays bots against every warlord, fits ratings, and tries their odds on fresh seeds."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from game.core.mechanics.rating import SCORES, Logistic
from game.core.rules import Rules
from game.core.sim.terrain.arena import Arena
from game.lab.batch import PlayAll, check_size, play_all
from game.lab.fit import fit_ratings
from game.lab.intervals import Estimate, share
from game.lab.runner import Fixture


@dataclass(frozen=True)
class Pairing:
    """One bot's expected score against one warlord, and the score that it got."""

    bot: str
    warlord: str
    score: float
    """On the seeds that the ratings were fitted to."""
    fitted: float
    """Expected from the two fitted ratings."""
    shown: float
    """Expected from the bot's fitted rating and the warlord's in the rules: the game's own odds."""
    fresh: Estimate | None
    """The score on seeds that the fit never saw."""


@dataclass(frozen=True)
class League:
    bots: dict[str, Estimate]
    warlords: dict[str, Estimate]
    pairings: list[Pairing]


def league(
    rules: Rules,
    arena: Arena,
    bots: Sequence[str],
    seeds: range,
    fresh_seeds: int,
    play: PlayAll = play_all,
) -> League:
    """Every pairing plays `seeds` for the fit, and so many of the seeds after them as a check."""
    pairs = list(product(dict.fromkeys(bots), rules.warlords))
    every_seed = range(seeds.start, seeds.stop + fresh_seeds)
    check_size(len(pairs) * len(every_seed))
    fixtures = [
        Fixture(rules, arena, warlord, bot, seed) for seed in every_seed for bot, warlord in pairs
    ]
    scores: dict[tuple[str, str], list[float]] = {pair: [] for pair in pairs}
    for fixture, report in zip(fixtures, play(fixtures), strict=True):
        scores[fixture.bot, fixture.warlord].append(SCORES[str(report.result)])

    # A rules file may give a warlord the name of a bot, but no warlord's key holds a dot.
    results = [
        (f"bot.{bot}", warlord, score)
        for bot, warlord in pairs
        for score in scores[bot, warlord][: len(seeds)]
    ]
    # The weakest warlord is held at a new player's 1000, so that it is the first one offered.
    ratings = fit_ratings(results, anchor=next(iter(rules.warlords)))

    def pairing(bot: str, warlord: str) -> Pairing:
        rating, played = ratings[f"bot.{bot}"].value, scores[bot, warlord]
        return Pairing(
            bot,
            warlord,
            score=share(played[: len(seeds)]).value,
            fitted=Logistic().expected(rating, ratings[warlord].value),
            shown=Logistic().expected(rating, rules.warlords[warlord].rating),
            fresh=share(played[len(seeds) :]) if fresh_seeds else None,
        )

    return League(
        bots={bot: ratings[f"bot.{bot}"] for bot in bots},
        warlords={warlord: ratings[warlord] for warlord in rules.warlords},
        pairings=[pairing(*pair) for pair in pairs],
    )
