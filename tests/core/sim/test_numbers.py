"""Each rule of walking and fighting has the size of effect that it states."""

import cmath
import math

import numpy as np
import pytest

from game.core.sim.clock import THINK_TICKS
from game.core.sim.commands import Command
from game.core.sim.state.records import Bolt
from game.core.sim.step import step
from game.core.sim.systems.spawning import place, spawn
from tests.core.sim.scenes import NO_RETREAT, frozen, only, play, scene, until

HERE = 300 + 300j
BLOCK, STRIKE = Command(aim=1, block=True), Command(aim=1, strike=True)
STEADY = NO_RETREAT | {"combat.knockback": 0, "captain.shield": "tower"}
STEADY |= {f"kinds.{kind}.health": 2000 for kind in ("captain", "goblin", "ogre")}
DAZING = {"moves.shieldfall": {"stagger": 2, "knockback": 0, "damage": 0, "reach": 100}}
DUMMIES = frozen("goblin", "ogre", "villager")


def captain(changes=None, **parts):
    world = scene(STEADY | (changes or {}), **parts)
    spawn(world, "captain", HERE)
    return world


def walked(world, seconds, command):
    start = world.agents.position[0]
    play(world, seconds, command)
    return abs(world.agents.position[0] - start)


def test_a_critical_or_glancing_blow_scales_the_roll():
    changes = {"criticals": {"critical": 3, "glancing": 0.5}, "kinds.captain.recovery": 0.05}
    world = captain(DUMMIES | changes | {"kinds.captain.damage": "1d2*10"})
    spawn(world, "ogre", HERE + 50)
    dealt = {}
    while len(dealt) < 3 or world.tick < 200:
        events = {event.what: event for event in step(world, STRIKE)}
        if "hit" in events:
            grade = next(iter(events.keys() & {"critical", "glance"}), "solid")
            dealt.setdefault(grade, set()).add(events["hit"].amount[0])
    assert dealt["glance"] <= {5, 10} and dealt["solid"] <= {10, 20}
    assert dealt["critical"] <= {30, 60}


@pytest.mark.parametrize(("move", "share"), [(1, 1), (1 + 1j, 1), (-40j, 1), (0.3 + 0.4j, 0.5)])
def test_the_captain_is_no_faster_on_a_diagonal(move, share):
    world = captain({"kinds.captain.speed": 100})
    assert walked(world, 0.5, Command(move=move)) == pytest.approx(50 * share)


def test_a_dash_is_paid_for_and_refused_without_the_stamina():
    rules = {"stamina": 100, "dash_cost": 40, "stamina_return": 0, "dash_time": 0.1}
    world = captain({"captain": rules | {"dash_speed": 500}, "kinds.captain.speed": 1})
    assert walked(world, 1, Command(aim=1, dash=True)) == pytest.approx(2 * 50)
    assert (world.tally["dash"], world.captain.stamina) == (2, 20)


@pytest.mark.parametrize("might", [0.5, 2])
def test_a_guards_might_scales_its_blows(might):
    world = scene(STEADY | DUMMIES | {"kinds.guard.damage": "1d2*10", "kinds.goblin.strength": 0.1})
    spawn(world, "guard", HERE)
    spawn(world, "goblin", HERE + 35)
    world.agents.might[0] = might
    assert until(world, "hit").amount[0] in (10 * might, 20 * might)


def test_a_hit_knocks_its_victim_straight_back_by_less_the_heavier_it_is():
    def knocked(weight):
        world = captain(
            DUMMIES | {"combat.knockback": 150, "kinds.goblin": {"weight": weight, "speed": 0.01}}
        )
        spawn(world, "goblin", HERE + 45)
        until(world, "hit", STRIKE)
        play(world, 0.2)
        return world.agents.position[1] - (HERE + 45)

    assert knocked(1).real > 6
    assert knocked(1) == pytest.approx(3 * knocked(3).real, abs=1)


@pytest.mark.parametrize(("turned", "outcome"), [(55, "block"), (-55, "block"), (65, "hit")])
def test_the_shield_covers_its_arc_and_no_more(turned, outcome):
    world = captain({"captain.block_arc": 120})
    spawn(world, "goblin", HERE + 35)
    until(world, "swing", Command(aim=cmath.rect(1, math.radians(turned)), block=True))
    assert (world.tally[outcome], world.tally["block"] + world.tally["hit"]) == (1, 1)


def wound_up(kind="ogre", changes=None):
    """The captain, and a monster whose blow falls in a second."""
    world = captain({f"kinds.{kind}.windup": 1, f"kinds.{kind}.reach": 24} | (changes or {}))
    spawn(world, kind, HERE + 45)
    until(world, "windup", Command(aim=1))
    return world


@pytest.mark.parametrize(("lowered", "parries"), [(0.2, 0), (0.4, 1)])
def test_a_parry_needs_a_rest_since_the_shield_was_last_up(lowered, parries):
    world = wound_up(changes={"captain": {"parry_rest": 0.3, "parry_window": 0.2}})
    play(world, 0.9 - lowered, BLOCK)
    play(world, lowered, Command(aim=1))
    until(world, "block", BLOCK)
    assert world.tally["parry"] == parries


