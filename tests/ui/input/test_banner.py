"""The banner's button, by mouse, keys and pad, in a real match."""

import math

import pygame
import pytest

from game.core.sim.commands import Spawn
from game.core.sim.edits import apply
from game.core.sim.explain.muster import Answer, Muster
from game.core.sim.systems.banner import plant_banner, topple_banner
from game.ui.drawing.camera import xy
from game.ui.input.banner import HOLD, LINGER, REST, good_spots, snapped
from game.ui.scenes.match import MatchScene
from game.ui.scenes.session import Setup

pytestmark = pytest.mark.usefixtures("small")


@pytest.fixture
def match(driver):
    return driver.open(MatchScene, Setup(seed=1, warlord="grub"))


def point_at(driver, place):
    pixel = xy(driver.scene.stage.camera.to_screen(complex(place)))
    driver.send(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0))


def wait(match, ticks):
    for _ in range(ticks):
        match.session.tick(match.stage.command())


def test_a_tap_plants_it_at_the_pointer(driver, match):
    spot = good_spots(match.world)[0, 2]
    point_at(driver, spot)
    driver.press("q")
    assert match.world.banner.at == pytest.approx(spot, abs=3)
    assert match.world.tally["banner"] == 1


def test_a_resting_pointer_shows_who_would_come_once_the_banner_is_taught(driver, match):
    def previewed():
        return "Q plants · hold it to carry" in driver.read()

    point_at(driver, good_spots(match.world)[0, 2])
    wait(match, REST + 2)
    assert not previewed()
    driver.app.change_settings(prompts_seen=("banner",))
    wait(match, 1)
    coming = len(match.stage.banner_signs.aimed.coming)
    assert previewed()
    assert any(line.startswith(f"{coming} guard") for line in driver.read())
    wait(match, LINGER)
    assert not previewed()
    assert match.world.banner is None


@pytest.mark.parametrize("with_mouse", [True, False])
def test_a_hold_carries_it_and_plants_it_only_underfoot(driver, match, with_mouse):
    if with_mouse:
        point_at(driver, good_spots(match.world)[0, 0])
    driver.hold("q")
    driver.hold("d")
    wait(match, 3 * HOLD)
    assert match.world.banner.carried
    driver.release("q")
    driver.release("d")
    wait(match, 2)
    assert match.world.banner.at == pytest.approx(match.world.agents.position[0], abs=5)
    assert (match.world.banner.carried, match.stage.banner_aim.cursor) == (False, None)


@pytest.mark.parametrize(
    ("how", "button", "right"), [("press", "q", "d"), ("pad", "y", "dpad_right")]
)
def test_keys_and_pads_choose_among_the_good_spots(driver, match, how, button, right):
    press, world, aim = getattr(driver, how), match.world, match.stage.banner_aim
    spots, stood = good_spots(world)[match.world.plan.roads[0]], world.agents.position[0]
    press(button)
    assert (aim.cursor, world.banner) == (spots[2], None)
    press(right)
    assert world.agents.position[0] == pytest.approx(stood, abs=0.1)
    press(button)
    assert world.banner.at == pytest.approx(spots[1], abs=1)
    assert aim.cursor is None


@pytest.mark.parametrize("key", ["escape", "j", "k", "space"])
def test_the_cursor_gives_way_to_escape_and_to_fighting(driver, match, key):
    driver.press("q", key)
    assert (match.stage.banner_aim.cursor, match.world.banner) == (None, None)
    assert driver.showing == "MatchScene"


def test_a_press_that_a_pause_cuts_short_plants_nothing(driver, match):
    point_at(driver, good_spots(match.world)[0, 2])
    driver.hold("q")
    driver.frames(2)
    driver.press("p")
    driver.release("q")
    driver.press("p")
    assert (driver.showing, match.world.banner) == ("MatchScene", None)


def test_every_good_spot_can_be_reached(match):
    spots = good_spots(match.world)
    reached = {spots[0, 0]}
    for _ in spots.flat:
        reached |= {snapped(spots, at, way) for at in reached for way in (1, -1, 1j, -1j)}
    assert reached == set(spots.flat)


def test_torn_down_it_shows_its_wait_and_opens_no_cursor(driver, match):
    driver.press("q", "q")
    topple_banner(match.world)
    driver.press("q")
    assert match.stage.banner_aim.cursor is None
    assert f"Banner in {match.world.rules.company.lost_for:.0f} s" in driver.read()


def test_the_cursor_opens_on_a_raided_road_though_the_banner_is_on_another(driver, match):
    world = match.world
    spots, raided = good_spots(world), world.plan.roads[0]
    plant_banner(world, spots[raided - 1, 1])
    driver.press("q")
    assert match.stage.banner_aim.cursor == spots[raided, 1]


def test_the_excuses_of_guards_who_stand_together_do_not_overlap(driver, match):
    world, signs = match.world, match.stage.banner_signs
    guards = world.living("guard").nonzero()[0]
    world.agents.position[guards] = 800 + 450j + 10 * guards
    world.agents.position[guards[-1]] += 200j
    answers = [Answer(key, math.inf, f"why {key}") for key in world.agents.id[guards].tolist()]
    signs.aimed = Muster(400 + 200j, answers)
    assert sum(text.startswith("why ") for text in driver.read()) == 2


def test_the_companys_tag_gives_way_to_a_fight(driver, match):
    def tagged():
        return any(", worth " in text for text in driver.read())

    world = match.world
    plant_banner(world, world.agents.position[world.living("guard").argmax()])
    wait(match, 20)
    assert tagged()
    apply(world, Spawn("goblin", world.banner.at + 60))
    assert not tagged()
