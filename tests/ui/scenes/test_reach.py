"""Every widget of every menu can be reached with no mouse, by arrow keys and a D-pad in turn."""

from itertools import cycle

import pygame
import pytest

from game.ui.input.gestures import DIRECTIONS
from game.ui.overlays import NAMES
from game.ui.sandbox import SandboxScene
from game.ui.scenes.match import MatchScene
from game.ui.scenes.session import Setup
from tests.ui.scenes.tour import menus

pytestmark = pytest.mark.usefixtures("small")

_BACK = {"left": "right", "right": "left"}
_LONGEST_LIST = 9


def reachable(driver, push):
    ui = driver.app.ui
    found = [ui.focus]
    for start in found:
        for direction in DIRECTIONS:
            ui.focus = start
            # A list is walked to its end before the ring leaves it.
            for _ in range(_LONGEST_LIST if start in ui.selections else 1):
                push(direction)
                if ui.focus != start:
                    break
            if ui.focus == start and direction in _BACK and start not in ui.selections:
                push(_BACK[direction])  # it may have turned a tab or a slider
            if ui.focus not in found:
                found.append(ui.focus)
    ui.focus = found[0]
    return set(found)


def test_the_ring_reaches_every_widget(driver, monkeypatch):
    monkeypatch.setattr(driver.app.backdrop, "draw", lambda canvas: None)
    devices = cycle([driver.press, lambda way: driver.pad(f"dpad_{way}")])
    for screen in menus(driver):
        widgets = set(driver.app.ui.places)
        assert not widgets - reachable(driver, lambda way: next(devices)(way)), screen


@pytest.mark.parametrize("exhibit", [None, "ladder"])
def test_a_pad_reaches_every_widget_of_the_sandbox(driver, monkeypatch, exhibit):
    scene = driver.open(SandboxScene, exhibit, seed=1)
    scene.stage.clock.paused, scene.panel.tab = True, "View"
    monkeypatch.setattr(scene.stage, "draw", lambda *arguments: None)
    driver.frames()
    widgets = set(driver.app.ui.places)
    assert not widgets - reachable(driver, lambda way: driver.pad(f"dpad_{way}"))


@pytest.mark.parametrize("overlays", [("influence",), ("utility", "warlord"), NAMES])
def test_a_pad_reaches_all_that_can_be_clicked_in_the_panels(driver, monkeypatch, overlays):
    stage = driver.open(MatchScene, Setup("morrow", seed=1, overlays=overlays)).stage
    monkeypatch.setattr(stage.renderer, "draw_ground", lambda *arguments: None)
    monkeypatch.setattr(stage.renderer, "draw_agents", lambda *arguments: None)
    driver.frames(40)
    driver.pad("start")
    widgets = set(driver.app.ui.places)
    assert {f"{name} panel: title" for name in overlays} < widgets
    assert not widgets - reachable(driver, lambda way: driver.pad(f"dpad_{way}"))


def test_keys_turn_a_panels_tab_and_enlarge_it_while_paused(driver):
    overlays = driver.open(MatchScene, Setup("morrow", seed=1, overlays=NAMES)).stage.overlays
    driver.press("p")
    crowded = overlays.places["warlord"]
    driver.app.ui.focus = "warlord panel: title"
    driver.press("return")
    assert overlays.places["warlord"].height > crowded.height
    driver.app.ui.focus = "influence panel: guard"
    driver.press("right")
    driver.hold("return")
    assert "villager landscape" in driver.read() | driver.read()


def test_a_pad_works_a_panel_in_the_sandbox(driver):
    driver.open(SandboxScene, "patrol", seed=1)
    driver.app.ui.focus = "fold"
    driver.pad("dpad_right")
    assert driver.app.ui.focus.startswith("influence panel")
    driver.app.ui.focus = "influence panel: monster"
    driver.send(pygame.CONTROLLERBUTTONDOWN, button=pygame.CONTROLLER_BUTTON_A)
    assert "monster landscape" in driver.read() | driver.read()
