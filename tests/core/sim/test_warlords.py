"""Each signature at work, and the warlord in person. Tuned numbers come from the rules."""

from collections import Counter

import numpy as np
import pytest

from game.core.rules.campaign import WEATHERS
from game.core.sim.bots import Pilot, Veteran
from game.core.sim.clock import ticks
from game.core.sim.commands import Command
from game.core.sim.events import Happening
from game.core.sim.match import new_match
from game.core.sim.state.world import new_world
from game.core.sim.step import step
from game.core.sim.systems.loot import drop_loot
from game.core.sim.systems.morale.dread import frighten
from game.core.sim.systems.spawning import spawn
from game.store.arenas import load_arena
from game.store.rules import load_rules, with_changes
from tests.benchmarks.tricks import skilled
from tests.core.sim.scenes import HAMLET, IDLE, NO_RETREAT, frozen, only, play, spawn_hurt, until

RULES = load_rules()
FAR_END = 1000 + 200j
QUIET = {
    "match": {"days": 9, "day_seconds": 2, "guards": 0, "villagers": 2, "goats": 0},
    "match.win_share": 0,
    "match.draw_share": 0,
    "kinds.captain.health": 1000,
    "kinds.villager.health": 1000,
    "raids": {"growth": 0, "second_from_day": 100},
}
BLOCK = Command(aim=1, block=True)
LONG_DAY = {"match.day_seconds": 60}
ALL_FLEE = {"morale.zones.field": {"max_chance": 1, "k": 1}, "kinds.captain.strength": 10}


def against(lord, changes=None, raid=None, escorted=False, seed=1):
    """A match whose raids hold only those, and the warlord's escort if it is asked for."""
    terms = {"numbers": 1, "depth": 0, "deck": ["test"]}
    if not escorted:
        terms["escort"] = dict.fromkeys(RULES.warlords[lord].escort, 0)
    quiet = QUIET | {f"warlords.{lord}": terms, "raids.cards.test": raid or {"goblin": 0}}
    rules = with_changes(with_changes(RULES, quiet), changes or {})
    world = new_match(rules, HAMLET, seed, lord)
    world.forced_weather = "cloudy"
    return world


def raiders(world, event):
    return Counter(world.tables.kinds.names[kind] for kind in event.kinds)


def next_raid(world):
    return raiders(world, until(world, Happening.RAID))


def spawn_fleeing(world, kind, at):
    band = world.next_id
    spawn(world, kind, at, fleeing=True)
    world.warbands[band].fled = len(at)


def stand(world, at):
    world.agents.position[world.captain.row] = at


@pytest.mark.parametrize(
    ("lord", "kind"),
    [
        ("snag", "cutpurse"),
        ("mire", "bogwife"),
        ("korg", "mauler"),
        ("korg", "ram"),
        ("vex", "stalker"),
        ("ashen", "torchbearer"),
    ],
)
def test_an_escort_joins_the_main_raid_before_the_last_day(lord, kind):
    world = against(lord, frozen(*RULES.kinds_of("monster")) | {"match.days": 30}, escorted=True)
    while not world.count(kind) and world.day < 20:
        play(world, 1)
    assert world.count(kind)
    assert RULES.warlords[lord].signature and RULES.warlords[lord].answer


@pytest.mark.parametrize("caught", [False, True])
def test_a_shield_that_a_cutpurse_gets_home_swells_the_raids(caught):
    days = {"match.day_seconds": 8}
    world = against("snag", frozen("goblin") | NO_RETREAT | days, {"goblin": 20})
    stand(world, FAR_END)
    assert next_raid(world) == {"goblin": 20}
    drop_loot(world, 700 + 90j)
    spawn(world, "cutpurse", 750 + 90j)
    until(world, Happening.STEAL)
    assert not world.loot
    if caught:
        thief = world.living("cutpurse")
        world.agents.health[thief] = 1
        stand(world, world.agents.position[thief][0] - 20)
        until(world, Happening.KILL, Command(aim=1, strike=True), seconds=1)
        assert len(world.loot) == 1
    else:
        until(world, Happening.ESCAPE)
    swollen = 20 * (1 + world.rules.raids.plunder)
    assert swollen >= 21
    assert next_raid(world)["goblin"] == (20 if caught else pytest.approx(swollen, abs=0.99))


