"""The result screen tells the truth about how a match ended."""

from dataclasses import replace

import numpy as np
import pytest

from game.core.sim.commands import Command
from game.core.sim.events import Happening
from game.core.sim.systems.combat.harm import wound
from game.core.sim.view import Day
from game.ui.scenes.debrief.story import moments
from game.ui.scenes.match import MatchScene
from game.ui.scenes.session import Setup

pytestmark = pytest.mark.usefixtures("small")


@pytest.mark.parametrize(
    ("kind", "spared", "cause", "ending"),
    [
        ("captain", 0, "captain", "You fell on day 1, with 18 villagers still alive."),
        ("gate", 0, "gate", "The gate was broken on day 1."),
        ("villager", 1, "villagers", "Day 1 left 1 villager alive. A draw needs 6."),
        (None, 0, "gave up", "You gave up the field on day 1."),
    ],
)
def test_each_way_to_lose_is_named(driver, kind, spared, cause, ending):
    match = driver.open(MatchScene, Setup(seed=1))
    match.world.tally[Happening.SHIELD_BROKEN] = 1
    if kind:
        rows = np.flatnonzero(match.world.living(kind))[spared:]
        wound(match.world, rows, np.full(len(rows), 1e6), np.ones(len(rows), complex))
        match.session.tick(Command())
    else:
        match.session.give_up()
    driver.frames(2, 1)
    assert {"Defeat", ending} <= set(driver.read())
    assert match.world.cause == cause
    assert "shield broken" in driver.read()


@pytest.mark.parametrize(
    ("fled_and_lost", "told"),
    [
        ([(5, 3), (2, 0)], ["Day 2 was your finest: 2 raiders", "Day 1 was the darkest: 3"]),
        ([(5, 1), (2, 1)], ["Day 1 was your finest: 5 raiders", "Day 2 was the darkest: 1"]),
        ([(5, 3), (0, 0)], ["Day 1 was the darkest: 3", "Even so, 5 raiders"]),
        ([(1, 0)], ["Day 1 was your finest: 1 raider turned", "Not one villager"]),
        ([(0, 2)], ["No raider fled", "Day 1 was the darkest: 2"]),
    ],
)
def test_no_day_is_both_the_finest_and_the_darkest(fled_and_lost, told):
    days = [
        Day(number, "hot", 9, lost, fled, 0)
        for number, (fled, lost) in enumerate(fled_and_lost, start=1)
    ]
    assert [line[: len(start)] for line, start in zip(moments(days), told, strict=True)] == told


@pytest.mark.parametrize("custom", [False, True])
def test_another_foe_keeps_all_that_was_chosen_but_the_foe(driver, small, tmp_path, custom):
    rules = tmp_path / "mine.toml"
    rules.write_text("[match]\nguards = 2\n")
    setup = Setup("morrow", "highpass", None, rules if custom else None, "Ana", ("morale",))
    driver.open(MatchScene, setup).session.give_up()
    driver.frames(2, 1)
    driver.click("Another foe")
    assert any("unrated" in line for line in driver.read()) == custom
    driver.scene.warlord = "grub"
    driver.click("To battle")
    assert driver.scene.session.setup == replace(setup, warlord="grub")


def test_a_result_that_must_wait_for_the_ladder_says_so(driver):
    match, ladder = driver.open(MatchScene, Setup()), driver.app.ladder
    match.session.entry.first_blow(villagers=18)
    ladder.database.path.chmod(0o444)
    match.session.give_up()
    driver.frames(2, 1)
    assert "Rated later" in driver.read()
    ladder.database.path.chmod(0o644)
    assert ladder.session(1).finished
