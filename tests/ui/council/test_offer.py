"""The offer and the hand, worked as a person would."""

import pytest

from game.core.sim.commands import SetRules
from game.core.sim.edits import apply
from game.core.sim.events import Happening
from game.store.rules import with_changes
from game.ui.council.scene import DEALING
from game.ui.sandbox import SandboxScene
from game.ui.scenes.match import MatchScene
from game.ui.scenes.session import Setup

pytestmark = pytest.mark.usefixtures("small")


def deal(driver, world, days=1):
    """Brings on so many meetings of the council, and gives the first offer."""
    while world.tally[Happening.OFFER] < days:
        world.dawn_tick -= 10_000
        driver.frames(2)
    return world.council.offers[0]


def settle(driver):
    driver.frames(1, DEALING)


def by_keys(driver):
    driver.press("g")
    settle(driver)
    driver.press("right", "return")


def by_number(driver):
    driver.press("g")
    settle(driver)
    driver.press("2")


def by_pad(driver):
    driver.pad("rightstick")
    settle(driver)
    driver.pad("dpad_right", "a")


def by_mouse(driver):
    driver.click_at(driver.app.ui.pixels(driver.scene.stage.sign).center)
    settle(driver)
    driver.click(driver.scene.offer[1])


@pytest.mark.parametrize("choose", [by_keys, by_number, by_pad, by_mouse])
@pytest.mark.parametrize("where", ["match", "sandbox"])
def test_a_card_is_kept_and_play_goes_on(driver, where, choose):
    if where == "match":
        scene = driver.open(MatchScene, Setup(seed=1))
    else:
        scene = driver.open(SandboxScene, seed=1)
        scene.session.by_hand = True
    world = scene.stage.world
    offer = deal(driver, world)
    choose(driver)
    assert driver.scene is scene
    assert world.council.hand == [offer[1]]
    assert world.tally[Happening.WINDUP] == world.tally[Happening.DASH] == 0


def test_an_offer_waits_with_a_sign_and_opening_it_holds_the_game(driver):
    match = driver.open(MatchScene, Setup())
    assert "Council" not in driver.read()
    offer, world = deal(driver, match.world), match.world
    assert "Council" in driver.read() and driver.scene is match

    driver.press("g")
    tick = world.tick
    driver.press("return", "1")  # too soon to be meant
    driver.frames(30)
    assert (driver.showing, world.tick) == ("CouncilScene", tick)
    driver.press("escape")
    assert world.tick > tick and world.council.offers == [offer]

    by_keys(driver)
    assert "Council" not in driver.read()
    assert world.rules.council.cards[offer[1]].name in driver.read()
    assert not match.session.entry.unrated


def test_the_same_place_can_be_chosen_from_two_offers_running(driver):
    match = driver.open(MatchScene, Setup(seed=1))
    deal(driver, match.world, 2)
    wanted = [offer[0] for offer in match.world.council.offers]
    for _ in wanted:
        match.stage.choice = 0
        match.session.tick(match.stage.command())
    driver.frames(2)
    assert match.world.council.hand == wanted


def test_the_pause_leads_to_the_offer_and_to_the_hand(driver):
    match = driver.open(MatchScene, Setup(seed=1))
    offer = deal(driver, match.world)
    driver.press("p")
    by_keys(driver)
    assert driver.scene is match and match.world.council.hand == [offer[1]]
    driver.press("p")
    driver.click("Cards")
    assert "Your hand" in driver.read()
    driver.press("escape")
    assert driver.showing == "PauseScene"


def test_a_bots_offer_cannot_be_taken_from_it(driver):
    match = driver.open(MatchScene, Setup(seed=1, bot="idle"))
    deal(driver, match.world)
    by_number(driver)
    assert "Your hand" in driver.read() and match.stage.choice is None


def test_an_overlay_names_the_cards_that_changed_its_numbers(driver):
    world = driver.open(MatchScene, Setup(seed=1)).world
    edits = [{"rule": "morale.zones.field.k", "add": -2}]
    card = {"name": "Straw", "family": "nerve", "text": "", "edits": edits, "held": True}
    changes = {"council.cards.straw": card, "morale.zones.field.k": 6}
    apply(world, SetRules(with_changes(world.base_rules, changes)))
    overlays, line = driver.scene.stage.overlays, "Straw: in the field, k 6 → 4"
    overlays.toggle("weather")
    assert line not in driver.read()
    overlays.toggle("morale")
    assert line in driver.read()
