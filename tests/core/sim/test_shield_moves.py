import numpy as np
import pytest

from game.core.sim.clock import ticks
from game.core.sim.commands import Command
from game.core.sim.state.records import Bolt
from game.core.sim.state.world import new_gear
from game.core.sim.step import step
from game.core.sim.systems.combat.aiming import aim_of
from game.core.sim.systems.loot import lay_down
from game.core.sim.systems.spawning import spawn
from game.core.sim.view import view_of
from game.store.rules import load_rules
from tests.core.sim.scenes import NO_RETREAT, box, frozen, only, play, scene, until

HERE = 300 + 300j
FACE, USE, BLOCK = Command(aim=1), Command(aim=1, use_shield=True), Command(aim=1, block=True)
# The tests' own numbers, so that tuning the game does not move them.
MOVES = {
    "clang": {"reach": 100, "stagger": 0.6},
    "riposte": {"reach": 40, "arc": 200, "damage": 1, "stagger": 1, "seconds": 4},
    "throw": {"reach": 170, "arc": 70, "damage": 1, "stagger": 1},
    "charge": {"reach": 34, "damage": 1, "stagger": 1.4, "knockback": 260, "seconds": 0.3},
    "plant": {"reach": 70, "stagger": 1.2, "knockback": 200},
    "dazzle": {"reach": 190, "arc": 80, "stagger": 2, "seconds": 1.5},
    "shieldfall": {"reach": 130, "stagger": 2, "knockback": 300},
}
SIX = list(MOVES)[:-1]
STILL = frozen("goblin")
RULES = (
    NO_RETREAT
    | {f"moves.{name}": {"damage": 0, "dread": 1} | move for name, move in MOVES.items()}
    | {"moves.rest": 2, "moves.bounces": 3, "captain.dash_speed": 480, "captain.bonus": 0}
    | {"kinds.captain.health": 2000, "kinds.captain.weight": 100, "kinds.captain.damage": "1d1+4"}
    | {"kinds.goblin.health": 100, "kinds.goblin.attack": 10, "criticals.critical": 2}
    | {"weather.cloudy.move_price": 1, "captain.shield": "test"}
)


def armed(move, changes=None, durability=12, **parts):
    """The captain, with a shield of guard 3 whose move costs 3."""
    shield = {"guard": 3, "durability": durability, "cards": 0, "move": move, "price": 3}
    world = scene(RULES | {"shields.test": shield} | (changes or {}), **parts)
    spawn(world, "captain", HERE)
    return world


def goblins(world, *offsets):
    rows = spawn(world, "goblin", HERE + np.array(offsets))
    return world.agents.id[rows].tolist()


def reached(events):
    return [key for event in only(events, "move_hit") for key in event.ids.tolist()]


def dazed(world):
    return world.agents.id[world.agents.staggered_until > world.tick].tolist()


def durability(world):
    """Of the one shield, wherever it is."""
    places = [world.captain.gear, world.thrown and world.thrown.gear, *world.carried.values()]
    [gear] = [*filter(None, places), *(loot.gear for loot in world.loot)]
    return gear.shield.durability


def test_every_shipped_shield_has_a_move_of_its_own():
    assert sorted(shield.move for shield in load_rules().shields.values()) == sorted(SIX)


@pytest.mark.parametrize("move", SIX)
def test_a_move_is_paid_for_once_however_long_the_key_is_held(move):
    world = armed(move)
    [event] = only(play(world, 5, USE), "shield_move")
    assert (event.amount[0], durability(world)) == (3, 9)


@pytest.mark.parametrize("move", SIX)
@pytest.mark.parametrize(("has", "left"), [(4, 1), (3, 3), (1, 1)])
def test_a_move_never_spends_the_last_point(move, has, left):
    world = armed(move, durability=has)
    assert view_of(world).can_use_shield == (left < has)
    assert not only(play(world, 0.5, USE), "shieldfall")
    assert durability(world) == left


def test_moves_have_a_rest_between_them():
    world = armed("clang", durability=100)
    used = [tick for tick in range(250) if only(step(world, (USE, FACE)[tick % 2]), "shield_move")]
    assert used == [0, 120, 240]


@pytest.mark.parametrize(("factor", "price"), [(2, 6), (0.1, 1)])
def test_the_weather_sets_the_price_and_no_move_is_free(factor, price):
    world = armed("clang", {"weather.cloudy.move_price": factor})
    assert view_of(world).shield.price == price
    step(world, USE)
    assert durability(world) == 12 - price


