import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from game.cli.simulate import simulate
from game.core.sim.exhibits import EXHIBITS
from game.store.rules import load_rules, with_changes

MAIN = Path(__file__).parents[2] / "main.py"


def start(*words, stdout=subprocess.PIPE):
    """For what only a process of its own can show."""
    return subprocess.Popen(
        [sys.executable, MAIN, *words],
        env=os.environ | {"PYTHONUNBUFFERED": ""},
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
    )


def test_json_reports_a_match_cut_short_as_any_process_plays_it(shieldfall):
    Path("short.toml").write_text("match.day_seconds = 4")
    words = "simulate", "--seed=4", "--ticks=300", "--rules=short.toml"
    status, out, error = shieldfall(*words, "--json")
    report = json.loads(out)
    assert (status, error) == (0, "")
    assert (report["seed"], report["result"], report["ticks"]) == (4, None, 300)
    assert len(report["weather"]) == 2
    assert len(report["cards"]) == report["events"]["card"]
    assert {"block", "shield_broken", "retreat", "kill"} <= set(report["events"])
    assert report["agent_steps"] > 25 * 300
    assert report["step_seconds"] > 0
    assert report["state_hash"] in start(*words).communicate()[0]


def test_a_rated_match_moves_the_ladder(shieldfall, monkeypatch):
    frail = with_changes(load_rules(), {"kinds.captain.health": 1, "match.guards": 0})
    monkeypatch.setattr("game.store.rules._default_rules", lambda: frail)
    assert shieldfall("simulate", "--bot", "IDLE", "--rated", "--player", "Zoë")[0] == 0
    [row] = [row for row in json.loads(shieldfall("ladder", "--json")[1]) if row["name"] == "Zoë"]
    assert (row["games"], row["losses"]) == (1, 1)
    assert row["rating"] < 1000


def test_a_chosen_seed_is_not_rated(shieldfall, tmp_path):
    status, _, error = shieldfall("simulate", "--rated", "--seed", "1", "--ticks", "900")
    assert (status, error) == (0, "Not rated. The seed was chosen.\n")
    assert not (tmp_path / "home").exists()


def test_a_damaged_ladder_leaves_the_match_unrated(shieldfall, tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "ladder.sqlite3").write_text("not a ladder")
    status, out, error = shieldfall("simulate", "--rated", "--ticks", "5")
    assert (status, out[:6]) == (0, "Result")
    assert error.startswith("Not rated.")
    assert "damaged" in error


def test_letters_that_the_output_cannot_hold_are_spelt_out(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    process = start("ladder", "teams", "美咲", "Zoe")
    assert r"\u7f8e" in process.communicate()[0]
    assert process.returncode == 0


@pytest.mark.parametrize("name", EXHIBITS)
def test_every_exhibit_reports_its_findings(name, capsys):
    simulate(seed=1, exhibit=name, agents=100 if name == "siege" else None, ticks=30, as_json=True)
    report = json.loads(capsys.readouterr().out)
    assert len(report["findings"]) > 1
    assert report["saved"] == report["villagers"]


def test_the_shield_exhibit_plays_its_own_captain(capsys):
    simulate(seed=1, exhibit="shield", ticks=600)
    out = capsys.readouterr().out
    assert re.search(r"Round v \w+ +(\d+) +\1\b", out)
    assert "Villagers" not in out


@pytest.mark.parametrize(
    ("words", "option"),
    [
        (("ladder", "--json", "teams", "Ana", "Bo"), "--json"),
        (("check", "a.toml", "--rules", "b.toml"), "--rules"),
        (("screenshot", "a.png", "--exhibit", "paths", "--player", "Ana"), "--player"),
    ],
)
def test_an_option_that_cannot_apply_is_refused(shieldfall, words, option):
    status, out, error = shieldfall(*words)
    assert (status, out) == (2, "")
    assert f"leave out {option}" in error


@pytest.mark.parametrize(
    ("words", "mend"),
    [
        (("--bot", "novise"), "Did you mean novice?"),
        (("--warlord", "nobody"), "grub"),
        (("--agents", "100"), "--exhibit siege"),
        (("--exhibit", "siege", "--agents", "30001"), "30000"),
        (("--seed", "-1"), "--seed"),
        (("--rules", "missing.toml"), "missing.toml"),
        (("--rated", "--player", ""), "name"),
        (("--player", "Ana"), "--rated"),
        (("--arena", ""), "greenvale"),
        (("--exhibit", "shield", "--arena", "highpass"), "leave out --arena"),
    ],
)
def test_a_mistake_gets_one_plain_message(shieldfall, words, mend):
    status, out, error = shieldfall("simulate", *words)
    assert (status, out) == (2, "")
    assert mend in error
    assert "Traceback" not in error


def test_a_closed_pipe_ends_quietly():
    Path("a.toml").write_text("match.days = 3")
    process = start("check", "a.toml")
    process.stdout.close()
    assert process.stderr.read() == ""
    process.wait()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a device that is always full")
def test_output_to_a_full_disk_gets_one_message():
    Path("a.toml").write_text("match.days = 3")
    with Path("/dev/full").open("w") as full:
        process = start("check", "a.toml", stdout=full)
    assert process.communicate()[1] == "Stopped: No space left on device.\n"
    assert process.returncode == 2


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT to send")
def test_ctrl_c_ends_quietly():
    process = start("simulate", "--exhibit=patrol", "--ticks=1000000", "--record=begun")
    while process.poll() is None and not Path("begun").exists():
        time.sleep(0.02)
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=30) == ("", "")
    assert process.returncode == 130


def test_listing_the_commands_loads_no_heavy_library():
    code = "import sys, game.cli.commands; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=MAIN.parent, text=True)
    assert not {"numpy", "scipy", "shapely", "pygame", "matplotlib", "dask"} & set(loaded.split())
