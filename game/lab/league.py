"""Plays bots against every warlord, fits ratings, and tries their odds on fresh seeds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product, zip_longest

import numpy as np

from game.core.mechanics.rating import SCORES, Logistic
from game.core.rules import Rules
from game.core.sim.arrays import Floats
from game.core.sim.terrain.arena import Arena
from game.lab.batch import Forfeit, PlayAll, check_size, play_all
from game.lab.fit import fit_ratings
from game.lab.intervals import Estimate, average, share
from game.lab.runner import Fixture
from game.lab.verdict import judge
from game.store.bots import BotChoice, name_of

_play_on_after_faults = partial(play_all, forfeits=True)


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
class Standing:
    """One bot's place, by its score against all the warlords on the seeds of the fit."""

    rank: int
    bot: str
    score: Estimate
    lead: Estimate | None
    """Over the next bot, seed by seed."""
    real: bool
    """Whether that lead is more than chance."""
    matches: int
    forfeits: int
    fault: str | None
    """The reason for the first forfeit."""


@dataclass(frozen=True)
class League:
    bots: dict[str, Estimate]
    warlords: dict[str, Estimate]
    pairings: list[Pairing]
    standings: list[Standing]


def league(
    rules: Rules,
    arena: Arena,
    bots: Sequence[BotChoice],
    seeds: range,
    fresh_seeds: int,
    play: PlayAll = _play_on_after_faults,
) -> League:
    """Every pairing plays `seeds` for the fit, and so many of the seeds after them as a check."""
    named = {name_of(bot): bot for bot in bots}
    pairs = list(product(named, rules.warlords))
    every_seed = range(seeds.start, seeds.stop + fresh_seeds)
    check_size(len(pairs) * len(every_seed))
    fixtures = [
        Fixture(rules, arena, warlord, named[bot], seed)
        for seed in every_seed
        for bot, warlord in pairs
    ]
    scores: dict[tuple[str, str], list[float]] = {pair: [] for pair in pairs}
    faults: dict[str, list[str]] = {bot: [] for bot in named}
    for fixture, report in zip(fixtures, play(fixtures), strict=True):
        scores[name_of(fixture.bot), fixture.warlord].append(SCORES[str(report.result)])
        if isinstance(report, Forfeit):
            faults[name_of(fixture.bot)].append(report.why)

    def fit(bots: Iterable[str], known: dict[str, Estimate]) -> dict[str, Estimate]:
        # A rules file may give a warlord the name of a bot, but no warlord's key holds a dot.
        results = [
            (f"bot.{bot}", warlord, score)
            for bot, warlord in product(bots, rules.warlords)
            for score in scores[bot, warlord][: len(seeds)]
        ]
        # The weakest warlord is held at a new player's 1000, so that it is the first one offered.
        held = {name: rating.value for name, rating in known.items()}
        return fit_ratings(results, next(iter(rules.warlords)), held) | known

    # A forfeit says nothing of the warlord, so those who forfeited are rated after the others.
    sound = [bot for bot in named if not faults[bot]]
    ratings = fit(sound, {}) if sound else {}
    if len(sound) < len(named):
        ratings = fit(named, ratings)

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

    by_seed = {
        bot: np.array([scores[bot, warlord][: len(seeds)] for warlord in rules.warlords])
        for bot in named
    }
    return League(
        bots={bot: ratings[f"bot.{bot}"] for bot in named},
        warlords={warlord: ratings[warlord] for warlord in rules.warlords},
        pairings=[pairing(*pair) for pair in pairs],
        standings=_standings(by_seed, faults, len(fixtures) // len(named)),
    )


def _standings(
    scores: dict[str, Floats], faults: dict[str, list[str]], matches: int
) -> list[Standing]:
    """Each bot's scores have a row for each warlord and a column for each seed."""
    totals = {bot: float(each.sum()) for bot, each in scores.items()}
    order = sorted(scores, key=lambda bot: (-totals[bot], len(faults[bot])))
    standings = []
    for bot, below in zip_longest(order, order[1:]):
        leads = [] if below is None else (scores[bot] - scores[below]).mean(axis=0).tolist()
        standings.append(
            Standing(
                rank=1 + sum(total > totals[bot] for total in totals.values()),
                bot=bot,
                score=share(scores[bot].ravel().tolist()),
                lead=average(leads, -1, 1) if leads[1:] else None,
                real=bool(leads[1:]) and judge(leads).real,
                matches=matches,
                forfeits=len(faults[bot]),
                fault=next(iter(faults[bot]), None),
            )
        )
    return standings
