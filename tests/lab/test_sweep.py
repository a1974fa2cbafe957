"""Sweeps and the league: what is played, and what is made of the reports."""

import csv
from dataclasses import replace
from statistics import fmean

import numpy as np
import pytest

from game.core.mechanics.rating import Logistic
from game.core.sim.terrain.arena import Obstacle
from game.lab.batch import Forfeit
from game.lab.export import write_csv
from game.lab.league import league
from game.lab.plot import check_plot
from game.lab.runner import play
from game.lab.sweep import parse_values
from game.lab.sweep import sweep as sweep_all
from game.store.bots import BotError
from game.store.errors import UserError
from game.store.rules import load_rules, with_changes
from tests.lab.short import bot_that, short_fixtures


@pytest.fixture(scope="module")
def first():
    return short_fixtures(1)[0]


@pytest.fixture(scope="module")
def report(first):
    return play(first)


def sweep(first, values, seeds, play):
    return sweep_all([({}, first)], values, seeds, play)


def never(fixtures):
    pytest.fail("matches were played before the mistake was found")


@pytest.mark.parametrize(
    ("argument", "values"),
    [
        ("match.guards=2,4, 6", [2, 4, 6]),
        ("match.dawn_healing = .1,0.5", [0.1, 0.5]),
        ("captain.shield=round, 'tower'", ["round", "tower"]),
        ("warlords.grub.name=7", ["7"]),
        ('warlords.grub.deck=["pack"],["pack","brute"]', [["pack"], ["pack", "brute"]]),
    ],
)
def test_values_are_read_as_people_type_them(argument, values):
    assert list(parse_values(load_rules(), [argument]).values()) == [values]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["match.guards"], "KEY=VALUES"),
        (["match.gaurds=1,2"], 'Did you mean "guards"'),
        (["match.guards=1,many"], 'match.guards is "many"'),
        (["match.guards=1,999"], "from 0 to 100"),
        (["match.dawn_healing=nan"], "is nan"),
        (["match.guards=1", "match.guards=2"], "twice"),
        ([f"match.{key}={'1,' * 50}" for key in ("guards", "goats", "days")], "limit is 100,000"),
    ],
)
def test_mistakes_are_found_before_any_match(first, arguments, words):
    with pytest.raises(UserError, match=words):
        sweep(first, parse_values(first.rules, arguments), 2, never)


def test_a_body_that_the_arena_cannot_take_is_refused(first):
    walls = [
        Obstacle(((400, top), (420, top), (420, bottom), (400, bottom)))
        for top, bottom in ((0, 278), (348, first.arena.height))
    ]
    narrow = replace(first, arena=replace(first.arena, obstacles=tuple(walls)))
    with pytest.raises(UserError, match=r"cannot be played .*ram_width=80"):
        sweep(narrow, {"bodies.ram_width": [60, 80]}, 2, never)


def test_every_combination_plays_the_same_seeds_and_is_compared_seed_by_seed(first, report):
    def scripted(fixtures):
        return [
            replace(
                report,
                saved=f.seed + f.rules.match.guards,
                result="win" if f.seed < 6 else "draw",
                events={"rout": f.rules.match.goats},
            )
            for f in fixtures
        ]

    rows = sweep(
        replace(first, seed=5), {"match.guards": [1, 3], "match.goats": [0, 7]}, 4, scripted
    )
    assert [(*r.values.values(), r.win_rate.value, r.saved.value, r.routs.value) for r in rows] == [
        (1, 0, 0.25, 7.5, 0),
        (1, 7, 0.25, 7.5, 7),
        (3, 0, 0.25, 9.5, 0),
        (3, 7, 0.25, 9.5, 7),
    ]
    assert rows[2].saved.low < rows[0].saved.high
    assert rows[2].saved_change == (2, 2, 2)


def test_losing_early_does_not_look_like_saving_villagers(first, report):
    def scripted(fixtures):
        endings = [("win", 14), ("draw", 8), ("loss", 18), ("loss", 18)]
        return [replace(report, result=result, saved=alive) for result, alive in endings]

    sturdy, frail = sweep(first, {"kinds.captain.health": [100, 25]}, 2, scripted)
    assert (sturdy.saved.value, frail.saved.value, frail.saved_change.value) == (11, 0, -11)
    assert (sturdy.score.value, frail.score.value, frail.score_change.value) == (0.75, 0, -0.75)


def test_text_stays_text_in_a_spreadsheet(first, report, tmp_path):
    names = {"warlords.grub.name": ["=1+1", 'Zoë "the, Bold"']}
    write_csv(sweep(first, names, 2, lambda fixtures: [report] * 4), tmp_path / "a.csv")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        assert [row["warlords.grub.name"] for row in csv.DictReader(file)] == [
            "'=1+1",
            'Zoë "the, Bold"',
        ]


def test_a_plot_of_an_unknown_type_is_refused(tmp_path):
    with pytest.raises(UserError, match="png"):
        check_plot(tmp_path / "plot.docx")


