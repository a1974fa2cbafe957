"""Plays the same seeds under each combination of bots, rules files and values of rules."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from typing import Any

from game.core.rules import Rules
from game.core.rules.rule_list import list_rules
from game.core.sim.terrain.terrain import TerrainRules
from game.lab.batch import PlayAll, check_size
from game.lab.intervals import Estimate, average, share
from game.lab.runner import Fixture, Report
from game.lab.verdict import Verdict, judge
from game.store.arenas.reach import misfits
from game.store.errors import UserError
from game.store.rules import with_changes

LABELS = "bot", "rules"
"""The keys of a row's `values` that are not rules."""


@dataclass(frozen=True)
class Row:
    """What one combination of values gave."""

    values: dict[str, Any]
    matches: int
    score: Estimate
    """1 for a win, ½ for a draw and 0 for a loss."""
    score_change: Estimate
    """The score, less that on the same seed in the first row."""
    win_rate: Estimate
    saved: Estimate
    """A loss saves none, however many villagers were alive when it came."""
    saved_change: Estimate
    routs: Estimate
    verdict: Verdict
    """On `score_change`."""
    reports: list[Report]


def parse_values(rules: Rules, arguments: Sequence[str]) -> dict[str, list[Any]]:
    """Each rule's values, from arguments such as "match.guards=2,4,6"."""
    types = {rule.key: rule.type for rule in list_rules(rules)}
    values: dict[str, list[Any]] = {}
    for argument in arguments:
        key, _, text = (part.strip() for part in argument.partition("="))
        if not (key and text):
            raise UserError(f"{argument!r} is not KEY=VALUES. Write it as match.guards=2,4,6.")
        if key in values:
            raise UserError(f"{key} is given twice. Give all its values in one list.")
        # Words need no quotes. A value that fits no type is passed on, for its rule to refuse.
        values[key] = [word.strip(" \"'") for word in text.split(",")]
        if types.get(key) not in ("text", "choice"):
            try:
                values[key] = tomllib.loads(f"values = [{text}]")["values"] or values[key]
            except ValueError, RecursionError:
                values[key] = [_number_or_word(word) for word in values[key]]
    return values


def _number_or_word(word: str) -> float | str:
    try:
        return float(word)
    except ValueError:
        return word


def sweep(
    entrants: Sequence[tuple[dict[str, str], Fixture]],
    values: Mapping[str, Sequence[Any]],
    seeds: int,
    play: PlayAll,
) -> list[Row]:
    """Plays each labelled fixture under every combination, for so many seeds from its own upwards.

    Every row is compared with the first of all.
    """
    if seeds < 2:
        raise ValueError(f"an interval needs 2 seeds or more, not {seeds}")
    check_size(seeds * len(entrants) * prod(map(len, values.values())))
    settings = [dict(zip(values, chosen, strict=True)) for chosen in product(*values.values())]
    rows = [
        (labels | setting, variant)
        for labels, first in entrants
        for setting, variant in zip(settings, _variants(first, settings), strict=True)
    ]
    reports = play(
        [replace(first, seed=first.seed + number) for _, first in rows for number in range(seeds)]
    )
    return [
        _row(labels, reports[index * seeds : (index + 1) * seeds], baseline=reports[:seeds])
        for index, (labels, _) in enumerate(rows)
    ]


def _variants(first: Fixture, settings: Sequence[Mapping[str, Any]]) -> list[Fixture]:
    variants = [with_changes(first.rules, setting) for setting in settings]
    checked = {TerrainRules.of(first.rules)}  # slow, and most rules leave the terrain as it is
    for setting, rules in zip(settings, variants, strict=True):
        terrain = TerrainRules.of(rules)
        if terrain not in checked and (why := next(misfits(first.arena, rules), None)):
            values_tried = " ".join(f"{key}={value}" for key, value in setting.items())
            raise UserError(f"{first.arena.name} cannot be played with {values_tried}. {why}")
        checked.add(terrain)
    return [replace(first, rules=rules) for rules in variants]


def _row(values: dict[str, Any], reports: list[Report], baseline: list[Report]) -> Row:
    pairs = list(zip(reports, baseline, strict=True))
    changes = [a.score - b.score for a, b in pairs]
    return Row(
        values,
        matches=len(reports),
        score=share([report.score for report in reports]),
        score_change=average(changes, -1, 1),
        win_rate=share([report.result == "win" for report in reports]),
        saved=average([*map(saved, reports)], 0, reports[0].villagers),
        saved_change=average([saved(a) - saved(b) for a, b in pairs]),
        routs=average([report.events["rout"] for report in reports], 0),
        verdict=judge(changes),
        reports=reports,
    )


def saved(report: Report) -> int:
    return 0 if report.result == "loss" else report.saved
