import random

import pygame
import pytest

from game.store.settings import PAD, UNBOUND, SettingsFile
from game.ui.help import HelpScene
from game.ui.input.controls import LABELS
from game.ui.input.gestures import DIRECTIONS
from game.ui.overlays import NAMES
from game.ui.scenes.match import MatchScene
from game.ui.scenes.session import Setup
from game.ui.scenes.settings import SettingsScene
from game.ui.scenes.title import TitleScene
from tests.ui.driver import Driver

pytestmark = pytest.mark.usefixtures("small")


@pytest.fixture
def bindings_page(driver):
    driver.open(TitleScene)
    driver.click("Settings")
    driver.click("tabs", 0.9)


def test_a_pad_alone_goes_from_the_title_to_a_chosen_match(driver):
    driver.open(TitleScene)
    driver.pad("a")
    offered, keys = driver.scene.warlord, list(driver.scene.warlords)
    assert offered == driver.app.ladder.fairest_warlord("Captain", "greenvale")
    driver.pad("dpad_right", "dpad_right", "dpad_up", "dpad_right", "a", "a")
    assert driver.scene.world.warlord == keys[keys.index(offered) + 1]
    assert driver.scene.session.entry.match.arena == "highpass"
    driver.pad("b")
    assert driver.showing == "MatchScene"
    driver.pad("start")
    assert driver.showing == "PauseScene"


def test_the_game_starts_from_any_folder_and_with_no_audio_device(driver, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    driver.open(TitleScene)
    driver.press("return", "return")
    assert not pygame.mixer.get_init()
    assert driver.scene.world.tick > 0


def test_settings_act_at_once_and_persist(driver):
    driver.open(TitleScene)
    driver.click("Settings")
    driver.press("down", "down", "right", "down", "return")
    assert driver.app.ui.scale == pytest.approx(1.1 * 640 / 1280)
    driver.press("escape")
    kept = SettingsFile().current
    assert (kept.interface_scale, kept.reduced_shake) == (1.1, True)


def test_rebinding_swaps_with_whatever_had_the_key(driver, bindings_page):
    driver.click("dash 0")
    driver.press("q")
    driver.click("dash 2")
    driver.pad("b")  # binds, and does not go back
    driver.click("strike 1")
    driver.press("delete")
    bindings = driver.app.controls.bindings
    assert bindings["dash"] == (pygame.KSCAN_Q, UNBOUND, PAD + pygame.CONTROLLER_BUTTON_B)
    assert (bindings["banner"][0], bindings["strike"][1]) == (pygame.KSCAN_SPACE, UNBOUND)
    assert driver.showing == "SettingsScene"


@pytest.mark.parametrize(
    ("platform", "bound"), [("darwin", UNBOUND), ("linux", pygame.KSCAN_BACKSPACE)]
)
def test_backspace_is_a_macs_delete_key(driver, bindings_page, monkeypatch, platform, bound):
    monkeypatch.setattr("sys.platform", platform)
    driver.click("strike 1")
    driver.press("backspace")
    assert driver.app.controls.bindings["strike"][1] == bound


@pytest.mark.parametrize("key", ["escape", "3"])
def test_fixed_keys_cannot_be_taken(driver, bindings_page, key):
    before = driver.app.settings
    driver.click("dash 0")
    driver.press(key)
    assert (driver.app.settings, driver.showing) == (before, "SettingsScene")


def test_damaged_settings_leave_the_game_working_and_the_file_alone(driver, home):
    home.mkdir()
    (home / "settings.toml").write_text("fullscreen = maybe")
    driver = Driver()
    driver.open(SettingsScene)
    driver.click("Less shake")
    driver.press("escape")
    assert driver.app.settings.reduced_shake
    assert any("settings.toml" in message for message in driver.app.notices)
    assert (home / "settings.toml").read_text() == "fullscreen = maybe"


def test_the_screenshot_key_saves_the_frame(driver, home):
    driver.open(TitleScene)
    shown = pygame.image.tobytes(driver.app.surface, "RGB")
    driver.press("f12")
    (path,) = (home / "screenshots").iterdir()
    assert pygame.image.tobytes(pygame.image.load(path), "RGB") == shown


def test_help_lists_every_action_and_overlay(driver):
    assert list(LABELS) == list(driver.app.settings.bindings)
    driver.open(HelpScene)
    assert {*LABELS.values(), *map(str.capitalize, NAMES)} <= set(driver.read())


def test_any_flurry_of_input_leaves_the_game_standing(driver):
    rng = random.Random(5)
    keys = [*DIRECTIONS, "return", "space", "escape", "tab", "f1", "delete", *"pfjkqe39"]
    buttons = [*"abxy", "start", "back", *(f"dpad_{way}" for way in DIRECTIONS)]
    events = [pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED, pygame.QUIT]
    driver.open(TitleScene)
    driver.open(MatchScene, Setup(seed=1))
    seen = set()
    for _ in range(200):
        widgets = sorted(driver.app.ui.places.keys() - {"Sandbox", "Quit"})
        chance = rng.random()
        if chance < 0.3 and widgets:
            driver.click(rng.choice(widgets), rng.random())
        elif chance < 0.7:
            driver.press(rng.choice(keys))
        elif chance < 0.85:
            driver.pad(rng.choice(buttons))
        elif chance < 0.98:
            driver.click_at((rng.randrange(640), rng.randrange(360)), rng.randrange(1, 6))
        else:
            driver.send(rng.choice(events))
        if not driver.showing:
            driver.open(TitleScene)
        seen.add(driver.showing)
    assert len(seen) > 3
