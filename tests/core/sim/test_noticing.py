"""Walls hide, agents remember, and a rout is called only when it is safe to turn away."""

import numpy as np
import pytest

from game.core.errors import UserError
from game.core.sim.arrays import NOBODY
from game.core.sim.state.world import new_world
from game.core.sim.step import step
from game.core.sim.systems.spawning import place, spawn, take_out
from game.store.arenas import load_arena
from game.store.rules import load_rules, with_changes
from tests.core.sim.scenes import IDLE, NO_RETREAT, action_of, box, frozen, play, scene, until

STILL = frozen("goblin", "guard")
SURE_TO_RUN = {"morale.zones.field": {"max_chance": 1, "k": 0.5}, "morale.rout_share": 0.5}


def highpass():
    changes = STILL | {"morale.radius": 150, "kinds.guard.sight": 210, "kinds.goblin.sight": 210}
    world = new_world(with_changes(load_rules(), changes), load_arena("highpass"), seed=1)
    world.forced_weather = "cloudy"
    return world


def test_a_guard_sees_past_its_nearest_enemy_if_that_is_behind_a_wall():
    world = highpass()
    spawn(world, "guard", 1320 + 560j)
    hidden, seen = spawn(world, "goblin", [1320 + 695j, 1320 + 400j], nerve=1)
    play(world, 0.3)
    assert world.agents.foe.tolist() == [seen, NOBODY, 0]
    take_out(world, np.array([seen]))
    play(world, 0.3)
    assert world.agents.foe[[0, hidden]].tolist() == [NOBODY, NOBODY]


@pytest.mark.parametrize(("goblin", "counted"), [(1320 + 695j, 0), (1320 + 425j, 1)])
def test_a_monster_counts_only_the_defenders_that_it_can_see(goblin, counted):
    world = highpass()
    spawn(world, "captain", 1320 + 560j)
    spawn(world, "goblin", goblin, nerve=1)
    play(world, 0.3)
    assert world.trace.morale.enemies.tolist() == [counted]
    assert (world.trace.morale.chance[0] > 0) == bool(counted)


def test_a_villager_keeps_running_for_a_while_from_a_monster_that_is_hidden():
    changes = STILL | NO_RETREAT | {"targets.foe.memory": 2, "kinds.villager.speed": 1}
    world = scene(changes, obstacles=(box(340, 0, 350, 280),))
    spawn(world, "villager", 300 + 200j)
    goblin = spawn(world, "goblin", 300 + 280j)
    play(world, 0.3)
    place(world, goblin, np.array([390 + 200j]))
    doings = []
    for _ in range(9):
        play(world, 0.3)
        doings.append(action_of(world, 0))
    assert doings == ["shelter"] * 6 + ["work"] * 3
    assert world.tally["cry"] == 1


def test_a_warband_is_breaking_while_some_fight_and_routed_once_none_does():
    world = scene(STILL | SURE_TO_RUN | {"morale.cornered_after": 4})
    spawn(world, "guard", 300 + 300j + 30j * np.arange(4))
    spawn(world, "goblin", 380 + 300j + 30j * np.arange(4), nerve=[0, 0, 1, 1])
    assert until(world, "breaking").amount.tolist() == [2]
    play(world, 1)
    assert world.tally["rout"] == 0
    take_out(world, np.array([6]))
    play(world, 0.6)
    assert world.tally["rout"] == 0
    world.agents.nerve[:] = 0
    assert until(world, "rout").amount.tolist() == [3]
    play(world, 1)
    assert (world.tally["breaking"], world.tally["rout"]) == (1, 1)


def test_a_kind_with_no_way_to_flee_is_never_counted_as_fled():
    fight = {"goal": "foe", "says": "fights", "preferences": {"routine": 1}}
    changes = {"roles.brawler.actions.fight": fight, "kinds.goblin.role": "brawler"}
    world = scene(frozen("guard") | SURE_TO_RUN | changes)
    spawn(world, "guard", 300 + 300j + 30j * np.arange(4))
    spawn(world, "goblin", 380 + 300j, nerve=0)
    until(world, "hit")
    assert world.trace.morale.chance[0] > 0.5
    assert world.tally["retreat"] == world.tally["breaking"] == world.tally["rout"] == 0


def test_one_in_flight_never_attacks_whatever_its_role_says():
    always = {"goal": "foe", "says": "fights", "preferences": {"healthy": 3}}
    changes = {"roles.raider.actions.fight": always | {"needs": []}, "morale.cornered_after": 4}
    world = scene(frozen("guard") | SURE_TO_RUN | changes, lairs=((750, 300),))
    spawn(world, "guard", 300 + 300j + 30j * np.arange(4))
    spawn(world, "goblin", 335 + 300j, nerve=0)
    for _ in range(120):
        step(world, IDLE)
    assert (world.tally["retreat"], world.tally["windup"]) == (1, 0)


@pytest.mark.parametrize(("share", "villagers", "needed"), [(0.56, 25, 14), (0.57, 25, 15)])
def test_a_share_of_the_villagers_is_not_rounded_up_by_a_hair(share, villagers, needed):
    changes = {"match": {"win_share": share, "draw_share": share, "villagers": villagers}}
    match = with_changes(load_rules(), changes).match
    assert (match.to_win, match.to_draw) == (needed, needed)


def test_a_win_cannot_need_fewer_than_a_draw():
    with pytest.raises(UserError, match=r"win_share .* is under draw_share"):
        with_changes(load_rules(), {"match": {"win_share": 0.2, "draw_share": 0.3}})
