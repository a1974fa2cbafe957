import pytest

from game.store.recordings.match_file import MatchFile
from game.store.rules import load_rules, with_changes
from game.ui.scenes.match import MatchScene
from game.ui.scenes.session import Setup
from game.ui.scenes.title import TitleScene
from tests.ui.driver import start_fight


@pytest.fixture(autouse=True)
def uneven_arenas(monkeypatch):
    offsets = {"highpass": -1500, "thornwood": 400}
    rules = with_changes(load_rules(), {"arena_offsets": offsets, "warlords.grub.rating": 1000})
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


@pytest.mark.parametrize("seed", [None, 1], ids=["rated", "unrated"])
def test_the_overlay_gives_the_arenas_odds(driver, seed):
    driver.app.push(MatchScene(driver.app, Setup("grub", "thornwood", seed, overlays=("rating",))))
    assert "E 0.09 at −400" in driver.read()


def test_the_result_gives_the_arenas_odds(driver):
    match = driver.open(MatchScene, Setup("grub", "thornwood"))
    start_fight(match)
    driver.play_until(lambda match: match.world.blows_struck)
    match.session.give_up()
    driver.frames(2, 1)
    assert {"Expected score", "0.09", "−5.5"} <= driver.read().keys()
