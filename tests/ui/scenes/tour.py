"""Walks through the game's menus, and names each when it is up."""

from game.ui.scenes.recordings import RecordingsScene
from game.ui.scenes.title import TitleScene
from tests.ui.driver import start_fight


def menus(driver):
    driver.open(TitleScene)
    yield "title"
    yield from _tabs(driver, "How to play", 4)
    yield from _tabs(driver, "Settings", 2)
    yield from _tabs(driver, "profile", 1)
    yield from _tabs(driver, "Sandbox", 1)
    driver.click("Play")
    yield "choose"
    driver.scene.warlord = "morrow"
    driver.click("To battle")
    start_fight(driver.scene)
    driver.play_until(lambda match: match.world.blows_struck)
    driver.press("p")
    driver.click("Overlays")
    yield "pause"
    driver.click("Give up")
    yield "give up"
    driver.click("Take the loss")
    driver.frames(1, 1)
    yield "result"
    yield from _tabs(driver, "Ladder", 2)
    driver.open(RecordingsScene)
    driver.frames(2, 0.2)
    yield "recordings"
    driver.press("escape")


def _tabs(driver, button, count):
    driver.click(button)
    for tab in range(count):
        if count > 1:
            driver.click("tabs", (tab + 0.5) / count)
        yield f"{button} {tab}"
    driver.press("escape")
