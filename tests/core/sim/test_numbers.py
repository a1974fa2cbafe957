"""Each rule of walking, fighting and raiding has the size of effect that it states."""

import cmath
import math

import numpy as np
import pytest

from game.core.sim.commands import Command
from game.core.sim.match import new_match
from game.core.sim.step import step
from game.core.sim.systems.spawning import place, spawn
from game.store.rules import load_rules, with_changes
from tests.core.sim.scenes import HAMLET, NO_RETREAT, SHORT_DAYS, frozen, only, play, scene, until

HERE = 300 + 300j
BLOCK, STRIKE = Command(aim=1, block=True), Command(aim=1, strike=True)
STEADY = NO_RETREAT | {"combat.knockback": 0, "captain.shield": "tower"}
STEADY |= {f"kinds.{kind}.health": 2000 for kind in ("captain", "goblin", "ogre")}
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


def raids(changes, days=3):
    """For each day, the event of each raid."""
    plain = {"raids.cards.mob.goblin": 4, "warlords.grub": {"deck": ["mob"], "numbers": 1}}
    plain |= {"match": {"days": 9, "day_seconds": 2}, "raids.warning": 0.2}
    rules = with_changes(with_changes(load_rules(), SHORT_DAYS), DUMMIES | plain)
    world = new_match(with_changes(rules, changes), HAMLET, 1, "grub")
    return world, [only(play(world, 2), "raid") for _ in range(days)]


def test_raids_grow_by_a_share_of_the_first_each_day():
    _, days = raids({"raids.growth": 0.5, "raids.second_from_day": 9})
    assert [len(raid.ids) for [raid] in days] == [4, 6, 8]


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
