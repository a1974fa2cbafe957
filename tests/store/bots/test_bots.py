"""Bot files as people write and save them, and every way in which one can go wrong."""

import multiprocessing
from dataclasses import replace

import pytest

from game.core.sim.commands import Command, SetRules
from game.core.sim.edits import apply
from game.core.sim.match import new_match
from game.lab.runner import play, run
from game.store.bots import BotError, BotFile, Overtime, load_bot, pilot, process
from game.store.errors import UserError
from game.store.rules import with_changes
from tests.lab.short import bot_that, short_fixtures

VETERAN = "from game.core.sim.bots import Veteran\nclass Bot(Veteran): pass\n"


@pytest.fixture(autouse=True)
def no_process_is_left():
    before = set(multiprocessing.active_children())
    yield
    assert set(multiprocessing.active_children()) <= before


@pytest.fixture(scope="module")
def fixture():
    return short_fixtures(1)[0]


@pytest.fixture
def world(fixture):
    return new_match(fixture.rules, fixture.arena, 1)


def test_a_file_plays_exactly_as_the_shipped_bot_that_it_copies(fixture):
    def played(bot):
        world = new_match(rules, fixture.arena, 3)
        return run(world, pilot(bot, 3), 500)

    rules = with_changes(fixture.rules, {"match.last_day_seconds": 20})
    report = played(BotFile("a", "a.py", VETERAN))
    assert report.state_hash == played("veteran").state_hash != played("novice").state_hash


@pytest.mark.parametrize("name", ["my bot (2).py", "Zoë.PY", "random.py"])
def test_a_file_as_people_save_it_works(name, tmp_path, world):
    source = """\
from __future__ import annotations
import random
from dataclasses import dataclass
from game.core.sim.commands import Command

class Order(Command): pass

@dataclass
class Bot:  # café
    rng: object
    def __call__(self, view):
        return Order(move=random.choice([1j]))

if __name__ == "__main__":
    exit()
"""
    (tmp_path / name).write_text(source, "utf-8-sig", newline="\r\n")
    bot = load_bot(tmp_path / name)
    assert (bot.name, pilot(bot, 1)(world)) == (name[:-3], Command(move=1j))


def test_a_file_never_takes_a_shipped_bots_name(tmp_path):
    (tmp_path / "Veteran.py").write_text(VETERAN)
    assert load_bot(tmp_path / "Veteran.py").name == "Veteran.py"


def test_a_file_that_is_not_utf_8_is_refused(tmp_path):
    (tmp_path / "a.py").write_text(VETERAN, "utf-16")
    with pytest.raises(UserError, match=r"a\.py: .*Save it as UTF-8"):
        load_bot(tmp_path / "a.py")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", r": it defines no Bot"),
        ("x = 1\nclass Bot\n", r", line 2: SyntaxError: expected ':'"),
        ("\nimport helper", r", line 2: ModuleNotFoundError: No module named 'helper'"),
        ("\nclass Bot: pass", r", line 2: Bot\(rng\) failed.*__init__\(self, rng\)"),
        ("class Bot:\n def __init__(self, rng): pass", r", line 1: .*__call__\(self, view\)"),
        ("class Bot:\n def __init__(self, rng): len(1)", r", line 2: TypeError"),
        ("\nBot = lambda rng: lambda: 1", r", line 2: TypeError: .*0 positional"),
        (bot_that("view.monster").source, r", line 6: AttributeError.*Did you mean.*monsters"),
        (bot_that("view.towards('gate')").source, r", line 6: ValueError"),
        (bot_that("Command(move=(1, 0))").source, r", line 6: ValueError: move must be"),
        (bot_that("Command(aim=1.7e308 + 1.7e308j)").source, r", line 6: ValueError: aim must"),
        (bot_that("return None").source, r", line 5: it returned None\. Return a Command"),
        (bot_that("self(view)").source, r", line 6: RecursionError"),
        (bot_that("input()").source, r", line 6: EOFError"),
        (bot_that("raise KeyboardInterrupt").source, r", line 6: KeyboardInterrupt"),
        (bot_that(r"raise OSError('a\n\x1b[2J' * 999)").source, r", line 6: OSError: a \\x1b"),
        (bot_that("sys.exit(0)").source, r", line 6: it called exit"),
        (bot_that("os._exit(0)").source, r": it ended its own process"),
        (bot_that("os.abort()").source, r", line 6: it crashed"),
    ],
    ids=lambda text: text[-24:],
)
def test_a_fault_gets_one_line_that_says_where(source, message, world, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # for any core dump
    with pytest.raises(BotError, match=f"^Zoë's bot.py{message}") as caught:
        pilot(BotFile("a", "Zoë's bot.py", source), 1, quiet=True)(world)
    assert str(caught.value).isprintable() and len(str(caught.value)) < 500


@pytest.mark.parametrize(
    "hang",
    [
        "while True: pass",
        "time.sleep(999)",
        "sum(range(10**15))",  # never lets another thread run
        "while True:\n            try: time.sleep(9)\n            except BaseException: pass",
    ],
)
def test_any_hang_is_stopped(hang, world, monkeypatch):
    captain = pilot(bot_that(hang), 1)
    monkeypatch.setattr(process, "CALL_SECONDS", 0.25)
    with pytest.raises(Overtime, match=r"bot\.py, line [67]: it took over 0\.25 seconds"):
        captain(world)


def test_a_bot_that_is_slow_on_every_call_is_stopped(fixture, monkeypatch):
    monkeypatch.setattr(process, "LAG_SECONDS", 0.25)
    with pytest.raises(Overtime, match="behind"):
        play(replace(fixture, bot=bot_that("time.sleep(0.2)")))


def test_nothing_that_a_bot_does_to_python_outlasts_its_match(fixture):
    meddler = bot_that(
        "Command.calls = getattr(Command, 'calls', 0) + 1; assert Command.calls <= 20; "
        "object.__setattr__(view.arena, 'width', 1); "
        "return Command(move=random.random() + 1j * np.random.rand())"
    )
    before = play(fixture).state_hash
    first, again, other = (play(replace(fixture, bot=meddler, seed=seed)) for seed in (0, 0, 1))
    assert first.state_hash == again.state_hash != other.state_hash
    assert play(fixture).state_hash == before and fixture.arena.width > 1


def test_a_bot_sees_the_rules_change(world):
    captain = pilot(bot_that("return Command(aim=view.rules.match.days)"), 1)
    assert [captain(world).aim, captain(world).aim] == [1, 1]
    apply(world, SetRules(with_changes(world.rules, {"match.days": 5})))
    assert [captain(world).aim, captain(world).aim] == [5, 5]


def test_a_bot_leaves_no_file_behind(world, tmp_path, monkeypatch):
    pilot(bot_that("pass"), 1)  # so that the process that starts them has its own folder already
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    captain = pilot(bot_that("pass"), 1)
    assert list(tmp_path.iterdir())
    del captain
    assert not list(tmp_path.iterdir())