def test_a_cutpurse_keeps_its_slow_pace_however_frightened():
    world = against("snag", ALL_FLEE | LONG_DAY)
    play(world, 0.1)
    drop_loot(world, 700 + 90j)
    spawn(world, "cutpurse", 750 + 90j)
    until(world, Happening.STEAL)
    stand(world, 600 + 90j)
    frighten(world, "leader", 700 + 90j)
    play(world, 1)
    laden = world.rules.roles["cutpurse"].actions["abscond"].top_speed
    assert world.agents.speed[world.living("cutpurse")].tolist() == [laden]


def test_a_bogwife_heals_the_hurt():
    world = against("mire", frozen("ogre") | NO_RETREAT | LONG_DAY)
    (ogre,) = spawn_hurt(world, "ogre", 900 + 200j, 0.2)
    spawn(world, "bogwife", FAR_END)
    healed = sum(event.amount.sum() for event in only(play(world, 3), Happening.HEAL))
    assert healed > 0
    assert world.agents.health[ogre] == pytest.approx(0.2 * RULES.kinds["ogre"].health + healed)


@pytest.mark.parametrize("comrade", ["bogwife", "goblin"])
def test_a_bogwife_calls_back_one_who_flees(comrade):
    world = against("mire", NO_RETREAT | LONG_DAY)
    stand(world, 100 + 200j)
    spawn_fleeing(world, "goblin", [950 + 200j])
    spawn(world, comrade, FAR_END)
    assert bool(only(play(world, 3), Happening.RALLY)) == (comrade == "bogwife")


@pytest.mark.parametrize(
    ("lord", "skies"), [("mire", ("stormy", "rainy")), ("ashen", ("sunny", "hot"))]
)
def test_a_warlord_pushes_the_weather(lord, skies):
    def share(lord):
        wave = new_world(RULES, HAMLET, 1, lord).weather_wave
        return np.mean([WEATHERS[wave.advance()] in skies for _ in range(3000)])

    assert share(lord) > share("grub") + 0.05


def test_a_mauler_passes_a_villager_by_to_wear_the_captains_shield_down():
    def wear(kind):
        world = against("korg", NO_RETREAT | LONG_DAY | {"kinds.villager.speed": 0})
        stand(world, 700 + 200j)
        spawn(world, "villager", 1040 + 200j)
        spawn(world, kind, FAR_END)
        return sum(x.amount.sum() for x in only(play(world, 6, BLOCK), Happening.BLOCK))

    assert wear("goblin") == 0
    assert wear("mauler") >= RULES.shields[RULES.captain.shield].durability / 3


def test_an_early_ram_that_nobody_stops_breaks_the_gate():
    world = against("korg", LONG_DAY | {"warlords.korg.escort": {"ram": 1}})
    stand(world, FAR_END)
    until(world, Happening.END, seconds=30)
    assert (world.day, world.cause) == (1, "gate")


@pytest.mark.parametrize("lord", ["grub", "vex"])
def test_vex_holds_her_main_raid_back_behind_the_lesser(lord):
    two = {"raids.second_from_day": 1}
    world = against(lord, frozen("goblin") | NO_RETREAT | LONG_DAY | two, {"goblin": 10})
    set_out = {}
    while len(set_out) < 2 and world.tick < ticks(15):
        for event in only(play(world, 1 / 60), Happening.RAID):
            set_out["main" if len(event.ids) == 10 else "lesser"] = world.tick
    held_back = set_out["main"] - set_out["lesser"]
    assert held_back == pytest.approx(ticks(world.rules.raids.delay), abs=1)
    assert (held_back > 0) == (lord == "vex")


