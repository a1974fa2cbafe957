"""The players table. Every rating in it is replayed from the log of matches."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from math import inf
from sqlite3 import Connection, Cursor

from game.core.mechanics.rating import (
    SCORES,
    Gaussian,
    Logistic,
    Record,
    career,
    k_factor,
    tier_boundaries,
)
from game.store.ladder import profiles
from game.store.ladder.rows import Standing, Tier, Warlord

RULES = {"logistic": Logistic(), "gaussian": Gaussian()}


def table(
    db: Connection, warlords: Mapping[str, Warlord], rule: str, including: str | None = None
) -> list[Standing]:
    people = db.execute("SELECT id, name FROM profiles ORDER BY key").fetchall()
    if including and profiles.find(db, including) is None:
        people.append((None, including))
    rows = []
    for profile, name in people:
        record = career_of(db, profile, rule)
        tally = record.wins, record.draws, record.losses
        row = Standing(0, name, record.rating, tier(record.rating, warlords), *tally)
        rows.append(replace(row, provisional=record.provisional, history=record.history))
    for key, lord in warlords.items():
        # A warlord's wins are the players' losses.
        wins, draws, losses = (
            db.execute(
                "SELECT count(*) FROM matches WHERE undone = 0 AND warlord = ? AND score = ?",
                [key, 1 - score],
            ).fetchone()[0]
            for score in SCORES.values()
        )
        rows.append(
            Standing(0, lord.name, float(lord.rating), lord.tier, wins, draws, losses, warlord=key)
        )
    rows.sort(key=lambda row: -row.rating)
    places: dict[float, int] = {}
    return [
        replace(row, place=places.setdefault(row.rating, place))
        for place, row in enumerate(rows, start=1)
    ]


def tiers(warlords: Mapping[str, Warlord]) -> list[Tier]:
    ranked = sorted(warlords.values(), key=lambda lord: lord.rating)
    spans = pairwise([-inf, *tier_boundaries(lord.rating for lord in ranked), inf])
    return [Tier(lord.tier, *span) for lord, span in zip(ranked, spans, strict=True)]


def tier(rating: float, warlords: Mapping[str, Warlord]) -> str:
    return next(each.name for each in tiers(warlords) if rating < each.high)


def career_of(db: Connection, profile: int | None, rule: str, before: float = inf) -> Record:
    # Warlords never move, so each player's career can be replayed alone.
    return career(
        log_of(db, profile, before), RULES[rule], k_factor if rule == "logistic" else None
    )


def log_of(db: Connection, profile: int | None, before: float = inf) -> Cursor:
    return db.execute(
        "SELECT warlord_rating, score FROM matches WHERE undone = 0 AND profile = ? AND id < ?"
        " ORDER BY id",
        [profile, before],
    )
