import numpy as np
import pytest

from game.core.sim.systems.spawning import huddle, spawn
from tests.core.sim.scenes import (
    NEUTRAL_MORALE,
    action_of,
    box,
    frozen,
    lattice,
    only,
    play,
    room,
    scene,
)

STILL = frozen("goblin", "guard", "chief", "villager", "ogre")


def ratio_of_first(world):
    play(world, 0.3)
    return world.trace.morale.ratio[0]


@pytest.mark.parametrize(
    ("zone", "guards", "chance"),
    [
        ("forest", 1, 0.316406),
        ("field", 1, 0.133484),
        ("village", 1, 0.050056),
        ("forest", 2, 0.586182),
    ],
)
def test_the_share_that_retreats_is_the_curve_however_long_they_stand(zone, guards, chance):
    changes = NEUTRAL_MORALE | STILL | {"morale.radius": 40, "influence.cell": 64}
    world = scene(changes, size=(6000, 6000), zone=zone)
    duels = lattice(60, 60, 100)
    monsters = spawn(world, "goblin", duels)
    for place in (26, 26j)[:guards]:
        spawn(world, "guard", duels + place)
    play(world, 0.3)
    at_once = world.agents.fleeing[monsters].copy()
    assert at_once.mean() == pytest.approx(chance, abs=3.3 * (chance * (1 - chance) / 3600) ** 0.5)
    play(world, 3)
    assert (world.agents.fleeing[monsters] == at_once).all()


def test_only_near_living_fighters_count():
    world = scene(NEUTRAL_MORALE | STILL)
    spawn(world, "goblin", [300 + 300j, 340 + 300j], nerve=1)
    spawn(world, "guard", 300 + 340j)
    spawn(world, "goblin", 700 + 300j)
    spawn(world, "goblin", 260 + 300j, fleeing=True)
    spawn(world, "guard", 300 + 260j, alive=False)
    spawn(world, "villager", 340 + 340j)
    spawn(world, "goat", 260 + 340j)
    assert ratio_of_first(world) == 2
    assert (world.trace.morale.allies[0], world.trace.morale.enemies[0]) == (2, 1)


def test_with_no_enemy_nobody_retreats():
    world = scene(STILL, zone="forest")
    spawn(world, "goblin", 300 + 300j, nerve=0, health=1)
    assert not only(play(world, 1), "retreat")


def test_strength_makes_a_lone_captain_the_equal_of_three_goblins():
    world = scene(NEUTRAL_MORALE | STILL | {"morale.strength_power": 1})
    spawn(world, "goblin", huddle(300 + 300j, 3), nerve=1)
    spawn(world, "captain", 380 + 300j)
    assert ratio_of_first(world) == pytest.approx(1)


@pytest.mark.parametrize("factor", ["health", "lair", "chief"])
def test_each_factor_scales_the_ratio_its_own_way(factor):
    ratios = []
    for scale in (1, 2):
        changes = NEUTRAL_MORALE | STILL | {f"morale.{factor}.scale": scale}
        world = scene(changes, lairs=((360, 300),))
        spawn(world, "goblin", 300 + 300j, nerve=1, health=2)
        spawn(world, "chief", 300 + 340j, nerve=1)
        spawn(world, "guard", 260 + 300j)
        ratios.append(ratio_of_first(world))
    assert ratios[0] == 2
    assert ratios[1] == pytest.approx(4) if factor == "chief" else ratios[1] < 1.3


def test_a_rout_spreads_and_the_gauge_rises_with_it():
    world = scene(NEUTRAL_MORALE | STILL, zone="forest")
    # Four against four breaks only the first; each who leaves breaks the next.
    spawn(world, "goblin", huddle(300 + 300j, 4), nerve=[0.3, 0.4, 0.55, 0.75])
    spawn(world, "guard", huddle(380 + 300j, 4))
    fled, gauges, events = [], [], []
    for _ in range(4):
        events += play(world, 0.3)
        fled.append(int(world.agents.fleeing.sum()))
        gauges.append(world.trace.bands.gauge[0])
    assert fled == [1, 2, 3, 4]
    assert gauges == sorted(gauges)
    assert gauges[0] < gauges[-1] == 1
    assert len(only(events, "rout")) == 1


def test_retreat_lasts_out_of_sight_and_ends_at_the_lair():
    world = scene(frozen("guard"), zone="forest", lairs=((760, 300),))
    spawn(world, "goblin", 200 + 300j, nerve=0)
    spawn(world, "guard", 120 + 300j)
    events = play(world, 12)
    assert [len(only(events, what)) for what in ("retreat", "escape")] == [1, 1]
    assert abs(only(events, "escape")[0].at[0] - (760 + 300j)) < 80
    assert world.count("goblin") == 0


@pytest.mark.parametrize("seed", range(5))
def test_a_fleer_goes_round_the_defenders(seed):
    world = scene(frozen("guard"), size=(1200, 700), lairs=((1150, 350),), seed=seed)
    [row] = spawn(world, "goblin", 300 + 350j, fleeing=True, escape_tick=0)
    spawn(world, "guard", huddle(650 + 350j, 4))
    nearest = np.inf
    while world.count("goblin") and world.tick < 20 * 60:
        nearest = min(nearest, abs(world.agents.position[row] - (650 + 350j)))
        play(world, 0.1)
    assert world.tally["escape"] == 1
    assert nearest > 70


def test_a_cornered_monster_fights():
    world = scene(frozen("guard"), lairs=((750, 300),), obstacles=room(100, 250, 210, 350))
    [row] = spawn(world, "goblin", 130 + 300j, nerve=0)
    spawn(world, "guard", 170 + 300j)
    events = play(world, 5)
    assert only(events, "retreat")
    assert action_of(world, row) == "last_stand"
    assert only(events, "hit")


@pytest.mark.parametrize("seed", range(3))
def test_a_fleer_in_a_guarded_dead_end_fights_or_gets_out(seed):
    walls = (box(0, 220, 400, 260), box(0, 340, 400, 380))
    world = scene(frozen("guard"), lairs=((760, 300),), obstacles=walls, seed=seed)
    [row] = spawn(world, "goblin", 250 + 300j, nerve=0)
    spawn(world, "guard", [370 + 280j, 370 + 320j, 390 + 300j])
    events = play(world, 7)
    assert only(events, "hit") or only(events, "escape") or world.agents.position[row].real > 420


def test_the_chief_rallies_a_monster_only_once():
    world = scene(STILL | {"morale.rally_holds": 1}, zone="forest")
    spawn(world, "goblin", 300 + 300j, nerve=0)
    spawn(world, "chief", 330 + 300j, nerve=1)
    spawn(world, "guard", huddle(220 + 300j, 4))
    story = [event.what for event in play(world, 9) if event.what in ("retreat", "rally")]
    assert story == ["retreat", "rally", "retreat"]
