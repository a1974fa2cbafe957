"""The ladder's and the profiles' screens, by mouse, keyboard and pad."""

import random

import pygame
import pytest

from game.ui.scenes.ladder import LadderScene, ProfilesScene
from game.ui.scenes.match import MatchScene
from tests.store.ladder.household import fill, play


def ladder_scene(app):
    return LadderScene(app, MatchScene)


@pytest.fixture
def ladder(driver):
    return driver.app.ladder


@pytest.fixture
def written(driver, monkeypatch):
    """Gives all the text of the next frame."""

    def next_frame():
        lines, draw = [], driver.app.ui.text
        with monkeypatch.context() as patch:
            patch.setattr(
                driver.app.ui,
                "text",
                lambda text, *a, **k: lines.append(text) or draw(text, *a, **k),
            )
            driver.frames()
        return " ".join(lines)

    return next_frame


def test_a_newcomer_finds_themselves_among_the_warlords(driver, ladder, written):
    driver.open(ladder_scene)
    for words in ("Captain", "1000?", "10 placement matches to go", ladder.warlords["grub"].name):
        assert words in written()
    driver.press("right")
    assert "No matches yet" in written()
    assert not ladder.database.path.exists()


def test_the_gaussian_switch_changes_the_view_and_not_the_file(driver, ladder, written):
    fill(ladder, ["Ana"], 40)
    before = ladder.database.path.read_bytes()
    captions = [
        f"After match 40: {next(row.rating for row in ladder.players(rule) if not row.warlord):.0f}"
        for rule in ("logistic", "gaussian")
    ]
    driver.open(ladder_scene)
    assert [caption in written() for caption in captions] == [True, False]
    driver.click("Gaussian comparison")
    assert [caption in written() for caption in captions] == [False, True]
    assert ladder.database.path.read_bytes() == before


@pytest.mark.parametrize("device", ["keys", "pad", "mouse"])
def test_undo_asks_first_and_the_players_table_follows(driver, ladder, written, device):
    play(ladder, ladder.chosen(), warlord="mire")
    rating = f"{ladder.career(ladder.chosen()).rating:.0f}?"
    driver.open(ladder_scene)
    assert rating in written()
    if device == "keys":
        driver.press("right", "down", "right", "right", "return")
    elif device == "pad":
        driver.pad("dpad_right", "dpad_down", "dpad_right", "dpad_right", "a")
    else:
        driver.click("tabs", across=0.8)
        driver.click("undo")
    assert "Undo this match?" in written()
    assert not ladder.session(1).undone
    if device == "keys":
        driver.press("left", "return")
    elif device == "pad":
        driver.pad("dpad_left", "a")
    else:
        driver.click("replay")
    assert ladder.session(1).undone
    assert "UNDONE" in written()
    driver.click("tabs", across=0.2)
    assert rating not in written()


def test_a_double_press_or_escape_undoes_nothing(driver, ladder, written):
    play(ladder, warlord="grub")
    driver.open(ladder_scene)
    driver.press("right", "down", "right", "right", "return", "return", "return", "escape")
    assert "Replay seed" in written()
    assert not ladder.session(1).undone


def test_a_session_is_replayed_on_its_seed_unrated(driver, ladder):
    play(ladder, warlord="snag", seed=1234, arena="highpass")
    driver.open(ladder_scene)
    driver.press("right")
    driver.click("replay")
    world, entry = driver.scene.world, driver.scene.session.entry
    assert (world.seed, world.arena.name, entry.match.warlord) == (1234, "highpass", "snag")
    assert "seed" in entry.unrated


def test_a_challenge_is_rated_and_shows_on_return(driver, ladder, written):
    driver.open(ladder_scene)
    driver.press("down", "home")
    promised = written()
    driver.press("right", "return")
    entry = driver.scene.session.entry
    assert (entry.match.warlord, entry.unrated) == (list(ladder.warlords)[-1], None)
    outcome = entry.finish("win", saved=18, villagers=18, ticks=1)
    assert f"{outcome.change:+.1f} Win" in promised
    driver.app.pop()
    assert f"{outcome.after:.0f}?" in written()


def test_a_long_log_is_read_only_where_it_is_looked_at(driver, ladder, written, monkeypatch):
    fill(ladder, ["Ana", "Bo"], 3000)
    read, sessions = [], ladder.sessions
    monkeypatch.setattr(
        ladder, "sessions", lambda limit, *a, **k: read.append(limit) or sessions(limit, *a, **k)
    )
    driver.open(ladder_scene)
    driver.press("right", "down", "end")
    assert f"No. {sessions(1, 2999)[0].id}" in written()
    assert sum(read) <= 100


@pytest.mark.parametrize("scene", [ladder_scene, ProfilesScene])
def test_a_damaged_ladder_is_explained(driver, ladder, written, scene):
    ladder.database.path.parent.mkdir()
    ladder.database.path.write_text("not a ladder")
    driver.open(scene)
    assert "is damaged" in written()
    driver.press("escape")
    assert driver.showing is None


def test_a_profile_is_created_renamed_and_chosen_by_keys(driver, ladder, written):
    ladder.choose("Ana")
    driver.open(ProfilesScene)
    driver.press("tab", "tab", "tab", "return")
    driver.type("ANA ")
    driver.press("return")
    assert "already called" in written()
    driver.type("<b>小林")
    driver.press("return")
    assert (driver.showing, ladder.chosen()) == ("ProfilesScene", "ANA <b>小林")
    driver.press("tab", "tab", "return", "backspace")
    driver.type("ë")
    driver.press("return")
    assert "ANA <b>小ë" in written()
    driver.press("up", "return")
    assert (driver.showing, ladder.chosen()) == (None, "Ana")
    assert ladder.profiles() == ["Ana", "ANA <b>小ë"]


def test_a_profile_is_created_by_pad(driver, ladder):
    driver.open(ProfilesScene)
    driver.pad("dpad_down", "dpad_right", "dpad_right", "a")
    driver.pad("dpad_right", "dpad_down", "dpad_right", "a")
    assert ladder.chosen() == "Ba"


def test_the_default_profile_is_renamed_by_mouse_and_escape_cancels(driver, ladder):
    driver.open(ProfilesScene)
    driver.click("Rename")
    driver.type(" Nobody")
    driver.press("escape")
    assert (driver.showing, ladder.profiles()) == ("ProfilesScene", [])
    driver.click("Rename")
    driver.type(" Zoë")
    driver.click("Save")
    assert ladder.profiles() == [ladder.chosen()] == ["Captain Zoë"]


def test_a_read_only_ladder_refuses_changes_in_words(driver, ladder, written):
    play(ladder, warlord="grub")
    ladder.database.path.chmod(0o444)
    driver.open(ladder_scene)
    driver.press("right", "down", "right", "right", "return", "left", "return")
    assert "read-only" in written()
    assert "Replay seed" in written()


def test_random_input_breaks_nothing_and_loses_no_match(driver, ladder, monkeypatch):
    monkeypatch.setattr(LadderScene, "_play", lambda scene, setup: None)
    fill(ladder, ["Ana", "علی"], 130)
    rng = random.Random(0)
    for _ in range(150):
        if not driver.app.scenes:
            driver.open(rng.choice([ladder_scene, ProfilesScene]))
        if rng.random() < 0.4:
            driver.click_at((rng.randrange(1280), rng.randrange(720)))
            driver.send(pygame.MOUSEWHEEL, y=rng.randint(-9, 9))
        else:
            driver.press(
                rng.choice(["up", "down", "left", "right", "tab", "return", "end", "escape"])
            )
    assert ladder.session_count() == 130