@pytest.mark.parametrize("kind", ["goblin", "ogre"])
def test_a_crowd_on_one_spot_spreads_until_nobody_overlaps(kind):
    world = scene(DUMMIES)
    spawn(world, kind, HERE + np.arange(3) * (1 + 1j) ** np.arange(3))
    play(world, 1.5)
    apart = abs(world.agents.position - np.roll(world.agents.position, 1))
    touching = 2 * getattr(world.rules.bodies, world.rules.kinds[kind].body)
    assert apart.min() > touching - 3


def arrow_past(shooter, target, bystander):
    """Who is hit when someone steps into the path of an arrow that has been loosed."""
    bow = {"ranged": True, "reach": 300, "sight": 300, "recovery": 5}
    still = [kind for kind in (target, bystander) if kind != "captain"]
    world = scene(STEADY | frozen(*still) | {f"kinds.{shooter}": bow})
    for kind, at in ((shooter, HERE), (target, HERE + 170), (bystander, 790 + 590j)):
        spawn(world, kind, at)
    until(world, "shoot")
    place(world, np.array([2]), (world.agents.position[:1] + world.agents.position[1:2]) / 2)
    return [int(hit.ids[0]) for hit in only(play(world, 1), "hit")]


@pytest.mark.parametrize(
    ("shooter", "target", "bystander", "victim"),
    [
        ("archer", "villager", "captain", 2),
        ("archer", "villager", "guard", 1),
        ("archer", "guard", "goblin", 1),
        ("guard", "goblin", "captain", 1),
    ],
)
def test_an_arrow_hits_its_target_or_the_captain_if_it_is_a_monsters(
    shooter, target, bystander, victim
):
    assert arrow_past(shooter, target, bystander) == [victim]


@pytest.mark.parametrize(("aside", "hits"), [(10, 1), (25, 0)])
def test_an_arrow_misses_one_who_steps_aside(aside, hits):
    world = captain({"bodies.small": 12})
    spawn(world, "archer", HERE + 190)
    until(world, "shoot")
    place(world, np.array([0]), np.array([HERE + 1j * aside]))
    assert len(only(play(world, 0.8), "hit")) == hits


@pytest.mark.parametrize(("doing", "share"), [("block", 0.25), ("strike", 0.5)])
def test_blocking_and_striking_slow_the_captain(doing, share):
    slow = {"captain": {"block_speed": 0.25, "strike_speed": 0.5}, "kinds.captain.speed": 100}
    command = Command(move=1, **{doing: True})
    assert walked(captain(slow), 0.5, command) == pytest.approx(50 * share)


def test_the_captain_cannot_strike_from_behind_the_shield():
    world = captain()
    play(world, 0.5, Command(strike=True, block=True))
    assert world.captain.blocking
    assert world.tally["windup"] == 0


def test_the_banner_falls_when_its_time_is_up():
    world = captain({"captain.banner_time": 1})
    step(world, Command(banner=True))
    play(world, 0.9)
    assert world.banner
    play(world, 0.2)
    assert world.banner is None


@pytest.mark.parametrize(("stepped", "hits"), [(20, 1), (45, 0), (-90, 0)])
def test_a_blow_lunges_a_little_past_its_reach_and_only_forwards(stepped, hits):
    world = wound_up("goblin", {"combat.lunge": 25, "bodies.small": 12})
    world.agents.position[0] -= stepped  # from 45 px, of a reach of 48; −90 is behind it
    until(world, "swing")
    assert world.tally["hit"] == hits


def seconds_between_blows(world, command):
    until(world, "swing", command)
    first = world.tick
    until(world, "swing")
    return (world.tick - first) / 60


@pytest.mark.parametrize(("durability", "wait"), [(500, 0.5), (1, 2)])
def test_blows_come_a_windup_and_a_recovery_apart_and_later_after_a_shattering(durability, wait):
    changes = DAZING | {"kinds.goblin.recovery": 0.5, "captain.parry_window": 0}
    world = wound_up("goblin", changes | {"shields.tower.durability": durability})
    assert seconds_between_blows(world, BLOCK) == pytest.approx(wait + 1, abs=0.06)


def test_one_who_is_staggered_does_not_walk():
    world = wound_up("goblin", DAZING | {"shields.tower.durability": 1})
    until(world, "shield_broken", BLOCK)
    play(world, 0.1)
    stood = world.agents.position[1]
    play(world, 1.6, Command(move=-0.3))
    assert abs(world.agents.position[1] - stood) < 1
    play(world, 1)
    assert abs(world.agents.position[1] - stood) > 10


def bolt_on(world, at):
    world.bolt = Bolt(at, world.tick)
    return until(world, "lightning")


