"""Bot files in the commands that play one match, and the page that teaches them."""

import dataclasses
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from game.cli import window
from game.cli.commands import app
from game.core.sim import view
from game.core.sim.commands import Command, DropShield, Spawn
from game.core.sim.edits import apply
from game.core.sim.match import new_match
from game.lab.runner import run
from game.store.arenas import load_arena
from game.store.bots import BotError, load_bot, pilot
from game.store.rules import load_rules, with_changes
from tests.lab.short import bot_that

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "bots.md").read_text("utf-8")


@pytest.fixture(autouse=True)
def no_devices(monkeypatch):
    for name in ("SDL_VIDEODRIVER", "SDL_AUDIODRIVER"):
        monkeypatch.setenv(name, "dummy")


def invoke(line):
    return CliRunner().invoke(app, line, catch_exceptions=False)


def test_what_a_bot_prints_stays_out_of_the_json():
    Path("a.py").write_text(bot_that("print(view); os.write(1, b'raw')").source)
    command = sys.executable, ROOT / "main.py", "simulate", "--bot=a.py", "--ticks=1", "--json"
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)["ticks"] == 1
    assert re.fullmatch(r"<View of day 1, .{30,120}>\nraw", done.stderr)


def test_a_rated_bot_enters_under_its_name():
    Path("my bot.py").write_text(bot_that("return Command(give_up=True)").source)
    assert "for my bot." in invoke("simulate --rated --bot 'my bot.py'").stderr


@pytest.mark.parametrize("command", ["simulate", "screenshot a.png", "sandbox", "sweep"])
def test_a_file_that_cannot_load_stops_the_command(command):
    Path("a.py").write_text("\nclass Bot\n")
    with pytest.raises(BotError, match=r"a\.py, line 2: SyntaxError"):
        invoke(f"{command} --bot a.py")


@pytest.mark.parametrize("bot", ["", "--bot a.py"])
def test_the_sandbox_and_a_screenshot_show_the_same_match(bot, monkeypatch):
    Path("a.py").write_text(bot_that("return Command(move=self.rng.normal() + 1j)").source)
    scenes, photograph = [], window.photograph

    def noting(make):
        return lambda app: scenes.append(make(app)) or scenes[-1]

    monkeypatch.setattr(window, "photograph", lambda make, *rest: photograph(noting(make), *rest))
    monkeypatch.setattr(
        window, "run", lambda make: photograph(noting(make), 0, (320, 180), Path("b.png"))
    )
    invoke(f"screenshot a.png --size 320x180 --seed 5 --ticks 200 {bot}")
    invoke(f"sandbox --seed 5 --ticks 200 {bot}")
    shot, live = (scene.stage.world for scene in scenes)
    assert shot.tick == live.tick == 200
    assert shot.agents.position.tolist() == live.agents.position.tolist()


@pytest.mark.parametrize("name", ["first_bot", "wary_bot", "chief_hunter"])
def test_the_pages_bots_are_the_example_files_and_they_fight(name):
    bot = load_bot(ROOT / "docs" / "examples" / f"{name}.py")
    assert f"```python\n{bot.source.replace('\r', '')}```" in PAGE
    world = new_match(load_rules(), load_arena(), 1)
    captain, struck = pilot(bot, 1), []
    while not any(struck) and world.day == 1:
        run(world, lambda w: struck.append((c := captain(w)).strike) or c, world.tick + 60)
    assert any(struck)


def test_the_pages_wary_bot_uses_all_its_skills_in_a_match():
    short = {"match.days": 2, "match.day_seconds": 12, "match.last_day_seconds": 12}
    rules = with_changes(load_rules(), short)
    world = new_match(rules, load_arena(), 1)
    world.captain.gear = None
    captain = world.agents.position[world.captain.row]
    apply(world, DropShield("round", captain + 50))
    apply(world, Spawn("ogre", captain + 150))
    report = run(world, pilot(load_bot(ROOT / "docs" / "examples" / "wary_bot.py"), 1))
    assert report.result == "win"
    assert all(report.events[what] for what in ("take", "parry", "dash", "kill", "card"))


@pytest.mark.parametrize(
    ("heading", "kind"),
    [
        ("Field", Command),
        ("`view.`", view.View),
        ("An agent's", view.Agent),
        ("A shield's", view.Shield),
    ],
)
def test_the_page_lists_every_public_name_and_no_other(heading, kind):
    rows = PAGE.partition(f"\n| {heading} |")[2].partition("\n\n")[0].splitlines()[2:]
    listed = {name for row in rows for name in re.findall(r"`(\w+)", row.split("|")[1])}
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    names = {*vars(kind), *(field.name for field in fields)}
    assert listed == {name for name in names if not name.startswith("_")}
