"""The tools, the transport and the exhibits' cards, worked by mouse and keys."""

import pygame
import pytest

from game.core.sim.arrays import NOBODY
from game.core.sim.commands import AddWall, Command, Spawn
from game.core.sim.exhibits import EXHIBITS
from game.core.sim.exhibits.exhibit import Button
from game.core.sim.exhibits.scenery import box
from game.core.sim.terrain.arena import Obstacle
from game.store.errors import UserError
from game.store.settings import DEFAULT_BINDINGS, SPARE_KEYS
from game.ui.drawing.camera import xy
from game.ui.graphics import text
from game.ui.sandbox import ExhibitsScene, SandboxScene


@pytest.fixture
def session(driver):
    session = driver.open(SandboxScene, "patrol", seed=1, overlays=()).session
    driver.press("space")
    return session


def on_screen(session, place):
    return xy(session.stage.camera.to_screen(complex(place)))


def test_an_agent_is_spawned_inspected_dragged_and_erased(driver, session):
    driver.click("Spawn")
    driver.click("option ogre")
    driver.click_at(on_screen(session, 720 + 500j))
    ogre = session.world.next_id - 1
    assert session.world.name_of(-1) == "ogre"

    driver.press("z")
    driver.drag(on_screen(session, 720 + 490j), on_screen(session, 420 + 390j))
    assert session.world.agents.position[-1] == pytest.approx(420 + 400j, abs=5)
    assert session.stage.overlays.selected == ogre

    driver.press("b")
    driver.click_at(on_screen(session, 420 + 390j))
    assert session.world.agents.row_of(ogre) == NOBODY


def test_a_wall_is_drawn_on_release_and_erased(driver, session):
    before = session.world.arena.obstacles
    driver.press("c")
    driver.drag(on_screen(session, 150 + 350j), on_screen(session, 450 + 350j))
    xs = [x for x, _ in session.world.arena.obstacles[len(before)].outline]
    assert (min(xs), max(xs)) == pytest.approx((150, 450), abs=12)
    driver.press("b")
    driver.click_at(on_screen(session, 200 + 350j))
    assert session.world.arena.obstacles == before


def test_shields_drop_and_the_weather_turns(driver, session):
    driver.press("v")
    driver.click("option kite")
    driver.click_at(on_screen(session, 500 + 400j))
    driver.click("sky rainy")
    assert [loot.gear.name for loot in session.world.loot] == ["kite"]
    assert session.world.weather == "rainy"


def test_the_wheel_zooms_about_the_pointer_and_a_drag_pans(driver, session):
    camera, pixel = session.stage.camera, on_screen(session, 500 + 400j)
    driver.click_at(pixel)
    driver.send(pygame.MOUSEWHEEL, y=6)
    driver.frames()
    assert camera.magnification > 2
    assert on_screen(session, 500 + 400j) == pytest.approx(pixel, abs=2)
    driver.drag(pixel, (pixel[0] - 30, pixel[1] + 20))
    assert on_screen(session, 500 + 400j) == pytest.approx((pixel[0] - 30, pixel[1] + 20), abs=2)


def test_playing_by_hand_gives_a_captain_whom_buttons_do_not_swing(driver, session):
    driver.click("Play")
    start = session.world.agents.position[session.world.captain.row]
    driver.hold("d")
    driver.frames(10)
    driver.click("sky hot")
    assert session.world.agents.position[session.world.captain.row].real > start.real + 15
    assert not any(command.strike for command in session.timeline.commands.values())
    driver.press("escape")
    assert not session.by_hand and driver.showing == "SandboxScene"


def test_pause_step_and_speed(driver, session):
    tick = session.world.tick
    driver.click("step on")
    driver.frames(3)
    assert session.world.tick == tick + 1
    driver.click("step back")
    assert session.world.tick == tick
    for button, speed in (("faster", 8), ("slower", 0.25)):
        for _ in range(6):
            driver.click(button)
        assert session.stage.clock.speed == speed
    driver.click("pause")
    tick = session.world.tick
    driver.frames(8)
    assert session.world.tick == tick + 2


def test_after_a_scrub_the_same_happens_again_with_a_bot(driver):
    session = driver.open(SandboxScene, "warlord", seed=1, overlays=()).session
    session.fast_forward(400)
    end, state = session.world.tick, session.world.state_hash()
    driver.click("timeline", 0.05)
    while session.seeking is not None:
        driver.frames()
    assert 0 < session.world.tick < end / 2 and session.stage.clock.paused
    session.fast_forward(end - session.world.tick)
    assert session.world.state_hash() == state


