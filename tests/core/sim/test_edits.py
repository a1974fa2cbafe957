import numpy as np
import pytest

from game.core.rules.kinds import POINT
from game.core.sim.arrays import NOBODY, as_xy
from game.core.sim.commands import (
    AddWall,
    Command,
    Cue,
    DropShield,
    EraseWall,
    Move,
    Remove,
    SetRules,
    SetWeather,
    Spawn,
)
from game.core.sim.edits import apply
from game.core.sim.exhibits.scenery import box
from game.core.sim.exhibits.warlord import MARCHES
from game.core.sim.match import Sandbox, new_match
from game.core.sim.state.world import new_world
from game.core.sim.step import step
from game.core.sim.terrain.arena import Arena, Obstacle
from game.store.rules import load_rules, with_changes
from tests.core.sim.scenes import layer

RULES = load_rules()
WALL = Obstacle(box(190, 0, 20, 400))


@pytest.fixture
def world():
    return new_world(RULES, Arena("Empty", 400, 400), seed=1)


def change(world, changes):
    apply(world, SetRules(with_changes(world.rules, changes)))


@pytest.mark.parametrize("kind", RULES.kinds)
def test_any_kind_can_be_spawned_moved_and_removed(world, kind):
    apply(world, Spawn(kind, 100 + 100j))
    apply(world, Move(0, 300 + 250j))
    assert world.agents.position.tolist() == [300 + 250j]
    assert world.trace.actions.ids.tolist() == [0], "it can explain itself without a step"
    apply(world, Remove(0))
    step(world, Command(strike=True))
    assert (world.agents.living, world.captain.row, world.gate_row) == (0, NOBODY, NOBODY)


def test_a_second_captain_moves_the_first(world):
    apply(world, Spawn("captain", 100 + 100j, 5))
    apply(world, Spawn("captain", 200 + 100j))
    assert world.agents.position.tolist() == [200 + 100j]


def test_paths_and_influence_follow_a_wall_as_it_comes_and_goes(world):
    def across():
        beyond = world.terrain.cells_at(np.array([250 + 200j]))[0]
        path = world.terrain.navigators[POINT].path(*as_xy(np.array([150 + 200j, 250 + 200j])))
        return path is not None, bool(layer(world, "guards")[beyond] > 0)

    apply(world, Spawn("guard", 195 + 200j))
    assert across() == (True, True)
    apply(world, AddWall(WALL))
    assert across() == (False, False)
    assert world.agents.position[0].real <= 190 - RULES.bodies.small
    apply(world, EraseWall(200 + 10j))
    assert across() == (True, True)


def test_erasing_takes_only_the_uppermost_wall(world):
    apply(world, AddWall(WALL))
    apply(world, AddWall(Obstacle(box(0, 0, 400, 20))))
    apply(world, EraseWall(200 + 10j))
    assert world.arena.obstacles == (WALL,)


def test_the_weather_is_held_and_handed_back(world):
    usual = world.weather
    apply(world, SetWeather("stormy"))
    assert world.sky == RULES.weather.stormy
    apply(world, SetWeather(None))
    assert world.weather == usual


@pytest.mark.parametrize(
    "edit",
    [
        Spawn("dragon", 0j),
        Spawn("goblin", 0j, 0),
        Spawn("goblin", 0j, 10**9),
        Spawn("goblin", complex("nan")),
        Move(0, complex("inf")),
        DropShield("door", 0j),
        SetWeather("snow"),
        AddWall(Obstacle(((0, 0), (9, 9), (9, 0), (0, 9)))),
        AddWall(Obstacle(((0, 0), (9, 9), (5, 5)))),
        Cue("again"),
    ],
)
def test_nonsense_is_refused_and_changes_nothing(world, edit):
    apply(world, Spawn("guard", 100 + 100j))
    before = world.state_hash()
    with pytest.raises(ValueError):
        apply(world, edit)
    assert world.state_hash() == before


def test_new_rules_reach_those_who_are_already_there(world):
    apply(world, Spawn("goat", 3 + 200j))
    world.agents.health /= 2
    change(world, {"kinds.goat.health": 100, "kinds.goat.body": "large"})
    assert (world.agents.health[0], world.agents.max_health[0]) == pytest.approx((50, 100))
    assert world.agents.position[0].real >= RULES.bodies.large


def test_a_shield_keeps_its_wear_under_new_rules(world):
    name, shield = world.captain.gear
    world.captain.gear = world.captain.gear._replace(shield=shield.block(attack=0))
    apply(world, DropShield(name, 50 + 50j))
    change(world, {f"shields.{name}.durability": 90})
    assert world.captain.gear.shield.durability == 89
    assert world.loot[0].gear.shield.durability == 90


def test_the_sandbox_takes_up_new_starting_numbers_at_once():
    world = new_match(RULES, MARCHES, seed=1, mode=Sandbox)
    change(world, {"match.villagers": RULES.match.villagers + 7, "match.guards": 1})
    assert (world.count("villager"), world.count("guard")) == (RULES.match.villagers + 7, 1)
