"""The `check` command, run as a user runs it."""

import json
import subprocess
import sys

from game.store.folders import ASSETS
from tests.store.arenas.maps import box, layer, write


def check(*arguments):
    command = [sys.executable, ASSETS.parent / "main.py", "check", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_a_shipped_arena_is_ready():
    done = check("greenvale")
    assert (done.returncode, done.stderr) == (0, "")
    assert "ready for a match" in done.stdout


def test_an_unfinished_map_still_gives_its_obstacles(tmp_path):
    done = check(write(tmp_path / "a.json", layer(box(10, 20, 30, 40))), "--json")
    report = json.loads(done.stdout)
    assert report["obstacles"] == [[[10, 20], [40, 20], [40, 60], [10, 60]]]
    assert report["missing"] == ["road", "lair", "home", "gate", "start"]
    assert done.returncode == 2
    assert "There is no lair" in done.stderr


def test_a_rules_file_lists_its_changes_or_its_mistake(tmp_path):
    path = tmp_path / "rules.toml"
    path.write_text("match.days = 3")
    assert json.loads(check(path, "--json").stdout) == {"changes": {"match.days": 3}}
    path.write_text("match.dayz = 3")
    done = check(path)
    assert (done.returncode, done.stdout) == (2, "")
    assert "match.dayz" in done.stderr