def test_the_tree_is_edited_on_its_board(driver):
    session = driver.open(SandboxScene, "warlord", seed=1, overlays=()).session
    first = session.exhibit.tree.children[0]
    driver.click("swap  1")
    driver.click("score 000 1")
    moved = session.exhibit.tree.children[1]
    assert moved.children[0].children[0].score == first.children[0].children[0].score + 1


@pytest.mark.parametrize("name", EXHIBITS)
def test_a_card_fits_and_its_buttons_work(driver, name, monkeypatch):
    scene = driver.open(SandboxScene, name, seed=1, agents=50, overlays=())
    for knob in scene.session.exhibit.knobs:
        if isinstance(knob, Button):
            driver.click(f"cue {knob.cue}")
            assert knob.cue in [
                e.name for made in scene.session.timeline.edits.values() for e in made
            ]
    driver.click("why")

    cut, fit, ui = [], text.fit, driver.app.ui
    monkeypatch.setattr(
        text, "fit", lambda *args: cut.append(fit(*args) != args[0] and args[0]) or fit(*args)
    )
    ui.attach(pygame.Surface((1280, 720)), 1)
    scene.panel.tabs["Exhibit"](ui, ui.area.move_to(width=288))
    assert cut and not list(filter(None, cut))


def test_the_menu_leads_to_an_exhibit_on_to_the_next_and_back(driver):
    driver.open(ExhibitsScene)
    driver.click("Shield")
    driver.click("next")
    assert driver.scene.session.exhibit.title == "Weather"
    driver.press("escape")
    assert driver.showing == "ExhibitsScene"


def test_an_exhibit_takes_no_arena(driver):
    with pytest.raises(UserError, match="--arena"):
        SandboxScene(driver.app, "paths", arena="highpass")


WAYS_OUT = {
    "leave": lambda driver: driver.click("leave"),
    "escape": lambda driver: driver.press("escape"),
    "close": lambda driver: driver.send(pygame.QUIT),
    "restart": lambda driver: driver.press("r"),
}


@pytest.mark.parametrize("way", WAYS_OUT)
@pytest.mark.parametrize(
    "edit", [Spawn("goblin", 300 + 300j), AddWall(Obstacle(box(300, 300, 40, 40)))]
)
def test_the_field_is_not_discarded_unasked(driver, session, way, edit):
    session.edit(edit)
    edited = session.world
    WAYS_OUT[way](driver)
    driver.frames()
    driver.press("return")  # the safe answer has the ring
    assert driver.showing == "SandboxScene" and session.world is edited
    WAYS_OUT[way](driver)
    driver.frames()
    driver.click("Discard edits")
    if way == "restart":
        assert session.world is not edited
        driver.click("leave")
    assert driver.showing is None


def test_a_macs_delete_key_removes_and_another_rewinds(driver, session, monkeypatch):
    monkeypatch.setattr("sys.platform", "darwin")
    session.fast_forward(30)
    session.stage.overlays.selected = chosen = int(session.world.agents.id[-1])
    driver.press("backspace")
    assert (session.world.tick >= 30, session.world.agents.row_of(chosen)) == (True, NOBODY)
    driver.press("u")
    assert session.world.tick == 0


def test_the_note_of_a_result_goes_with_the_result(driver):
    session = driver.open(SandboxScene, seed=1).session
    session.fast_forward(5)
    session.stage.bot, session.by_hand = lambda world: Command(give_up=True), True
    session.fast_forward(1)
    assert any("is a loss" in line for line in driver.read())
    driver.press("backspace")
    assert not any("is a loss" in line for line in driver.read())


def test_by_hand_the_shields_move_and_restart_have_a_key_each(driver, session):
    driver.press("n", "r")
    assert (session.world.tally["shield_move"], driver.showing) == (1, "SandboxScene")
    driver.press("o")
    assert driver.showing == "DiscardScene"  # since the captain was put there by hand


def test_no_spare_key_is_one_of_the_sandboxs(driver, session):
    assert not {*SPARE_KEYS, DEFAULT_BINDINGS["council"][0]} & driver.scene._hotkeys().keys()
