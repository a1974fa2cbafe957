"""What the screens say of a warlord, and what the result screen advises."""

from dataclasses import replace

import pytest

from game.core.sim.clock import ticks
from game.core.sim.commands import Command
from game.core.sim.events import Happening
from game.core.sim.match import new_match
from game.core.sim.state.chronicle import ODDS, Chronicle, Fall, Raid, Spending
from game.core.sim.view import view_of
from game.store.arenas import load_arena
from game.store.rules import load_rules
from game.ui.drawing.art import animations
from game.ui.graphics.words import FRIGHT_WORDS
from game.ui.hud.announcement import dawn_news
from game.ui.hud.signature import SECONDS
from game.ui.scenes.choose import ChooseScene
from game.ui.scenes.debrief.advice import advice
from game.ui.scenes.match import MatchScene
from game.ui.scenes.session import Setup
from game.ui.sound.cues import cues
from tests.core.sim.scenes import until
from tests.core.sim.test_warlords import against
from tests.ui.driver import start_fight

RULES = load_rules()


def page(driver):
    return " ".join(driver.read())


def test_each_signature_and_its_answer_are_told_before_the_match(driver, small):
    choose = driver.open(ChooseScene, MatchScene)
    for choose.warlord, lord in RULES.warlords.items():
        assert lord.signature in page(driver)
        assert lord.answer in page(driver)


def test_a_match_opens_with_the_signature_and_soon_drops_it(driver, small):
    match, lord = driver.open(MatchScene, Setup("vex", seed=1)), RULES.warlords["vex"]
    match.fast_forward(30)
    assert f"{lord.signature} Answer: {lord.answer}" in page(driver)
    match.fast_forward(ticks(SECONDS))
    assert "Answer" not in page(driver)


def test_the_warlord_is_announced_and_heard_as_it_comes():
    world = against("korg", {"match.days": 1})
    raid = until(world, Happening.RAID)
    assert dawn_news(view_of(world))[0] == "Last day: Korg Gatebreaker in person!"
    assert "warlord_comes" in {cue.name for cue in cues([raid], world.rules, 0j, "none")}


def test_the_warlord_bears_its_name_and_its_fall_is_seen_and_heard(driver, small, monkeypatch):
    written, words = set(), animations.words
    monkeypatch.setattr(animations, "words", lambda *each: written.add(each[2]) or words(*each))
    match = driver.open(MatchScene, Setup("mire", seed=1))
    start_fight(match, RULES.roster.warlord)
    driver.frames()
    assert "Mother Mire" in written
    match.world.agents.health[-1], heard = 1, set()
    for _ in range(30):
        events = match.stage.tick(Command(aim=1, strike=True))
        heard |= {cue.name for cue in cues(events, RULES, 0j, "none")}
    driver.frames()
    assert "warlord_falls" in heard
    assert "Mother Mire falls!" in written
    assert view_of(match.world).chronicle.warlord_fell


def ended(lord="grub", falls=(), unused=(), **fields):
    """The view of a match in which all but the `unused` has happened."""
    view = view_of(new_match(RULES, load_arena(), 1, lord))
    used = {"retreat", "banner", "shield_move", "parry"} - set(unused)
    tally = frozendict(view.tally | dict.fromkeys(used, 1) | fields.pop("tally", {}))
    chronicle = Chronicle(tuple(Fall(*fall, 1) for fall in falls))
    result = "loss" if "cause" in fields else fields.pop("result", "draw")
    return replace(view, tally=tally, chronicle=chronicle, result=result, **fields)


def lost_by(road):
    end = next(each for each in load_arena().roads if each.name == road).points[-1]
    return "villager", "wolf", complex(*end)


FELL = {"cause": "captain", "falls": [("captain", "ogre", 0j)]}


@pytest.mark.parametrize(
    ("match", "start"),
    [
        ({"cause": "gate", "falls": [("gate", "ram", 0j)]}, "The gate fell to a ram. A ram never"),
        ({"cause": "gate", "falls": [("gate", "goblin", 0j)]}, "The gate fell to a goblin. When"),
        ({"cause": "captain", "falls": [("captain", None, 0j)]}, "You fell to lightning."),
        (FELL | {"_held": None}, "You fell to an ogre with no shield. Without"),
        (FELL | {"unused": ["parry"]}, "You fell to an ogre, and never parried"),
        (FELL, "You fell to an ogre with a shield in hand"),
        ({"lord": "snag", "plundered": 2}, "You lost 2 shields to thieves"),
        ({"lord": "vex", "tally": {"topple": 1}}, "Your banner was torn down 1 time."),
        ({"lord": "morrow", "tally": {"escape": 9}}, "You let 9 raiders get away"),
        ({"tally": {"escape": 9}, "unused": ["shield_move"]}, "You never used a shield's move"),
        ({"unused": ["retreat"]}, "No raider fled"),
        ({"unused": ["banner"], "falls": [lost_by("north")]}, "You never planted the banner"),
        ({"offers_waiting": 3}, "You left 3 offers"),
        (
            {"falls": [lost_by("north"), lost_by("south"), lost_by("south")]},
            "You lost 2 villagers nearest the end of the south road",
        ),
        ({"result": "win"}, "Not one villager was lost. Take on Snagtooth"),
        ({"result": "win", "lord": "morrow"}, "Not one villager was lost, and no warlord"),
    ],
)
def test_the_advice_is_true_of_the_match(match, start):
    assert advice(ended(**match)).startswith(start)


@pytest.mark.parametrize("scale", [1, 1.25])
def test_a_crowded_chronicle_is_told_whole(driver, scale):
    driver.app.change_settings(interface_scale=scale)
    match = driver.open(MatchScene, Setup("korg", seed=1))
    killers, causes = ["goblin", "goblin", "torchbearer", "overlord"], [ODDS, *FRIGHT_WORDS, None]
    match.world.mode.chronicle = Chronicle(
        tuple(Fall("villager", kind, 300 + 300j, 1) for kind in killers),
        tuple(Raid(band, 1 + band // 2, (), cause) for band, cause in enumerate(causes)),
        tuple(Spending(name, (("ogre", 9),), 3, 2, 4, 1) for name in RULES.shields),
    )
    match.world.council.hand = ["levy"]
    match.session.give_up()
    driver.frames(2, 1)
    lines = set(driver.read())
    if scale > 1:
        driver.click("tabs", 0.75)
        lines |= set(driver.read())
    assert {"2 by goblin", "1 by torchbearer", "1 by warlord", "Levy", "Try next"} <= lines
    assert {"Plain odds", "Other frights", "Never broke", "Pot lid", "Mirror"} <= lines
    assert any(line.endswith("2 throws, 1 shieldfall") for line in lines)
