import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

MAIN = Path(__file__).parents[2] / "main.py"


@pytest.fixture
def start(tmp_path):
    def start(*words):
        return subprocess.Popen(
            [sys.executable, MAIN, *words],
            cwd=tmp_path,
            env=os.environ | {"SHIELDFALL_HOME": str(tmp_path / "home")},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    return start


@pytest.fixture
def run(start):
    def run(*words):
        process = start(*words)
        out, error = process.communicate()
        return process.returncode, out, error

    return run


def test_json_reports_a_match_cut_short(run):
    status, out, error = run("simulate", "--seed", "4", "--ticks", "1300", "--json")
    report = json.loads(out)
    assert (status, error) == (0, "")
    assert (report["seed"], report["result"], report["ticks"]) == (4, None, 1300)
    assert len(report["weather"]) == 2
    assert {"block", "shield_broken", "retreat", "kill"} <= set(report["events"])
    assert report["agent_steps"] > 25 * 1300
    assert report["step_seconds"] > 0
    assert report["state_hash"] in run("simulate", "--seed", "4", "--ticks", "1300")[1]


def test_a_rated_match_moves_the_ladder_across_runs(run):
    assert run("simulate", "--bot", "IDLE", "--rated", "--player", "Zoë")[0] == 0
    [row] = [row for row in json.loads(run("ladder", "--json")[1]) if row["name"] == "Zoë"]
    assert (row["games"], row["losses"]) == (1, 1)
    assert row["rating"] < 1000


def test_a_chosen_seed_is_not_rated(run, tmp_path):
    status, _, error = run("simulate", "--rated", "--seed", "1", "--ticks", "900")
    assert (status, error) == (0, "Not rated. The seed was chosen.\n")
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize(
    ("words", "mend"),
    [
        (("--bot", "novise"), "Did you mean novice?"),
        (("--warlord", "nobody"), "grub"),
        (("--agents", "100"), "--exhibit siege"),
        (("--exhibit", "siege", "--agents", "30001"), "30000"),
        (("--seed", "-1"), "--seed"),
        (("--rules", "missing.toml"), "missing.toml"),
        (("--rated", "--player", " "), "name"),
    ],
)
def test_a_mistake_gets_one_plain_message(run, words, mend):
    status, out, error = run("simulate", *words)
    assert (status, out) == (2, "")
    assert mend in error
    assert "Traceback" not in error


def test_a_closed_pipe_ends_quietly(start):
    process = start("simulate", "--ticks", "1")
    process.stdout.close()
    assert process.stderr.read() == ""
    process.wait()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGINT to send")
def test_ctrl_c_ends_quietly(start):
    process = start("simulate", "--exhibit", "siege", "--ticks", "1000000")
    time.sleep(3)
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=30) == ("", "")
    assert process.returncode == 130
