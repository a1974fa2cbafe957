"""Matches are recorded, suspended, resumed and watched."""

import shutil

import pygame
import pytest

from game.core.sim.commands import Command
from game.store.recordings import Recording, RecordingError, header, shelf
from game.ui.scenes.match import MatchScene
from game.ui.scenes.resume import offer_or_play
from game.ui.scenes.session import Setup
from game.ui.scenes.title import TitleScene
from tests.store.recordings.test_format import fill_disk
from tests.ui.driver import start_fight

pytestmark = pytest.mark.usefixtures("small")


@pytest.fixture
def fought(driver):
    """A rated match, some ticks past a snapshot, in which blows have been struck."""
    driver.open(TitleScene)
    match = driver.open(MatchScene, Setup())
    start_fight(match)
    driver.play_until(lambda match: match.world.blows_struck and match.world.tick > 80)
    return match


def log(driver):
    return [(session.result, session.finished) for session in driver.app.ladder.sessions()]


def kill(driver, match):
    """As the system would: the lock goes, and nothing more is written."""
    match.session.file._recorder._stop()
    match.session.file._claim.release()
    driver.app.scenes.clear()


def restart(driver):
    driver.open(TitleScene)
    return driver.showing


@pytest.mark.parametrize("how", ["killed", "closed"])
def test_a_match_cut_short_goes_on_from_its_last_moment_and_is_settled_once(driver, fought, how):
    kill(driver, fought) if how == "killed" else driver.send(pygame.QUIT)
    assert (driver.showing, log(driver)) == (None, [("loss", False)])
    assert restart(driver) == "ResumeScene"
    resumed = driver.scene.match
    assert resumed.world.state_hash() == fought.world.state_hash()
    assert resumed.entry.stakes == fought.session.entry.stakes
    driver.click("Resume")
    resumed.world.finish("win")
    resumed.file.add(Command(), [])
    resumed._keep_up()
    assert log(driver) == [("win", True)]
    assert restart(driver) == "TitleScene"


def test_the_recording_of_a_resumed_match_is_whole(driver, fought):
    cut = fought.world.tick
    kill(driver, fought)
    restart(driver)
    driver.click("Concede")
    driver.click("Take the loss")
    assert (driver.showing, log(driver)) == ("ResultScene", [("loss", True)])
    recording = Recording(driver.scene.match.file.path)
    assert (recording.start, recording.end) == (0, cut + 1)
    assert recording.at(cut).state_hash() == fought.world.state_hash()
    assert recording.at(cut + 1).cause == "gave up"


def test_a_match_killed_as_it_ended_gets_its_result(driver, fought):
    fought.world.finish("draw")
    fought.session.file.add(Command(), fought.stage.tick(Command()))
    kill(driver, fought)
    restart(driver)
    assert (log(driver), shelf.suspended()) == ([("draw", True)], [])


def test_a_suspended_match_is_not_watched_even_as_a_copy(driver, fought, tmp_path):
    copy = shutil.copy(fought.session.file.path, tmp_path / "copy.shieldfall")
    assert shelf.suspended() == [], "its own window has it"
    kill(driver, fought)
    with pytest.raises(RecordingError, match="not over"):
        shelf.open_recording(copy)
    assert shelf.listing() == []
    restart(driver)
    driver.click("Later")
    driver.click("Resume")
    driver.click("Concede")
    driver.click("Take the loss")
    assert shelf.open_recording(copy).end == fought.world.tick


def test_a_settled_match_is_not_offered_again_from_a_backup(driver, fought):
    path = fought.session.file.path
    backup = path.read_bytes()
    fought.session.give_up()
    path.write_bytes(backup)
    assert restart(driver) == "TitleScene"
    assert Recording(fought.session.file.path).end == fought.world.tick
    assert len(shelf.listing()) == 2


def test_under_another_release_it_stays_a_loss_and_can_be_watched(driver, fought, monkeypatch):
    kill(driver, fought)
    monkeypatch.setattr(header, "simulation_digest", lambda: "another")
    assert (restart(driver), log(driver)) == ("TitleScene", [("loss", False)])
    assert shelf.open_recording(shelf.listing()[0].path).end == fought.world.tick


def test_a_damaged_one_stays_a_loss_and_says_why(driver, fought):
    kill(driver, fought)
    data = bytearray(fought.session.file.path.read_bytes())
    data[-200] ^= 1
    fought.session.file.path.write_bytes(data)
    assert (restart(driver), log(driver)) == ("TitleScene", [("loss", False)])
    assert "damaged" in " ".join(driver.app.notices)
    assert (shelf.suspended(), len(shelf.listing())) == ([], 1)


def test_it_stays_suspended_while_the_ladder_cannot_settle_it(driver, fought, home):
    kill(driver, fought)
    (home / "ladder.sqlite3").chmod(0o444)
    assert restart(driver) == "TitleScene"
    (home / "ladder.sqlite3").chmod(0o644)
    assert restart(driver) == "ResumeScene"


def test_before_any_blow_it_is_offered_by_play_too_and_is_free_to_leave(driver):
    kill(driver, driver.open(MatchScene, Setup()))
    driver.open(offer_or_play, Setup(seed=7))
    driver.click("Concede")
    assert (driver.scene.world.seed, log(driver), shelf.suspended()) == (7, [], [])


def test_a_full_disk_stops_the_recording_and_not_the_match(driver, fought):
    tick = fought.world.tick
    fill_disk(fought.session.file._recorder)
    driver.frames(2, 0.1)
    assert "No space left on device" in " ".join(driver.app.notices)
    assert fought.world.tick > tick + 1
    assert Recording(shelf.listing()[0].path).end == tick
    driver.send(pygame.QUIT)
    assert driver.showing == "GiveUpScene", "resuming would undo what was not recorded"


def test_with_no_folder_to_record_in_the_match_is_still_rated(driver, home):
    home.mkdir()
    (home / "recordings").touch()
    match = driver.open(MatchScene, Setup())
    assert "not being recorded" in " ".join(driver.app.notices)
    match.session.give_up()
    assert log(driver) == [("loss", True)]


def test_it_is_watched_from_the_result_the_ladder_and_the_list_and_deleted(driver, fought):
    fought.session.give_up()
    driver.frames(2, 1)

    def watch(button):
        driver.click(button)
        assert driver.scene.session.timeline.end == fought.world.tick
        driver.press("escape")

    watch("Watch")
    driver.click("Ladder")
    driver.click("tabs", 0.75)
    watch("watch")
    driver.press("escape", "escape")
    driver.click("Recordings")
    assert any(line.startswith("1 recording, using") for line in driver.read())
    watch("watch")
    driver.click("delete")
    driver.click("delete")
    assert len(shelf.listing()) == 1
    driver.click("delete")
    driver.click("watch")
    assert (shelf.listing(), shelf.space_used(), log(driver)) == ([], 0, [("loss", True)])
