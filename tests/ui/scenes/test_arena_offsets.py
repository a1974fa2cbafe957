import pytest

from game.store.recordings.match_file import MatchFile
from game.store.rules import load_rules, with_changes
from game.ui.scenes.title import TitleScene


@pytest.fixture(autouse=True)
def easy_highpass(monkeypatch):
    rules = with_changes(load_rules(), {"arena_offsets.highpass": -1500})
    monkeypatch.setattr("game.store.rules._default_rules", lambda: rules)


def test_the_chosen_arena_sets_the_odds_of_the_match_and_of_its_resumption(small, driver):
    driver.open(TitleScene)
    driver.pad("a")
    driver.app.ui.focus = "arena"
    driver.pad("dpad_right")
    shown = driver.scene.stakes["grub"]
    assert shown.opponent == load_rules().warlords["grub"].rating - 1500
    assert driver.scene.offers[:2] == ["grub", "morrow"]
    driver.click("To battle")
    session = driver.scene.session
    assert session.entry.stakes == shown
    session.file.suspend()
    file, _, resumed = MatchFile.resume(session.file.path)
    file.end()
    assert resumed.stakes == shown
