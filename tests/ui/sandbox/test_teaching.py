"""The history strip, the search step by step, and opening paused."""

import pytest

from game.core.sim.explain import actions_weighed
from game.ui.sandbox import ExhibitsScene, SandboxScene


def settle(driver):
    scene = driver.scene
    driver.frames()
    while scene.session.seeking is not None or not scene.history_board.history.complete:
        scene.session.update(0)
        scene.history_board.replay(float("inf"))
    driver.frames(7)


@pytest.fixture
def scene(driver):
    """A goblin that has fled is selected, after the event."""
    scene = driver.open(SandboxScene, "retreat", seed=1, overlays=(), paused=True)
    session = scene.session
    while not session.world.agents.fleeing.any():
        session.fast_forward(18)
    session.fast_forward(36)
    agents = session.world.agents
    session.stage.overlays.selected = int(agents.id[agents.fleeing & agents.alive][0])
    settle(driver)
    return scene


def click_tick(driver, tick, down):
    board, ui = driver.scene.history_board, driver.app.ui
    chart = ui.places["history"]
    driver.click_at(
        (board.chart.x_of(chart, tick) * ui.scale, (chart.y + down * chart.height) * ui.scale)
    )
    settle(driver)
    return " ".join(driver.read())


def test_a_click_on_a_switch_goes_there_and_names_what_tipped_it(driver, scene):
    session, history = scene.session, scene.history_board.history
    fled, broke, end = history.switches()[-1], history.breaks()[0], session.timeline.end
    assert "→ flee. Tipped by “broken”" in click_tick(driver, fled.tick + 3, 0.5)
    assert session.world.tick == fled.tick
    row = session.world.agents.row_of(history.agent_id)
    assert actions_weighed(session.world, row)[0].name == "flee"

    assert f"Steady → broken. Tipped by “{broke.cause.name}”" in click_tick(driver, fled.tick, 0.9)
    assert session.world.tick == broke.tick and session.timeline.end == end
    driver.click("next switch")
    settle(driver)
    assert session.world.tick == fled.tick


def test_going_to_a_switch_brings_the_agent_into_view(driver, scene):
    camera, history = scene.stage.camera, scene.history_board.history
    camera.zoom(4, complex(*camera.viewport.bottomleft))
    driver.click("last switch")
    settle(driver)
    agents = scene.session.world.agents
    assert camera.sees(agents.position)[agents.row_of(history.agent_id)]


def test_the_strip_folds_and_leaves_with_the_selection(driver, scene):
    heights, scale = [scene.stage.field.height], scene.stage.camera.scale
    driver.click("fold history")
    heights.append(scene.stage.field.height)
    scene.stage.overlays.selected = None
    driver.frames()
    assert heights[0] < heights[1] < scene.stage.field.height
    assert scene.stage.camera.scale == scale and scene.stage.camera.magnification == pytest.approx(
        1
    )


def test_the_search_is_stepped_to_its_first_pruning_and_starts_over_on_a_new_tree(driver):
    driver.open(SandboxScene, "warlord", seed=1, overlays=(), paused=True)
    driver.click("search on")
    assert "α −∞   β ∞" in driver.read()
    driver.press(*["return"] * 11)
    shown = driver.read()
    assert {"α 6   β 5", "North  5 so far", "South"} <= shown.keys()
    assert any("α = 6 ≥ β = 5" in line for line in shown)
    driver.click("swap  1")
    assert any(line.startswith("1/") for line in driver.read())
    driver.click("search finish")
    assert "South  7" in driver.read()


def test_an_exhibit_opened_paused_waits_and_so_do_its_restart_and_the_next(driver):
    driver.open(ExhibitsScene)
    driver.click("Open paused")
    for button in ("Warlord", "restart", "next"):
        driver.click(button)
        driver.frames(2, seconds=0.1)
        assert driver.scene.session.world.tick == 1
        assert driver.scene.session.world.plan or button == "next"
        driver.scene.session.stage.clock.paused = False
        driver.frames(2, seconds=0.1)
        assert driver.scene.session.world.tick > 1
