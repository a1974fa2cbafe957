"""Every widget of every menu can be reached with no mouse, by arrow keys and a D-pad in turn."""

from itertools import cycle

import pytest

from game.ui.gestures import DIRECTIONS
from game.ui.sandbox import SandboxScene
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
    scene.stage.clock.paused, scene.tab = True, "View"
    monkeypatch.setattr(scene.stage, "draw", lambda *arguments: None)
    driver.frames()
    widgets = set(driver.app.ui.places)
    assert not widgets - reachable(driver, lambda way: driver.pad(f"dpad_{way}"))