@pytest.mark.parametrize("drift", [0, 60])
def test_the_league_recovers_hidden_ratings_and_notices_wrong_ones(first, report, drift):
    """The warlords are not as the rules say: each gap between two is wider by `drift`."""
    skills = {"novice": 1200, "expert": 1700}
    stated = {key: 1000 + 130 * place for place, key in enumerate(first.rules.warlords)}
    rules = with_changes(first.rules, {f"warlords.{key}.rating": stated[key] for key in stated})
    warlords = {key: stated[key] + drift * place for place, key in enumerate(stated)}
    rng = np.random.default_rng(1)

    def by_the_odds(fixtures):
        odds = [Logistic().expected(skills[f.bot], warlords[f.warlord]) for f in fixtures]
        return [replace(report, result="win" if rng.random() < p else "loss") for p in odds]

    table = league(rules, [first.arena], list(skills), range(400), 100, by_the_odds)
    fitted = {name: rating.value for name, rating in (table.bots | table.warlords).items()}
    assert fitted == pytest.approx(skills | warlords, abs=70)
    assert fmean(row.fresh.admits(row.fitted) for row in table.pairings) > 0.75
    assert (fmean(row.fresh.admits(row.shown) for row in table.pairings) > 0.75) == (drift == 0)


def by_hidden_ratings(first, report, offsets, rng):
    """Rules that know the warlords but no offsets, the arenas, and matches decided by the odds."""
    stated = {key: 1000 + 130 * place for place, key in enumerate(first.rules.warlords)}
    rules = with_changes(first.rules, {f"warlords.{key}.rating": stated[key] for key in stated})
    won, lost = replace(report, result="win"), replace(report, result="loss")

    def play(fixtures):
        leads = [1400 - stated[f.warlord] - offsets[f.arena.name] for f in fixtures]
        return [won if rng.random() < Logistic().curve(lead) else lost for lead in leads]

    return rules, [replace(first.arena, name=name) for name in offsets], play


def test_the_league_recovers_hidden_offsets_and_checks_each_arena(first, report):
    offsets = {"plain": 0, "hard": 250, "easy": -150}
    rules, arenas, play = by_hidden_ratings(first, report, offsets, np.random.default_rng(0))
    table = league(rules, arenas, ["novice"], range(300), 200, play)
    assert table.arenas["plain"] == (0, 0, 0)
    assert {name: each.value for name, each in table.arenas.items()} == pytest.approx(
        offsets, abs=40
    )
    for arena, offset in offsets.items():
        rows = [row for row in table.pairings if row.arena == arena]
        assert sum(row.fresh.admits(row.fitted) for row in rows) >= 5
        assert (sum(row.fresh.admits(row.shown) for row in rows) >= 5) == (offset == 0)


def test_the_offsets_intervals_hold_the_truth_and_the_first_arena_keeps_its_own(first, report):
    offsets = {"known": 100, "hard": 250, "easy": -150}
    rules, arenas, play = by_hidden_ratings(first, report, offsets, np.random.default_rng(0))
    rules = with_changes(rules, {"arena_offsets.known": 100})
    tables = [league(rules, arenas, ["novice"], range(15), 0, play) for _ in range(50)]
    assert {table.arenas["known"] for table in tables} == {(100, 100, 100)}
    held = [table.arenas[key].admits(offsets[key]) for table in tables for key in ("hard", "easy")]
    assert 0.88 < fmean(held) < 1


def test_the_fit_never_sees_the_fresh_seeds(first, report):
    def turncoat(fixtures):
        return [replace(report, result="draw" if f.seed < 13 else "win") for f in fixtures]

    table = league(first.rules, [first.arena], ["novice"], range(10, 13), 5, turncoat)
    assert {(row.score, row.fitted, row.fresh.value) for row in table.pairings} == {(0.5, 0.5, 1)}


def test_a_sweep_forces_a_card(first):
    name, reports = next(iter(first.rules.council.cards)), []

    def play_and_keep(fixtures):
        reports.extend(map(play, fixtures))
        return reports

    values = parse_values(first.rules, [f"council.cards.{name}.held=false,true"])
    sweep(first, values, 2, play_and_keep)
    assert [report.cards for report in reports] == [[], [], [name], [name]]


def test_bots_are_ranked_and_forfeits_move_no_other_rating(first, report):
    places = {key: place for place, key in enumerate(first.rules.warlords)}
    flaky = bot_that("pass", "flaky")

    def scripted(fixtures):
        return [
            Forfeit.of(f, BotError("flaky.py: no."))
            if f.bot == flaky and f.seed % 2
            else replace(report, result="win" if wins(f) else "loss")
            for f in fixtures
        ]

    def wins(f):
        return places[f.warlord] < f.seed % 3 + (1 if f.bot == "novice" else 5)

    without = league(first.rules, [first.arena], ["novice", "expert"], range(12), 0, scripted)
    table = league(first.rules, [first.arena], ["novice", flaky, "expert"], range(12), 0, scripted)
    assert table.warlords == without.warlords
    assert without.bots.items() < table.bots.items()
    assert table.bots["novice"].value < table.bots["flaky"].value < table.bots["expert"].value
    assert [(row.rank, row.bot, row.real, row.forfeits) for row in table.standings] == [
        (1, "expert", True, 0),
        (2, "flaky", False, 42),
        (3, "novice", False, 0),
    ]
    assert [row.score.value for row in table.standings] == pytest.approx([6 / 7, 3 / 7, 2 / 7])
    assert table.standings[0].lead.value == pytest.approx(3 / 7)
    assert table.standings[1].fault == "flaky.py: no. (--warlord grub --seed 1)"