def test_a_shield_from_an_old_rules_file_has_no_move(tmp_path):
    path = tmp_path / "old.toml"
    path.write_text('captain.shield = "oak"\nshields.oak = {guard = 4, durability = 9, cards = 1}')
    world = scene(rules=load_rules(path))
    spawn(world, "captain", HERE)
    assert (view_of(world).shield.move, view_of(world).can_use_shield) == ("none", False)
    assert not only(play(world, 0.1, USE), "shield_move")
    assert durability(world) == 9


def test_a_clang_dazes_all_round_but_not_through_a_wall():
    world = armed("clang", STILL, obstacles=(box(250, 250, 350, 254),))
    near = goblins(world, 90, -90, 90j)
    goblins(world, 130, -80j)
    assert not only(play(world, 0.3, USE), "hit")
    assert dazed(world) == near


def test_a_riposte_answers_the_next_blocked_blow_with_a_critical_and_only_that():
    world = armed("riposte")
    goblins(world, 40)
    step(world, USE)
    assert view_of(world).move == "riposte"
    assert until(world, "hit", BLOCK).amount.tolist() == [10]
    assert view_of(world).move is None
    events = play(world, 3, BLOCK)
    assert only(events, "block")
    assert not only(events, "hit")


def test_a_riposte_reaches_a_striker_who_lunged_from_beyond_its_reach():
    world = armed("riposte", {"moves.riposte.reach": 1})
    striker = goblins(world, 40)
    step(world, USE)
    assert until(world, "hit", BLOCK).ids.tolist() == striker


def test_an_arrow_does_not_spend_a_riposte():
    world = armed("riposte")
    spawn(world, "archer", HERE + 150)
    step(world, USE)
    until(world, "block", BLOCK)
    assert view_of(world).move == "riposte"


def test_a_riposte_lapses_and_does_not_pass_to_another_shield():
    waited, swapped = armed("riposte"), armed("riposte")
    play(waited, 4.1, USE)
    step(swapped, USE)
    lay_down(swapped, new_gear(swapped.rules, "tower"), HERE)
    step(swapped, Command(take=True))
    for world in (waited, swapped):
        goblins(world, 40)
        until(world, "block", BLOCK)
        assert not world.tally["move_hit"]


def test_a_thrown_shield_bounces_from_one_to_the_next_and_lands_to_be_taken():
    world = armed("throw", STILL)
    line = goblins(world, 100 + 30j, 180 - 40j, 290, 400)
    goblins(world, -150)
    step(world, USE)
    assert world.captain.gear is None
    assert reached(play(world, 2, FACE)) == line[:3]
    [loot] = world.loot
    assert abs(loot.at - (HERE + 290)) < 60
    world.agents.position[0] = loot.at
    step(world, Command(take=True))
    assert world.captain.gear.shield.durability == 9


@pytest.mark.parametrize("seed", range(6))
def test_a_thrown_shield_always_lands_where_the_captain_can_walk(seed):
    rng = np.random.default_rng(seed)
    world = armed("throw", STILL, size=(400, 400), obstacles=(box(200, 0, 204, 400),))
    spawn(world, "goblin", rng.uniform(20, 380, 4) + 1j * rng.uniform(20, 380, 4))
    step(world, Command(aim=np.exp(1j * seed), use_shield=True))
    play(world, 2)
    [loot] = world.loot
    assert 204 <= loot.at.real <= 400
    assert 0 <= loot.at.imag <= 400


def test_a_charge_bowls_over_each_in_its_lane_once_and_costs_no_stamina():
    world = armed("charge", STILL)
    lane = goblins(world, 50 + 10j, 100 - 20j, 150)
    goblins(world, 100 + 80j, 260, -80)
    events = play(world, 0.5, USE)
    assert reached(events) == dazed(world) == lane
    assert world.agents.position[0].real > 400
    assert world.captain.stamina == world.rules.captain.stamina


def test_a_charge_stops_at_a_wall():
    world = armed("charge", STILL, obstacles=(box(350, 0, 354, 600),))
    goblins(world, 70)
    assert not aim_of(world, "charge").rows.size
    assert not reached(play(world, 0.5, USE))
    assert world.agents.position[0].real < 350


