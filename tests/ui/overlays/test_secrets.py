"""Two worlds that differ in one secret are drawn alike in a match, and apart in the sandbox."""

from dataclasses import replace
from functools import cache

import numpy as np
import pygame
import pytest

from game.core.sim.commands import Command
from game.core.sim.match import Sandbox, new_match
from game.core.sim.step import step
from game.core.sim.systems.spawning import spawn
from game.core.sim.systems.warlord import raids_are_out
from game.store.rules import load_rules, with_changes
from game.ui.graphics.canvas import Canvas
from game.ui.overlays import NAMES
from game.ui.stage import Stage
from tests.core.sim.scenes import HAMLET, play


@cache
def feint():
    """The lesser raid is out and the main one is not. The overlays' subject has cause to fear."""
    rules = with_changes(load_rules(), {"raids": {"second_from_day": 1, "delay": 3}})
    world = new_match(rules, HAMLET, 1, "morrow")
    spawn(world, "ogre", world.agents.position[0] + 100)
    play(world, rules.raids.warning + 0.3)
    assert len(world.warbands) == 2
    assert not raids_are_out(world)
    return world


def weather_thresholds(world):
    world.weather_wave.wave.thresholds = 0.05, 8.95


def critical_thresholds(world):
    world.criticals.wave.thresholds = 0.05, 8.95


def main_raid(world):
    world.plan = world.plan._replace(roads=world.plan.roads[::-1], depth=0)


def search(world):
    board = world.plan.board
    world.plan = world.plan._replace(board=board._replace(raids=(40.0, 1.0), villagers=(1.0, 9.0)))


def cards_drawn(world):
    world.raid_deck.pile[-1] = next(
        c for c in world.raid_deck.cards if c != world.raid_deck.pile[-1]
    )


def nerve(world):
    trace = world.trace.morale
    world.agents.nerve[:] = (1 + world.agents.nerve) / 2
    world.trace.morale = replace(trace, nerve=(1 + trace.nerve) / 2)


def order_of_the_decks(world):
    for deck in (world.raid_deck, world.loot_deck):
        deck.pile.reverse()


def dice_to_come(world):
    for rng in (*world.random, world.weather_wave.wave.rng, world.criticals.wave.rng):
        rng.random()


SHOWN_BY = {
    weather_thresholds: "weather",
    critical_thresholds: "chance",
    main_raid: "warlord",
    search: "warlord",
    cards_drawn: "chance",
    nerve: "morale",
}


def drawn(driver, world, names):
    stage, canvas = Stage(driver.app, world, names), Canvas(pygame.Surface((800, 450)))
    stage.overlays.selected = int(world.agents.id[world.living("ogre").argmax()])
    for _ in names:  # panels are painted one a frame
        stage.draw(canvas, canvas.area)
    return pygame.surfarray.array3d(canvas.surface)


def shows(driver, world, names, *changes):
    other = world.copy()
    for change in changes:
        change(other)
    return not np.array_equal(drawn(driver, world, names), drawn(driver, other, names))


@pytest.mark.parametrize("change", SHOWN_BY)
def test_a_match_hides_what_the_sandbox_shows(driver, change):
    world, names = feint().copy(), [SHOWN_BY[change]]
    assert not shows(driver, world, names, change)
    world.mode = Sandbox()
    assert shows(driver, world, names, change)


def test_no_other_overlay_or_crowded_panel_tells_any_secret(driver):
    names = [name for name in NAMES if name != "timing"]
    assert not shows(driver, feint(), names, *SHOWN_BY, order_of_the_decks, dice_to_come)


def test_the_plan_is_shown_from_the_tick_on_which_the_last_raid_sets_out(driver):
    world = feint().copy()
    while not raids_are_out(world):
        events = step(world, Command())
    assert "raid" in [event.what for event in events]
    assert shows(driver, world, ["warlord"], search)
    assert shows(driver, world, ["chance"], cards_drawn)
