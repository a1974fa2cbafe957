import pygame
import pytest

from game.core.sim.commands import Command, Spawn
from game.core.sim.edits import apply
from game.core.sim.view import view_of
from game.ui.scenes.debrief.story import ending
from game.ui.scenes.match import MatchScene
from game.ui.scenes.session import Setup
from game.ui.scenes.title import TitleScene
from tests.ui.driver import start_fight

pytestmark = pytest.mark.usefixtures("small")


def captain(match):
    return complex(match.world.agents.position[match.world.captain.row])


@pytest.fixture
def match(driver):
    driver.open(TitleScene)
    return driver.open(MatchScene, Setup())


@pytest.fixture
def fought(driver, match):
    start_fight(match)
    driver.play_until(lambda match: match.world.blows_struck)
    return match


def log(driver):
    return [(session.result, session.finished) for session in driver.app.ladder.sessions()]


def test_the_same_time_gives_the_same_world_at_any_frame_rate(driver):
    hashes = set()
    for frames in (16, 256):
        match = driver.open(MatchScene, Setup(seed=4))
        driver.hold("d")
        for _ in range(frames):
            match.update(1 / frames)
        hashes.add(match.world.state_hash())
    assert len(hashes) == 1


def test_a_stall_does_not_carry_the_captain_through_a_wall(driver, match):
    driver.hold("a")
    for _ in range(15):
        before = captain(match)
        match.update(20)
        assert abs(captain(match) - before) < 20
    castle = next(each for each in match.world.arena.obstacles if each.look == "castle")
    assert captain(match).real > max(x for x, _ in castle.outline)


@pytest.mark.parametrize("event", [pygame.WINDOWFOCUSLOST, pygame.CONTROLLERDEVICEREMOVED])
def test_losing_the_focus_or_a_pad_pauses_and_lets_go_of_keys(driver, match, event):
    driver.hold("d")
    driver.frames(3)
    driver.send(event)
    tick = match.world.tick
    driver.frames(3)
    assert (driver.showing, match.world.tick) == ("PauseScene", tick)
    driver.press("escape")
    assert driver.scene is match
    assert match.stage.command() == Command()


@pytest.mark.parametrize("size", [(500, 700), (1100, 400)])
def test_a_click_selects_the_agent_under_it_at_any_size(driver, match, size):
    driver.app.surface = pygame.Surface(size)
    apply(match.world, Spawn("ogre", complex(*match.world.arena.lairs[0])))  # far from the rest
    driver.press("p")
    row = match.world.living("ogre").argmax()
    pixel = match.stage.camera.to_screen(complex(match.world.agents.position[row]))
    driver.click_at((pixel.real, pixel.imag))
    assert match.stage.overlays.selected == match.world.agents.id[row]


def test_in_play_inspecting_does_not_strike_and_works_without_a_mouse(driver, match):
    seen = []
    for _ in range(3):
        driver.press("f")
        seen.append(match.stage.overlays.selected)
    assert None not in seen
    assert len(set(seen)) > 1
    assert match.world.agents.windup_tick[match.world.captain.row] < 0


def test_number_keys_toggle_overlays_and_leave_the_match_rated(driver, match):
    driver.press("1", "5", "0", "1")
    assert match.stage.overlays.active == ("shield", "timing")
    assert match.session.entry.unrated is None


def test_the_first_dawn_shares_the_opening_frame(driver):
    driver.app.push(MatchScene(driver.app, Setup()))
    driver.frames(2, seconds=0)
    assert driver.scene.world.tick == 1
    assert driver.scene.world.plan


@pytest.mark.parametrize("overlays", [(), ("morale",)])
def test_menus_over_a_match_leave_its_camera_alone(driver, overlays):
    camera = driver.open(MatchScene, Setup(overlays=overlays)).stage.camera
    in_play = camera.scale, camera.origin
    driver.press("f1")
    assert (driver.showing, camera.scale, camera.origin) == ("HelpScene", *in_play)


def test_leaving_before_any_blow_costs_nothing(driver, match):
    driver.press("escape")
    driver.click("Leave")
    assert (driver.showing, log(driver)) == ("TitleScene", [])


def test_the_first_blow_enters_a_loss_so_that_killing_the_game_dodges_nothing(driver, fought):
    assert log(driver) == [("loss", False)]


def test_giving_up_warns_first_and_is_a_loss(driver, fought):
    driver.press("escape")
    driver.click("Give up")
    driver.press("return")  # the safe answer has the ring
    assert (driver.showing, fought.world.result) == ("PauseScene", None)
    driver.click("Give up")
    driver.click("Take the loss")
    assert (driver.showing, log(driver)) == ("ResultScene", [("loss", True)])
    assert fought.session.outcome.change < 0


@pytest.mark.parametrize("answer", ["button", "close again"])
def test_closing_a_match_that_cannot_be_suspended_warns_first_too(driver, fought, answer):
    fought.session.file.end()
    driver.send(pygame.QUIT)
    driver.frames()
    assert driver.showing == "GiveUpScene"
    if answer == "button":
        driver.click("Take the loss")
    else:
        driver.send(pygame.QUIT)
    assert (driver.showing, log(driver)) == (None, [("loss", True)])


def test_one_key_goes_again_but_not_by_accident(driver, fought):
    fought.session.give_up()
    driver.frames()
    driver.press("space")
    assert driver.showing == "ResultScene"
    driver.frames(1, 0.6)
    driver.press("return")
    assert driver.showing == "MatchScene"
    assert driver.scene.world.seed != fought.world.seed
    assert driver.scene.world.warlord == fought.world.warlord


def test_a_short_match_is_played_out_and_told(driver, tmp_path):
    rules = tmp_path / "short.toml"
    rules.write_text("[match]\ndays = 2\nday_seconds = 2\nlast_day_seconds = 2")
    match = driver.open(MatchScene, Setup(rules=rules))
    driver.play_until(lambda match: match.world.result)
    driver.frames(2, 1)
    assert driver.showing == "ResultScene"
    assert [day.number for day in view_of(match.world).days] == [1, 2]
    assert "18 of 18 villagers" in ending(view_of(match.world))
    assert (match.session.terms(), log(driver)) == ("Unrated. The rules are custom.", [])


@pytest.mark.parametrize(("seed", "said"), [(None, "you 1000"), (4, "unrated: ")])
def test_the_rating_overlay_claims_no_stakes_in_an_unrated_match(driver, seed, said):
    driver.open(MatchScene, Setup(seed=seed, overlays=("rating",)))
    driver.scene.fast_forward(60)
    assert said in " ".join(driver.read())


def test_a_damaged_ladder_leaves_the_game_playable_unrated(driver, home):
    home.mkdir()
    (home / "ladder.sqlite3").write_bytes(b"not a database" * 100)
    driver.open(TitleScene)
    driver.press("return", "return")
    match = driver.scene
    start_fight(match)
    driver.play_until(lambda match: match.world.blows_struck)
    match.session.give_up()
    driver.frames(2)
    assert driver.showing == "ResultScene"
    assert "ladder.sqlite3" in match.session.terms()
    assert (home / "ladder.sqlite3").read_bytes() == b"not a database" * 100


def test_hints_come_as_things_happen_and_only_once(driver, match):
    driver.frames(2)
    assert match.session.hints.showing == "move"
    start_fight(match, "ogre")
    driver.play_until(lambda match: match.session.hints.showing == "strike")
    again = driver.open(MatchScene, Setup())
    driver.frames(2)
    assert again.session.hints.showing is None