@pytest.mark.parametrize(("attack", "wear"), [(13, [1] * 12), (14, [2] * 6), (30, [5, 5, 2])])
def test_a_planted_shield_takes_blows_by_the_table_and_bursts(attack, wear):
    quick = {"kinds.goblin.windup": 0.05, "kinds.goblin.recovery": 0.05}
    world = armed("plant", quick | {"kinds.goblin.attack": attack}, durability=15)
    step(world, USE)
    world.agents.position[0] = 20 + 20j
    goblins(world, 100)
    events = []
    while not only(events, "shieldfall"):
        assert world.tick < ticks(10)
        events += step(world, FACE)
    assert [event.amount[0] for event in only(events, "block")] == wear
    assert not only(events, "hit")
    assert dazed(world) == [2]
    assert not (world.carried or world.loot or view_of(world).dropped_shields)


def test_a_planted_shield_can_be_taken_up_with_its_wear():
    world = armed("plant")
    step(world, USE)
    assert view_of(world).shield_in_reach.planted
    step(world, Command(take=True))
    assert world.captain.gear.shield.durability == 9
    assert world.agents.living == 1


def test_a_planted_shield_is_no_fighter_in_the_odds_and_lightning_spares_it():
    world = armed("plant", STILL | {"weather.lightning_damage": 50})
    step(world, USE)
    world.agents.position[0] = 20 + 20j
    goblins(world, 160)
    world.bolt = Bolt(HERE + 34, 0)
    assert only(play(world, 0.4), "lightning")
    assert world.trace.morale.enemies.tolist() == [0]
    assert view_of(world).dropped_shields[0].planted


@pytest.mark.parametrize(("sun", "count"), [(1, 1), (1.5, 2)])
def test_a_dazzle_blinds_a_cone_and_further_in_the_sun(sun, count):
    world = armed("dazzle", STILL | {"weather.sunny.keen_sight": sun}, weather="sunny")
    cone = goblins(world, 150 + 50j, 260)
    goblins(world, 60j, -60)
    play(world, 0.2, USE)
    assert dazed(world) == cone[:count]


def test_a_dazzle_turns_an_arrow_back_on_its_archer():
    world = armed("dazzle", {"moves.dazzle.reach": 100, "weather.cloudy.arrow_stray": 0})
    [archer] = spawn(world, "archer", HERE + 190)
    until(world, "shoot")
    world.agents.staggered_until[archer] = ticks(60)  # so that it stands still
    assert until(world, "hit", USE).ids.tolist() == [archer]


@pytest.mark.parametrize("move", ["clang", "throw", "charge", "plant", "dazzle"])
def test_the_aim_foretells_whom_a_move_reaches(move):
    """A throw turns before it gets to the middle of a body, so in a crowd it may pick another."""
    right = someone = 0
    for seed in range(12):
        world, rng = armed(move, STILL | {"kinds.goblin.weight": 100}), np.random.default_rng(seed)
        goblins(world, *(rng.uniform(40, 200, 7) * np.exp(1j * rng.uniform(-2, 2, 7))))
        play(world, 0.3, FACE)
        foretold = world.agents.id[aim_of(world, move).rows].tolist()
        right += sorted(reached(play(world, 1, USE))) == sorted(foretold)
        someone += bool(foretold)
    assert someone >= 6
    assert right >= (9 if move == "throw" else 12)


def test_the_blow_that_breaks_a_shield_bursts_on_all_who_are_near():
    world = armed("none", frozen("wolf"), durability=1)
    near = goblins(world, 40) + spawn(world, "wolf", [HERE - 120]).tolist()
    spawn(world, "wolf", HERE - 170j)
    assert until(world, "shieldfall", BLOCK).amount.tolist() == [130]
    assert (dazed(world), world.captain.gear, world.tally["hit"]) == (near, None, 0)


def test_the_burst_stops_a_second_blow_of_the_same_instant():
    world = armed("none", durability=1)
    goblins(world, 33 + 14j, 33 - 14j)
    assert len(until(world, "swing", BLOCK).ids) == 2
    assert (world.tally["shieldfall"], world.tally["hit"]) == (1, 0)


def test_only_a_blocked_blow_brings_the_shieldfall():
    world = armed("none", durability=1)
    goblins(world, 40)
    events = play(world, 2, FACE) + play(world, 2, Command(aim=-1, block=True))
    assert len(only(events, "hit")) > 1
    assert not only(events, "shieldfall")
    assert durability(world) == 1