def test_a_stalker_tears_the_banner_down_and_it_cannot_be_planted_for_a_while():
    world = against("vex", NO_RETREAT | LONG_DAY)
    play(world, 0.1, Command(banner_at=1000 + 60j))
    spawn(world, "stalker", 1000 + 340j)
    until(world, Happening.TOPPLE, seconds=5)
    play(world, 0.1, Command(banner=True))
    assert world.banner is None


def test_with_the_banner_furled_a_stalker_comes_for_the_captain():
    world = against("vex", NO_RETREAT | LONG_DAY)
    stand(world, 700 + 200j)
    spawn(world, "stalker", FAR_END)
    hit = until(world, Happening.HIT, IDLE, seconds=5)
    assert raiders(world, hit) == {"captain": 1}


def test_the_ashen_queens_warbands_shed_dread_sooner():
    def dread_left(lord):
        world = against(lord, frozen("goblin") | NO_RETREAT | LONG_DAY)
        (goblin,) = spawn(world, "goblin", FAR_END)
        frighten(world, "fall", FAR_END)
        play(world, 4)
        return world.agents.dread[goblin]

    assert 0 < dread_left("ashen") < 0.8 * dread_left("grub")


def test_a_torchbearer_steadies_a_warband_and_its_fall_frightens_it():
    world = against("ashen", frozen("goblin", "torchbearer") | NO_RETREAT | LONG_DAY)
    stand(world, FAR_END - 30)
    (goblin,) = spawn(world, "goblin", FAR_END + 60)
    spawn_hurt(world, "torchbearer", FAR_END, 0.01)
    play(world, 0.4)
    assert world.trace.morale.factors["chief"][0] > 1
    until(world, Happening.KILL, Command(aim=1, strike=True), seconds=1)
    play(world, 0.4)
    assert world.trace.morale.factors["chief"][0] == 1
    assert world.agents.dread[goblin] > world.rules.morale.dread.frights.fall


@pytest.mark.parametrize("lord", ["grub", "morrow"])
def test_those_who_flee_come_back_under_morrow(lord):
    world = against(lord, frozen("goblin") | {"match.day_seconds": 4}, {"goblin": 1})
    next_raid(world)
    spawn_fleeing(world, "wolf", [470 + 310j] * 10)
    assert sum(len(each.ids) for each in only(play(world, 3), Happening.ESCAPE)) == 10
    back = next_raid(world)["wolf"]
    assert back == pytest.approx(10 * world.rules.raids.returning, abs=0.99)
    assert (back > 0) == (lord == "morrow")
    assert next_raid(world)["wolf"] == 0


@pytest.mark.parametrize("lord", RULES.warlords)
def test_on_the_last_day_the_warlord_comes_in_person_for_the_captain_and_never_flees(lord):
    days = {"match.days": 2, "match.last_day_seconds": 30, "raids.last_day": {"ram": 0}}
    world, kind = against(lord, days | ALL_FLEE), RULES.roster.warlord
    assert next_raid(world) == {kind: 1}
    assert world.day == 2
    assert world.rules.sprite_of(kind) == RULES.warlords[lord].figure
    assert raiders(world, until(world, Happening.HIT, seconds=8)) == {"captain": 1}
    assert world.tally[Happening.RETREAT] == 0


@pytest.mark.parametrize("answers", [True, False])
def test_a_bot_that_answers_vex_keeps_its_banner_from_a_stalker(answers):
    alone = {"kinds.stalker.health": 2000, "warlords.vex.numbers": 0}
    world = new_match(with_changes(RULES, LONG_DAY | alone), load_arena(), 1, "vex")
    play(world, 0.5)
    spawn(world, "stalker", world.terrain.roads[0, 0])
    bot = Pilot(skilled(Veteran, answers=answers), 1)
    while world.tick < ticks(12):
        step(world, Command(banner_at=bot(world).banner_at))
    assert bool(world.tally[Happening.TOPPLE]) != answers
