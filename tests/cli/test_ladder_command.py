"""The `ladder` command."""

import json

import pytest
from typer.testing import CliRunner

from game.cli.ladder import app
from game.store.errors import UserError
from game.store.ladder import Ladder
from game.store.rules import load_rules
from tests.store.ladder.household import play

MARKUP = "[bold]Zoë[/] :smile: 小林"


@pytest.fixture(autouse=True)
def ladder(home):
    ladder = Ladder(load_rules().warlords)
    play(ladder, MARKUP, "win", "mire")
    play(ladder, "Bo", "loss", "grub", bot="novice")
    return ladder


def run(*arguments):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def rows(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def player(name, *arguments):
    return next(row for row in rows(*arguments) if row["name"] == name)


def test_json_lists_players_among_the_warlords(ladder):
    expected = {"games": 1, "wins": 0, "draws": 0, "losses": 1, "net_wins": -1, "provisional": True}
    assert player("Bo").items() >= (expected | {"rating": ladder.career("Bo").rating}).items()
    assert [row["name"] for row in rows()] == [row.name for row in ladder.players()]
    assert len(rows()) == 9


@pytest.mark.parametrize("arguments", [(), ("--sessions",), ("undo", "1"), ("teams", MARKUP, "Bo")])
def test_names_are_never_markup(arguments):
    assert MARKUP in run(*arguments).stdout


def test_the_gaussian_rule_gives_other_ratings():
    assert player("Bo", "--rule", "gaussian")["rating"] != player("Bo")["rating"]


def test_sessions_by_rank_and_by_date():
    assert [row["id"] for row in rows("--sessions")] == [1, 2]
    assert [row["id"] for row in rows("--recent", "--limit", "1")] == [2]
    assert "Bo (novice bot)" in run("--sessions").stdout


def test_undo_marks_the_match_and_redo_restores_it():
    before = rows()
    assert "to 1000" in run("undo", "2").stdout
    assert (player("Bo")["rating"], player("Bo")["games"]) == (1000, 0)
    assert "loss (undone)" in run("--sessions").stdout
    run("redo", "2")
    assert rows() == before


def test_teams_pair_the_best_with_the_worst_and_point_out_strangers():
    result = run("teams", MARKUP, "Cy", "Di", " BO ", "--json")
    sides = json.loads(result.stdout)
    assert sorted(side["names"] for side in sides) == [["Cy", "Di"], [MARKUP, "Bo"]]
    assert sum(side["expected"] for side in sides) == pytest.approx(1)
    assert "Cy is not on the ladder" in result.stderr
    assert "Bo" not in result.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["undo", "3"], "no match 3"),
        (["redo", "1"], "not undone"),
        (["teams", "Bo"], "from 2 to 12"),
        (["teams", *"abcdefghijklm"], "not 13"),
        (["teams", "Bo", "bo"], "twice"),
    ],
)
def test_mistakes_are_explained(arguments, words):
    with pytest.raises(UserError, match=words):
        run(*arguments)
