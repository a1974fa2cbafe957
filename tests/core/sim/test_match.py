import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

from game.core.rules.kinds import MONSTER
from game.core.sim.bots import BOTS, Pilot
from game.core.sim.commands import Command
from game.core.sim.exhibits import open_exhibit
from game.core.sim.match import new_match
from game.core.sim.state.records import Bolt
from game.core.sim.step import step
from game.core.sim.systems.combat.harm import wound
from game.core.sim.three_roads import nodes_by_order
from game.lab.runner import Fixture, run
from game.store.arenas import load_arena, shipped_arenas
from game.store.rules import load_rules, with_changes
from tests.benchmarks.watch import watch
from tests.core.sim.scenes import only, play

PEACE = {"warlords.grub.numbers": 0, "match.days": 2, "match.day_seconds": 2}
PEACE |= {"match.last_day_seconds": 2}


def match(changes=None, seed=1, warlord=None, arena="greenvale"):
    return new_match(with_changes(load_rules(), changes or {}), load_arena(arena), seed, warlord)


def slay(world, kind, count):
    rows = world.living(kind).nonzero()[0][:count]
    wound(world, rows, np.full(count, 1e6), np.ones(count, complex))


def test_the_core_runs_without_pygame():
    code = "import sys, game.core.sim.match, game.core.sim.bots; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_seed_decides_the_state():
    hashes = [
        run(match(seed=seed), Pilot(BOTS["novice"], seed), 900).state_hash for seed in (1, 1, 2)
    ]
    assert hashes[0] == hashes[1] != hashes[2]


def test_a_copy_plays_on_alike_and_apart():
    world = match()
    run(world, Pilot(BOTS["veteran"], 1), 500)
    twin, before = world.copy(), world.state_hash()
    play(twin, 5, Command(move=1, strike=True))
    assert world.state_hash() == before
    play(world, 5, Command(move=1, strike=True))
    assert world.state_hash() == twin.state_hash()


def test_the_weather_does_not_depend_on_the_fighting():
    changes = {"match.day_seconds": 3, "match.draw_share": 0}
    idle, veteran = (run(match(changes), Pilot(BOTS[bot], 1), 1200) for bot in ("idle", "veteran"))
    assert idle.weather == veteran.weather
    assert len(idle.weather) == 7


def test_an_ordinary_match_shows_every_mechanic_and_no_fault():
    watched = watch(Fixture(load_rules(), load_arena(), "grub", "novice", 1), strictly=True)
    assert all(
        watched.tally[what] for what in ("block", "kill", "retreat", "shield_broken", "rout")
    )
    assert watched.first_blow < 15
    assert watched.faults == []


@pytest.mark.parametrize(("lost", "result"), [(6, "win"), (7, "draw"), (12, "draw"), (13, "loss")])
def test_the_villagers_decide_the_result(lost, result):
    world = match(PEACE)
    slay(world, "villager", lost)
    report = run(world, Pilot(BOTS["idle"], 1))
    assert (report.result, report.ticks) == (result, 1 if result == "loss" else 240)
    assert len(report.weather) == (1 if result == "loss" else 2)


