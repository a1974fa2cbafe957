import csv
import json

import pygame
import pytest

from game.core.sim.commands import Spawn
from game.core.sim.edits import apply
from game.core.sim.match import Sandbox, new_match
from game.store.arenas import load_arena
from game.store.recordings import Header, Recording
from game.store.recordings.recorder import save_scene
from game.store.rules import load_rules, with_changes
from tests.store.recordings.sample import short_match


@pytest.fixture
def command(shieldfall):
    def run(line, status=0):
        code, out, err = shieldfall(*line.split())
        assert code == status, err
        return err if status else json.loads(out) if "--json" in line else out

    return run


@pytest.fixture
def match():
    return short_match()[0]


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("what", ["--bot expert", "--exhibit retreat"])
def test_simulate_reports_any_moment_of_what_it_recorded(command, what):
    def report(line):
        return command(f"simulate --json {line}") | {"agent_steps": 0, "step_seconds": 0}

    whole = report(f"{what} --seed 3 --ticks 150 --record a.rec")
    part = report(f"{what} --seed 3 --ticks 100")
    assert report("--open a.rec") == whole
    assert report("--open a.rec --at 100") == part
    assert report("--open a.rec --at 40 --ticks 60") == part
    assert report("--open a.rec --at 40 --ticks 60 --record b.rec") == part
    assert report("--open b.rec") == part
    assert report("--open a.rec --ticks 10")["ticks"] == 160


def test_a_named_bot_takes_over(command, match):
    line = f"simulate --json --open {match} --at 10 --ticks 60"
    assert command(f"{line} --bot idle")["state_hash"] != command(line)["state_hash"]


def test_screenshot_draws_the_moment_and_records_nothing(command, match, tmp_path):
    for at in (0, 200):
        command(f"screenshot {at}.png --open {match} --at {at} --size 320x180")
    first, second = (pygame.image.load(tmp_path / f"{at}.png") for at in (0, 200))
    assert pygame.image.tobytes(first, "RGB") != pygame.image.tobytes(second, "RGB")
    command("screenshot match.png --ticks 2 --size 320x180")
    assert not (tmp_path / "home" / "recordings").exists()


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("simulate --at 3", "leave out --at"),
        ("simulate --open {} --at 9999", "runs from tick 0 to"),
        ("simulate --open {} --seed 1 --rated", "leave out --seed and --rated"),
        ("simulate --open {0} --record {0}", "is also an input"),
        ("sandbox retreat --open {}", "its own arena"),
        ("sandbox --open nothing", "No such file"),
        ("export {} agent out.csv", "Did you mean agents?"),
        ("export {0} agents {0}", "is also an input"),
        ("export {} events out.csv --every 2", "leave out --every"),
    ],
)
def test_a_mistake_gets_one_message(command, match, line, said):
    before = match.read_bytes()
    message = command(line.format(match), status=2)
    assert said in message
    assert message.count("\n") == 1
    assert match.read_bytes() == before


def test_the_tables_agree_with_the_match(command, match, tmp_path):
    for name in ("agents", "events", "utility", "morale"):
        command(f"export {match} {name} {name}.csv")
    recording = Recording(match)
    end = recording.at(recording.end)

    last = [row for row in table(tmp_path / "agents.csv") if int(row["tick"]) == end.tick]
    assert sum(row["side"] == "villager" for row in last) == end.villagers
    captain = next(row for row in last if row["kind"] == "captain")
    assert float(captain["x"]) == pytest.approx(end.agents.position[end.captain.row].real)

    events = [row["event"] for row in table(tmp_path / "events.csv")]
    assert {what: n + events.count(what) for what, n in recording.at(0).tally.items()} == end.tally

    utility = table(tmp_path / "utility.csv")
    tick = int(utility[len(utility) // 2]["tick"])
    then = recording.at(tick)
    chosen = [row for row in utility if int(row["tick"]) == tick and row["chosen"] == "1"]
    assert chosen
    for row in chosen:
        agent = then.agents.row_of(int(row["id"]))
        role = then.tables.kinds.role[then.agents.kind[agent]]
        assert row["action"] == then.tables.actions.names[role][then.agents.action[agent]]
    assert all((row["score"] == "") == (row["vetoed"] == "1") for row in utility)

    morale = table(tmp_path / "morale.csv")
    tick = int(morale[-1]["tick"])
    chances = [float(row["chance"]) for row in morale if int(row["tick"]) == tick]
    assert chances == pytest.approx(recording.at(tick).trace.morale.chance)


def test_a_scene_exports_and_its_authors_text_stays_text(command, tmp_path):
    rules = with_changes(load_rules(), {"guards.names": ["=1+1", '@Zoë, "Z"']})
    world = new_match(rules, load_arena(), 1, mode=Sandbox)
    save_scene(tmp_path / "calm", world, Header())
    apply(world, Spawn("goblin", 500 + 300j, 2))
    save_scene(tmp_path / "raid", world, Header())
    for name in ("agents", "utility"):
        command(f"export raid {name} out.csv")
        names = {row["name"] for row in table(tmp_path / "out.csv")}
        assert names == {"", "'=1+1", '\'@Zoë, "Z"'}
    command("export raid morale out.csv")
    assert len(table(tmp_path / "out.csv")) == 2
    command("export calm morale out.csv")
    assert (tmp_path / "out.csv").read_text().startswith("tick,")
