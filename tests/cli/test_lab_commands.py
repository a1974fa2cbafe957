"""The `sweep` and `league` commands, on real short matches."""

import csv
import json
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean

import pytest
from matplotlib.image import imread
from msgspec.structs import replace
from typer.testing import CliRunner

from game.cli.commands import app
from game.lab.runner import play
from game.store.errors import UserError
from game.store.rules import load_rules, save_changes, with_changes
from tests.lab.short import bot_that, short_fixtures, write_open_map


@pytest.fixture
def in_process(monkeypatch):
    """Starting workers takes longer than these matches do."""
    monkeypatch.setattr("game.lab.workers.ProcessPoolExecutor", lambda *_: ThreadPoolExecutor(1))


@pytest.fixture
def run(tmp_path):
    save_changes(short_fixtures(1)[0].rules, "short.toml")
    write_open_map(tmp_path)

    def run(line):
        result = CliRunner().invoke(
            app, f"{line} --rules short.toml --arena open.tmj", catch_exceptions=False
        )
        assert result.exit_code == 0, result.output
        return result

    return run


def test_a_sweep_gives_a_table_a_csv_and_a_plot_and_resumes(run, in_process, tmp_path):
    rows = json.loads(run("sweep match.villagers=6,18 --seeds 2 --json").stdout)
    assert [(row["match.villagers"], row["matches"]) for row in rows] == [(6, 2), (18, 2)]
    assert rows[1]["saved"] == fmean(play(fixture).saved for fixture in short_fixtures(2))
    assert rows[0]["saved"] <= 6
    assert [rows[1][key] for key in ("score", "score_high", "score_change_low")] == [1, 1, 0]

    again = run("sweep match.villagers=6,18 --seeds 2 --csv out/a.csv --plot out/a.png")
    assert "4 of 4 matches were already played" in again.stderr
    assert "100% (34% to 100%)" in again.stdout
    with (tmp_path / "out/a.csv").open(encoding="utf-8") as file:
        assert [{k: float(v) for k, v in row.items()} for row in csv.DictReader(file)] == rows
    assert imread(tmp_path / "out/a.png").std() > 0.05


def test_a_league_saves_the_ratings_and_offsets_that_it_fits(run, in_process, tmp_path):
    (tmp_path / "open.tmj").copy(tmp_path / "greenvale.tmj")
    (tmp_path / "open.tmj").copy(tmp_path / "a.b.tmj")
    for arenas, words in (("open.tmj", "two are called open"), ("greenvale.tmj a.b.tmj", "dot")):
        with pytest.raises(UserError, match=words):
            run("league" + "".join(f" --arena {arena}" for arena in arenas.split()))
    line = "league --bots novice --seeds 2 --check 1 --arena greenvale.tmj"
    table = json.loads(run(f"{line} --json --save fitted.toml").stdout)
    assert table["warlords"]["grub"]["value"] == 1000
    fitted = {key: warlord.rating for key, warlord in load_rules("fitted.toml").warlords.items()}
    assert fitted == {key: round(rating["value"]) for key, rating in table["warlords"].items()}
    assert table["bots"]["novice"]["value"] > max(fitted.values()), "nobody loses in two seconds"
    offsets = load_rules("fitted.toml").arena_offsets
    assert (offsets["greenvale"], offsets["open"]) == (0, round(table["arenas"]["open"]["value"]))
    assert offsets["open"] < 0
    assert len({(row["warlord"], row["arena"], row["score"]) for row in table["pairings"]}) == 14
    assert "Of 7 pairings in open, the fitted odds agree in 7" in run(line).stdout


def test_a_league_changes_only_the_ratings_in_its_own_rules_file(run, in_process, tmp_path):
    path = tmp_path / "short.toml"
    path.write_text(text := f"# Mine\n{path.read_text()}")
    run("league --bots novice --seeds 2 --check 0 --save short.toml")
    assert path.read_text().startswith(text)
    assert load_rules(path).warlords["snag"].rating != load_rules().warlords["snag"].rating


def save_bot(path, does):
    path.parent.mkdir(exist_ok=True)
    path.write_text(bot_that(does).source)


def test_a_sweep_compares_bots_and_rules_files(run, in_process, tmp_path):
    save_bot(tmp_path / "quits.py", "print('bye'); return Command(give_up=True)")
    save_changes(with_changes(load_rules("short.toml"), {"match.villagers": 6}), "few.toml")
    line = "sweep --bot idle --bot quits.py --rules few.toml --seeds 6 --workers 1"
    rows = json.loads(run(f"{line} --json --per-seed seeds.csv --plot a.png").stdout)
    assert [(r["bot"], r["rules"], r["saved"], r["score_change"], r["real"]) for r in rows] == [
        ("idle", "few.toml", 6, 0, 0),
        ("idle", "short.toml", 18, 0, 0),
        ("quits", "few.toml", 0, -1, 1),
        ("quits", "short.toml", 0, -1, 1),
    ]
    lines = (tmp_path / "seeds.csv").read_text().splitlines()
    assert lines[0] == "bot,rules,seed,result,score,score_change,saved,routs,ticks"
    assert (len(lines), lines[-1]) == (25, "quits,short.toml,5,loss,0.0,-1.0,0,0,1")
    words = run(line).stdout
    assert "idle, short.toml: it could be chance. About 120 seeds" in words
    assert "quits, few.toml: the score is really worse" in words
    with pytest.raises(UserError, match="also an input"):
        run(f"{line} --per-seed quits.py")


def test_a_league_takes_a_folder_and_names_those_who_forfeit(run, tmp_path, capfd, monkeypatch):
    two = replace(load_rules(), warlords=frozendict([*load_rules().warlords.items()][:2]))
    monkeypatch.setattr("game.store.rules._default_rules", lambda: two)
    save_bot(tmp_path / "ana" / "bot.py", "print('{'); os.write(1, b'{')")
    save_bot(tmp_path / "ben" / "bot.py", "1 / 0")
    save_bot(tmp_path / "ben" / "idle.py", "def")
    line = "league --bots ana/bot.py,ben --seeds 2 --check 0 --workers 1"
    rows = json.loads(run(f"{line} --json").stdout)["standings"]
    assert capfd.readouterr() == ("", "")
    assert [(row["rank"], row["bot"].replace("\\", "/"), row["forfeits"]) for row in rows] == [
        (1, "ana/bot.py", 0),
        (2, "ben/bot.py", 4),
        (2, "idle.py", 4),
    ]
    table = run(line).stdout
    assert "4 of 4" in table and "idle.py, line 6: SyntaxError" in table
