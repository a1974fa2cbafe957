"""Plays bots against every warlord, fits ratings, and tries their odds on fresh seeds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product, zip_longest
from typing import Literal

import numpy as np

from game.core.mechanics.rating import Logistic
from game.core.rules import Rules
from game.core.sim.arrays import Floats
from game.core.sim.terrain.arena import Arena
from game.lab.batch import Forfeit, PlayAll, check_size
from game.lab.fit import fit_ratings
from game.lab.intervals import Estimate, average, share
from game.lab.runner import Fixture
from game.lab.verdict import judge
from game.store.bots import BotChoice, name_of

type _Rated = tuple[Literal["bot", "warlord", "arena"], str]


@dataclass(frozen=True)
class Pairing:
    """One bot's expected score against one warlord in one arena, and the score that it got."""

    bot: str
    warlord: str
    arena: str
    score: float
    """On the seeds that the ratings were fitted to."""
    fitted: float
    """Expected from the fitted ratings and offset."""
    shown: float
    """Expected from the bot's fitted rating, and the rest as in the rules: the game's own odds."""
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
    arenas: dict[str, Estimate]
    """The points that each adds to a warlord's rating."""
    pairings: list[Pairing]
    standings: list[Standing]


def league(
    rules: Rules,
    arenas: Sequence[Arena],
    bots: Sequence[BotChoice],
    seeds: range,
    fresh_seeds: int,
    play: PlayAll,
) -> League:
    """Every pairing plays `seeds` for the fit, and so many of the seeds after them as a check.

    The first arena keeps the offset that it has in the rules.
    """
    bot_named = {name_of(bot): bot for bot in bots}
    arena_named = {arena.name: arena for arena in arenas}
    pairs = list(product(bot_named, rules.warlords, arena_named))
    every_seed = range(seeds.start, seeds.stop + fresh_seeds)
    check_size(len(pairs) * len(every_seed))
    fixtures = [
        Fixture(rules, arena_named[arena], warlord, bot_named[bot], seed)
        for seed in every_seed
        for bot, warlord, arena in pairs
    ]
    played: dict[tuple[str, str, str], list[float]] = {pair: [] for pair in pairs}
    faults: dict[str, list[str]] = {bot: [] for bot in bot_named}
    for fixture, report in zip(fixtures, play(fixtures), strict=True):
        bot, arena = name_of(fixture.bot), fixture.arena.name
        played[bot, fixture.warlord, arena].append(report.score)
        if isinstance(report, Forfeit):
            faults[bot].append(f"{report.why} in {arena}" if arenas[1:] else report.why)
    scores = {pair: each[: len(seeds)] for pair, each in played.items()}
    ratings = _fit(rules, scores, faultless=[("bot", bot) for bot in bot_named if not faults[bot]])

    def pairing(bot: str, warlord: str, arena: str) -> Pairing:
        rating = ratings["bot", bot].value
        opponent = ratings["warlord", warlord].value + ratings["arena", arena].value
        return Pairing(
            bot,
            warlord,
            arena,
            score=share(scores[bot, warlord, arena]).value,
            fitted=Logistic().expected(rating, opponent),
            shown=Logistic().expected(rating, rules.rating_of(warlord, arena)),
            fresh=share(played[bot, warlord, arena][len(seeds) :]) if fresh_seeds else None,
        )

    by_seed = {
        bot: np.array([scores[pair] for pair in pairs if pair[0] == bot]) for bot in bot_named
    }
    return League(
        bots={bot: ratings["bot", bot] for bot in bot_named},
        warlords={warlord: ratings["warlord", warlord] for warlord in rules.warlords},
        arenas={arena: ratings["arena", arena] for arena in arena_named},
        pairings=[pairing(*pair) for pair in pairs],
        standings=_standings(by_seed, faults, len(fixtures) // len(bot_named)),
    )


def _fit(
    rules: Rules, scores: dict[tuple[str, str, str], list[float]], faultless: list[_Rated]
) -> dict[_Rated, Estimate]:
    """A forfeit says nothing of a warlord or an arena, so the `faultless` bots are fitted first."""
    results: list[tuple[_Rated, list[_Rated], float]] = [
        (("bot", bot), [("warlord", warlord), ("arena", arena)], score)
        for (bot, warlord, arena), each in scores.items()
        for score in each
    ]
    # The weakest warlord is held at a new player's 1000, so that it is the first one offered.
    _, weakest, first_arena = next(iter(scores))
    anchors: list[_Rated] = [("warlord", weakest), ("arena", first_arena)]
    offset = rules.arena_offsets.get(first_arena, 0)
    starts: dict[_Rated, float] = {("arena", arena): offset for _, _, arena in scores}
    trusted = [(bot, faced, score) for bot, faced, score in results if bot in faultless]
    ratings = fit_ratings(trusted, anchors, starts) if trusted else {}
    if len(trusted) == len(results):
        return ratings
    known = {name: rating.value for name, rating in ratings.items()}
    return fit_ratings(results, anchors, starts, known) | ratings


def _standings(
    scores: Mapping[str, Floats], faults: dict[str, list[str]], matches: int
) -> list[Standing]:
    """Each bot's scores have a row for each warlord in each arena, and a column for each seed."""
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
