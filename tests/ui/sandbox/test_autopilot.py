"""A bot file in the sandbox: saved, broken and mended while it plays."""

import pytest

from game.store.bots import load_bot
from game.ui.sandbox import SandboxScene
from tests.lab.short import bot_that


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "mine.py").write_text(bot_that("return Command(move=1)").source)
    return path


@pytest.fixture
def session(driver, path):
    return driver.open(SandboxScene, seed=1, bot=load_bot(path)).session


def last_move(driver, session):
    driver.frames(30)
    return session.timeline.commands[session.world.tick - 1].move


def test_a_saved_bot_takes_over_even_from_what_the_old_one_recorded(driver, session, path):
    session.fast_forward(120)
    assert last_move(driver, session) == 1
    session.seek(6)
    path.write_text(bot_that("return Command(move=-1)").source)
    assert last_move(driver, session) == -1
    assert session.world.tick < 120 and "Reloaded mine" in session.news


@pytest.mark.parametrize("mistake", ["1 / 0", "def", "os._exit(1)"])
def test_a_fault_pauses_with_its_message_until_it_is_mended(driver, session, path, mistake):
    path.write_text(bot_that(mistake).source)
    driver.frames(30)
    assert session.stage.clock.paused
    assert any("Mend the file" in line for line in driver.read())
    assert "mine.py" in session.bot.trouble
    path.write_text(bot_that("return Command(move=1j)").source)
    assert last_move(driver, session) == 1j
    assert not session.bot.trouble


def test_the_last_good_bot_plays_on_while_its_file_is_gone(driver, session, path):
    path.unlink()
    assert last_move(driver, session) == 1
    assert "cannot be read" in session.bot.trouble