@pytest.mark.parametrize("villagers", [1, 2, 3, 17, 18, 499, 500])
def test_the_thresholds_are_two_thirds_and_one_third(villagers):
    rules = with_changes(load_rules(), {"match.villagers": villagers})
    needed = [rules.match.to_win, rules.match.to_draw]
    assert needed == [-(-2 * villagers // 3), -(-villagers // 3)]


@pytest.mark.parametrize("kind", ["captain", "gate"])
def test_the_fall_of_the_captain_or_the_gate_loses_at_once(kind):
    world = match()
    slay(world, kind, 1)
    assert only(step(world, Command()), "end")
    assert world.result == "loss"


def test_a_death_on_the_last_tick_counts():
    lethal = {"match.last_day_seconds": 2 + 1 / 60, "weather.lightning_damage": 200}
    world = match(PEACE | lethal)
    play(world, 4)
    assert world.result is None
    world.bolt = Bolt(world.agents.position[world.captain.row], world.tick)
    step(world, Command())
    assert world.result == "loss"


def test_giving_up_loses():
    world = match()
    step(world, Command(give_up=True))
    assert world.result == "loss"


def test_dawn_heals_a_little_and_replaces_one_guard():
    world = match(PEACE)
    play(world, 1)
    slay(world, "guard", 2)
    world.agents.health[world.captain.row] = 10
    play(world, 1.1)
    rules = world.rules
    assert world.count("guard") == rules.match.guards - 1
    healing = rules.match.dawn_healing * rules.kinds["captain"].health
    assert world.agents.health[world.captain.row] == 10 + healing


@pytest.mark.parametrize("warlord", ["grub", "snag", "morrow"])
def test_the_announced_raids_are_the_ones_that_come(warlord):
    short = {"match.days": 4, "match.day_seconds": 2, "match.last_day_seconds": 2}
    world, rams = match(short, warlord=warlord), []
    for day in range(1, 5):
        raids = only(play(world, 2), "raid")
        assert len(raids) == len(set(world.plan.roads)) == (1 if day < 3 else 2)
        for raid, road in zip(raids, world.plan.roads, strict=True):
            assert set(world.agents.road[world.agents.id.searchsorted(raid.ids)]) == {road}
        rams.append(world.count("ram"))
        search = world.plan.search
        assert search is None or world.plan.board_roads[search.best.road] == world.plan.roads[0]
    assert rams == [0, 0, 0, 1]


def test_the_raid_deck_is_the_same_whatever_the_warlords_depth():
    short = {"match.day_seconds": 2, "match.draw_share": 0}
    dealt = []
    for depth in (0, 6):
        world = match(short | {"warlords.grub.depth": depth})
        raids = only(play(world, 10), "raid")
        dealt.append([Counter(raid.kinds.tolist()) for raid in raids])
    assert dealt[0] == dealt[1]
    assert len(dealt[0]) == 8


def test_move_order_changes_the_nodes_examined():
    world = match(warlord="morrow")
    step(world, Command())
    search = world.plan.search
    nodes = nodes_by_order(search.tree.state, len(search.line))
    assert search.nodes == nodes["promising first"] < nodes["promising last"]


@pytest.mark.parametrize("arena", shipped_arenas())
def test_an_unopposed_ram_fells_the_gate_before_dusk_even_in_rain(arena):
    alone = {"match.days": 1, "match.guards": 0, "warlords.grub.numbers": 0}
    alone |= {"raids.last_day.overlord": 0}
    for seed in range(2):
        world = match(alone, seed=seed, arena=arena)
        world.forced_weather = "rainy" if seed else "cloudy"
        assert run(world, Pilot(BOTS["idle"], 1)).result == "loss"
        assert world.count("gate") == 0


def test_the_siege_keeps_its_numbers_and_a_fifth_fight():
    world = open_exhibit("siege", load_rules(), seed=1, agents=600)
    play(world, 15)
    assert 580 <= world.agents.living <= 600 < world.next_id
    assert (world.agents.target >= 0).mean() > 0.2
    assert set(world.warbands) >= set(world.agents.band[world.agents.side == MONSTER])


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: match(warlord="nobody"), "grub"),
        (lambda: match(seed=None), "seed"),
        (lambda: open_exhibit("siege", load_rules(), 1, agents=-1), "agents"),
        (lambda: open_exhibit("siege", load_rules(), 1, agents=10**9), "50,000"),
        (lambda: Command(move=np.nan), "finite"),
        (lambda: Command(aim=(1, 0)), "finite"),
    ],
)
def test_nonsense_is_refused(attempt, cause):
    with pytest.raises(ValueError, match=cause):
        attempt()
