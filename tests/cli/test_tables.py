import sys

import pytest

from game.cli.tables import print_table


@pytest.mark.parametrize("columns", ["40", "80"])
def test_a_narrow_terminal_folds_names_and_keeps_numbers_whole(columns, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", columns)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    whole = ["greenvale", "788163945", "2027-01-04"]
    print_table([*"ABCDEFGH"], [["Korg Gatebreaker"] * 5 + whole])
    _, _, first, *folded = capsys.readouterr().out.splitlines()
    assert folded
    assert all(cell in first for cell in whole)


def test_wide_letters_keep_the_columns_in_line(capsys):
    print_table(["Name", ">Won"], [["美咲", 3], ["[b]Zoë", 12], ["two\nlines", 1]])
    assert capsys.readouterr().out.splitlines() == [
        "Name    Won",
        "───────────",
        "美咲      3",
        "[b]Zoë   12",
        "two       1",
        "lines      ",
    ]
