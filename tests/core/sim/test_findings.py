"""Each exhibit's table is checked against what happened in it."""

from collections import Counter

import numpy as np

from game.core.rules.campaign import WEATHERS
from game.core.rules.kinds import DEFENDER, VILLAGER
from game.core.sim.clock import THINK_TICKS
from game.core.sim.commands import Command
from game.core.sim.exhibits import open_exhibit
from game.core.sim.step import step
from game.core.sim.terrain.arena import ZONES
from game.store.rules import load_rules


def watch(name, ticks):
    """An exhibit's table, and the events that it should agree with."""
    world, events = open_exhibit(name, load_rules(), seed=3, agents=60), []
    for _ in range(ticks):
        events += step(world, world.mode.command(world) or Command())
    return world, events, {label: rest for label, *rest in world.mode.findings(world)}


def ids(events, *whats):
    return [each for event in events if event.what in whats for each in event.ids.tolist()]


def test_the_retreat_exhibit_counts_those_who_fled_in_each_lane():
    world, events, table = watch("retreat", 20 * THINK_TICKS + 1)
    where = np.concatenate([event.at for event in events if event.what == "retreat"])
    fled = Counter(world.terrain.zone[world.terrain.cells_at(where)].tolist())
    assert [int(table[zone.capitalize()][1]) for zone in ZONES] == [fled[z] for z in range(3)]


def test_the_siege_counts_its_living_fallen_and_fled():
    world, events, table = watch("siege", 240)
    assert int(table["Alive"][0]) == world.agents.alive.sum()
    assert int(table["Fallen"][0]) == len(ids(events, "kill", "death")) > 0
    assert int(table["Fled"][0]) == len(ids(events, "retreat"))


def test_the_weather_exhibit_counts_each_day_once():
    world, _, table = watch("weather", 400)
    days = Counter(dawn.weather for dawn in world.dawns)
    assert f"After {days.total()} days" in table
    for name in WEATHERS:
        assert table[name.capitalize()][1] == f"{days[name] / days.total():.0%}"


def test_the_patrol_exhibit_measures_the_guards_where_they_stand():
    world, _, table = watch("patrol", 120)
    guards, villagers = (world.agents.side == side for side in (DEFENDER, VILLAGER))
    at = world.agents.position
    gaps = [abs(one - other) for one in at[guards] for other in at[guards] if one != other]
    assert table["Guards stand apart by"] == [f"{np.mean(gaps):.0f} px"]
    near = sum(abs(at[guards] - villager).min() < 150 for villager in at[villagers])
    assert table["Villagers with a guard near"] == [f"{near} of {villagers.sum()}"]


def test_the_chance_exhibit_counts_one_roll_for_each_hit():
    world, events, table = watch("chance", 200)
    assert int(table[world.rules.kinds["captain"].damage][0]) == len(ids(events, "hit")) > 0