def test_lightning_spares_villagers_and_kills_at_exactly_no_health():
    changes = {"kinds.goblin.health": 10, "kinds.villager.health": 10}
    world = scene(DUMMIES | changes | {"weather.lightning_damage": 10})
    spawn(world, "goblin", HERE)
    spawn(world, "villager", HERE + 30)
    bolt_on(world, HERE + 15)
    assert world.agents.alive.tolist() == [False, True]
    assert world.agents.health.tolist() == [0, 10]


def test_only_the_days_first_kill_drops_a_shield():
    world = scene(DUMMIES | {"kinds.goblin.health": 1})
    world.loot_due = True
    for at in (HERE, HERE + 200):
        spawn(world, "goblin", at)
        bolt_on(world, at)
    assert (world.tally["kill"], [loot.at for loot in world.loot]) == (2, [HERE])


def test_an_arrow_that_misses_falls_not_far_past_its_reach():
    world = captain({"kinds.archer": {"reach": 200, "recovery": 5}}, size=(2000, 600))
    spawn(world, "archer", HERE - 190)
    until(world, "shoot")
    place(world, np.array([0]), np.array([HERE + 100j]))
    play(world, 1.4 * 224 / world.rules.combat.arrow_speed)
    assert not len(world.arrows)


def routed(chief_nerve=1):
    """A goblin breaks at once, beside a chief."""
    morale = {"rally_after": 1, "rally_holds": 2, "rally_radius": 100, "cornered_after": 4}
    morale |= {"zones": {"field": {"max_chance": 1, "k": 0.5}}}
    world = scene(frozen("goblin", "chief", "guard") | {"morale": morale})
    spawn(world, "goblin", HERE, nerve=0)
    spawn(world, "chief", HERE + 40, nerve=chief_nerve)
    spawn(world, "guard", HERE - 60 + 30j * np.arange(-2, 3))
    world.loot_due = True
    until(world, "retreat")
    return world


def test_one_who_breaks_runs_a_while_before_it_is_rallied_and_then_holds_a_while():
    world = routed()
    assert world.loot, "a warband that breaks drops the day's shield"
    broke = world.tick
    until(world, "rally")
    rallied = world.tick
    until(world, "retreat")
    assert 60 <= rallied - broke < 60 + THINK_TICKS
    assert 120 <= world.tick - rallied < 120 + THINK_TICKS


def test_a_chief_in_flight_rallies_nobody():
    world = routed(chief_nerve=0)
    play(world, 2)
    assert (world.tally["retreat"], world.tally["rally"]) == (2, 0)


def test_in_a_crush_the_lighter_gives_way_more():
    weights = {"kinds.goblin": {"weight": 1, "speed": 0.01}}
    weights |= {"kinds.villager": {"weight": 4, "speed": 0.01}}
    for order in (("goblin", "villager"), ("villager", "goblin")):
        world = scene(DUMMIES | weights)
        for kind, at in zip(order, (HERE, HERE + 5), strict=True):
            spawn(world, kind, at)
        play(world, 0.3)
        moved = dict(zip(order, abs(world.agents.position - [HERE, HERE + 5]), strict=True))
        assert moved["goblin"] == pytest.approx(4 * moved["villager"], rel=0.05)
        assert moved["goblin"] > 3


@pytest.mark.parametrize(("agility", "top_speed", "pace"), [(1.5, 300, 150), (1.5, 60, 60)])
def test_pace_is_speed_times_agility_within_the_actions_limit(agility, top_speed, pace):
    changes = {"kinds.guard": {"role": "runner", "speed": 100}}
    world = scene(changes | {"roles.runner.actions.run.top_speed": top_speed})
    spawn(world, "guard", 50 + 300j, destination=750 + 300j)
    world.agents.agility[0] = agility
    play(world, 0.5)
    assert walked(world, 1, Command()) == pytest.approx(pace)


def test_a_guards_rolls_set_its_might_health_and_agility():
    world = scene({"guards": {"stat_dice": "3d6", "stat_effect": 0.05}, "kinds.guard.health": 40})
    spawn(world, "guard", HERE + 30 * np.arange(6))
    step(world, Command())
    agents = world.agents
    scales = np.column_stack([agents.might, agents.health / 40, agents.agility])
    assert scales == pytest.approx(1 + 0.05 * (agents.stats - 10.5))


def test_the_watch_on_the_gate_cries_for_help():
    world = scene(DUMMIES | NO_RETREAT)
    spawn(world, "gate", HERE)
    spawn(world, "goblin", HERE + 80)
    assert until(world, "cry").ids.tolist() == [0]


def test_an_agent_moves_on_once_it_has_lingered():
    def spots_tried(linger):
        world = scene({"landscapes.work": {"linger": linger, "bonus": 1}})
        spawn(world, "villager", HERE)
        tried = set()
        for _ in range(20):
            play(world, 0.3)
            tried.add(int(world.agents.spot[0]))
        return tried

    assert len(spots_tried(30)) == 1 < len(spots_tried(0.5))
