"""The banner and its company through the real step, and the muster that foresees them."""

import numpy as np
import pytest

from game.core.sim.bots import Pilot, Veteran
from game.core.sim.commands import Command
from game.core.sim.explain.muster import muster
from game.core.sim.match import new_match
from game.core.sim.step import step
from game.core.sim.systems.spawning import huddle, spawn
from game.core.sim.view import view_of
from game.store.arenas import DEFAULT_ARENA, load_arena
from game.store.rules import load_rules, with_changes
from tests.benchmarks.tricks import skilled
from tests.core.sim.scenes import NO_RETREAT, box, frozen, only, play, room, scene, until

HERE, THERE = 100 + 300j, 600 + 300j
COMPANY = {"company": {"radius": 150, "worth": 3, "carry_speed": 0.5, "lost_for": 2}}


def field(changes=None, **parts):
    world = scene(COMPANY | (changes or {}), **parts)
    spawn(world, "captain", HERE)
    return world


def test_it_is_planted_once_for_a_press_and_falls_in_time():
    world = field({"captain.banner_time": 2})
    assert len(only(play(world, 1.9, Command(banner_at=THERE)), "banner")) == 1
    assert world.banner.at == THERE
    play(world, 0.2)
    assert world.banner is None


@pytest.mark.parametrize("at", [THERE, -50 - 50j, 1e9 + 300j])
def test_it_stands_on_the_nearest_free_ground_as_foreseen(at):
    world = field(obstacles=(box(560, 200, 700, 400),))
    foreseen = muster(world, at).at
    step(world, Command(banner_at=at))
    assert world.banner.at == foreseen != at
    assert world.terrain.sees(np.array([foreseen]), np.array([HERE]))[0] or at.real > 800


def test_held_it_is_carried_slowly_and_the_guards_march_with_it():
    world = field(size=(1400, 600))
    guards = spawn(world, "guard", huddle(HERE + 60j, 3))
    play(world, 0.5, Command(banner=True))
    play(world, 6, Command(banner=True, move=1))
    here = world.agents.position[0]
    assert here.real - 100 == pytest.approx(6 * 0.5 * world.rules.kinds["captain"].speed, rel=0.05)
    assert view_of(world).carrying_banner
    assert (abs(world.agents.position[guards] - here) < 200).all()
    play(world, 1, Command(move=1))
    assert world.banner.at == pytest.approx(here, abs=3)
    assert not world.banner.carried


def test_the_company_is_the_guards_in_the_ring_and_in_sight():
    world = field(frozen("guard", "villager"), obstacles=(box(650, 200, 660, 400),))
    guards = spawn(world, "guard", THERE + np.array([-140, -160, 100]))
    spawn(world, "villager", THERE + 40j)
    play(world, 0.5, Command(banner_at=THERE))
    assert world.agents.in_company.nonzero()[0].tolist() == [guards[0]]
    assert view_of(world).company == 1


@pytest.mark.parametrize(("weather", "worth"), [("cloudy", 3), ("sunny", 6)])
def test_each_of_the_company_counts_for_its_worth_in_the_odds(weather, worth):
    changes = {"weather.sunny.company_worth": 2, "morale.strength_power": 1}
    world = field(frozen("guard", "goblin") | NO_RETREAT | changes, weather=weather)
    spawn(world, "guard", huddle(THERE, 2))
    spawn(world, "goblin", THERE + 90)
    play(world, 0.5)
    alone = world.trace.morale.ratio[0]
    play(world, 0.5, Command(banner_at=THERE))
    assert world.trace.morale.ratio[0] == pytest.approx(alone / worth)
    assert view_of(world).company_worth == worth


def test_a_stalker_tears_it_down_and_it_cannot_be_planted_for_a_while():
    world = field(size=(2000, 600))
    spawn(world, "stalker", 1800 + 300j)
    step(world, Command(banner_at=1600 + 300j))
    until(world, "topple")
    assert view_of(world).banner_wait == pytest.approx(2, abs=0.05)
    play(world, 1, Command(banner_at=THERE))
    assert world.banner is None
    play(world, 1)
    step(world, Command(banner_at=HERE))
    assert world.banner.at == HERE


def test_in_a_storm_every_bolt_falls_by_the_banner():
    world = field({"weather.stormy.lightning": 40}, weather="stormy")
    marks = only(play(world, 12, Command(banner_at=THERE)), "lightning_mark")
    assert len(marks) > 2
    assert all(abs(mark.at[0] - THERE) < 2 * world.rules.weather.lightning_radius for mark in marks)


def test_the_muster_foretells_who_comes_and_when_and_changes_nothing():
    rules = with_changes(load_rules(), {"warlords.grub.numbers": 0, "match.day_seconds": 100})
    arena, right, came, late = load_arena(DEFAULT_ARENA), [], [], []
    for seed in range(8):
        world = new_match(rules, arena, seed, "grub")
        world.forced_weather = "cloudy"
        play(world, 1)
        at = np.random.default_rng(seed).choice(world.terrain.roads.ravel())
        before, foreseen, joined = world.state_hash(), muster(world, at), {}
        assert world.state_hash() == before
        for second in range(1, 19):
            play(world, 1, Command(banner_at=at))
            joined = dict.fromkeys(world.agents.id[world.agents.in_company], second) | joined
        came += [answer.id in joined for answer in foreseen.answers]
        right += [(answer.id in joined) != bool(answer.excuse) for answer in foreseen.answers]
        late += [joined[each.id] - each.seconds for each in foreseen.coming if each.id in joined]
    assert np.mean(right) >= 0.85
    assert np.mean(right) > max(np.mean(came), 1 - np.mean(came)), "better than a fixed answer"
    assert np.median(np.abs(late)) < 2


def test_one_that_stays_away_says_why():
    pulls = {"landscapes.guard.pulls": {"villagers": 3, "banner": 2}, "captain.banner_time": 12}
    tough = {"kinds.goblin.health": 2000}
    changes = frozen("villager", "goblin") | NO_RETREAT | pulls | tough
    world = scene(changes, size=(3000, 1200), obstacles=room(20, 20, 120, 120))
    places = np.array([THERE - 250, 70 + 70j, 600 + 850j, 1200 + 300j, 2900 + 1100j])
    guards = spawn(world, "guard", places)
    spawn(world, "captain", 20 + 1180j)
    spawn(world, "villager", huddle(600 + 900j, 8))
    spawn(world, "goblin", 1240 + 300j)
    play(world, 1)
    excuses = [answer.excuse for answer in muster(world, THERE).answers]
    assert excuses == ["", "no way", "minds villagers", "fighting", "too far"]
    play(world, 8, Command(banner_at=THERE))
    assert world.agents.in_company[guards].tolist() == [True, False, False, False, False]


def test_in_a_storm_the_veteran_keeps_its_guards_from_the_bolts():
    def guards_left(bot):
        quiet = {"warlords.grub.numbers": 0, "match.day_seconds": 100}
        world = new_match(with_changes(load_rules(), quiet), load_arena(), 1, "grub")
        world.forced_weather, pilot = "stormy", Pilot(bot, 1)
        step(world, Command(banner_at=complex(*world.arena.homes[0])))
        while world.tick < 900:
            step(world, pilot(world))
        return world.count("guard")

    assert guards_left(Veteran) > guards_left(skilled(Veteran, weather=False))
