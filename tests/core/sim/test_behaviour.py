"""Targets, inputs, effects and layers combine from the rules alone."""

import numpy as np
import pytest

from game.core.errors import UserError
from game.core.sim.arrays import NOBODY
from game.core.sim.explain import actions_weighed
from game.core.sim.state.world import new_gear
from game.core.sim.systems.loot import lay_down
from game.core.sim.systems.spawning import place, spawn
from tests.core.sim.scenes import (
    NO_RETREAT,
    box,
    frozen,
    layer,
    only,
    play,
    scene,
    spawn_hurt,
    until,
)

HERE = 400 + 300j
PROBE = {"side": "monster", "role": "probe", "body": "small", "health": 20, "speed": 100}
PROBE |= {"weight": 1, "sight": 250, "strength": 1, "reach": 20, "windup": 0.1, "recovery": 0.5}
STILL = frozen("goblin", "ogre", "guard", "villager") | NO_RETREAT


def probe(mark=None, changes=None, parts=None, **action):
    """Row 0 is a monster with one action, and its own target, `mark`."""
    action = {"goal": "mark", "says": "acts", "preferences": {"routine": 1}} | action
    rules = {"kinds.probe": PROBE, "targets.mark": mark or {}, "roles.probe.actions.act": action}
    world = scene(STILL | rules | (changes or {}), **(parts or {}))
    spawn(world, "probe", HERE)
    return world


def marked(world):
    return world.agents.noticed[0, world.tables.targets.index("mark")]


@pytest.mark.parametrize(
    ("mark", "who"),
    [
        ({}, "villager"),
        ({"side": "own"}, "goblin"),
        ({"side": "enemy"}, "guard"),
        ({"side": "own", "pick": "strongest"}, "ogre"),
        ({"pick": "weakest"}, "guard"),
        ({"side": "own", "pick": "weakest"}, "goblin"),
        ({"kinds": ["ogre", "guard"]}, "guard"),
        ({"has": ["heavy"]}, "ogre"),
        ({"side": "monster", "has": ["wounded", "heavy"]}, "ogre"),
        ({"has": ["captain"]}, None),
        ({"has": ["captain"], "anywhere": True}, "captain"),
        ({"seekers": ["defender"]}, None),
    ],
)
def test_a_target_picks_by_side_kind_mark_and_rank(mark, who):
    world = probe(mark, top_speed=0)
    cast = {"villager": 50, "goblin": -80, "guard": 110j, "ogre": -150j, "captain": 350}
    rows = {kind: spawn(world, kind, HERE + away)[0] for kind, away in cast.items()}
    world.agents.health[[rows["guard"], rows["goblin"], rows["ogre"]]] *= 0.2, 0.5, 0.6
    play(world, 0.3)
    assert marked(world) == rows.get(who, NOBODY)


@pytest.mark.parametrize("pick", ["nearest", "weakest", "strongest"])
def test_the_best_is_passed_over_if_it_is_hidden_or_too_far(pick):
    parts = {"obstacles": (box(430, 250, 440, 350),)}
    world = probe({"side": "own", "pick": pick}, parts=parts, top_speed=0)
    spawn_hurt(world, "ogre", [HERE + 80, HERE - 300], 0.1)
    [seen] = spawn(world, "goblin", HERE + 200j)
    play(world, 0.3)
    assert marked(world) == seen


def raw(world):
    [option] = actions_weighed(world, 0)
    return option.terms[0].raw


def weighing(measure):
    consideration = {"input": measure, "says": "so", "curve": {}}
    world = probe(
        {"side": "enemy", "memory": 2},
        {"considerations.measured": consideration, "kinds.guard.strength": 4},
        {"lairs": ((400, 50), (790, 590)), "gate": (40, 300)},
        goal="stay",
        preferences={"measured": 1},
    )
    world.agents.health[0] *= 0.75
    return world


@pytest.mark.parametrize(
    ("measure", "value", "with_none"),
    [
        ("health", 0.75, 0.75),
        ("strength", 1, 1),
        ("odds", 0.25, np.inf),
        ("mark_distance", 100, np.inf),
        ("mark_health", 0.5, 0),
        ("mark_strength", 4, 0),
        ("mark_odds", 4, 0),
        ("lair_distance", 250, 250),
        ("castle_distance", 360, 360),
        ("shield_distance", 60, np.inf),
        ("banner_distance", np.inf, np.inf),
    ],
)
def test_an_input_measures_the_agent_its_target_or_a_place(measure, value, with_none):
    world = weighing(measure)
    play(world, 0.3)
    assert raw(world) == with_none
    spawn_hurt(world, "guard", HERE + 100, 0.5)
    lay_down(world, new_gear(world.rules, "tower"), HERE - 60)
    play(world, 0.3)
    assert raw(world) == pytest.approx(value)


def test_a_target_is_remembered_for_a_while_and_then_forgotten():
    world = weighing("mark_unseen")
    guard = spawn(world, "guard", HERE + 100)
    play(world, 0.3)
    assert raw(world) < 0.3  # seen in this cycle of thought
    place(world, guard, np.array([HERE + 350]))
    play(world, 1.5)
    assert raw(world) == pytest.approx(1.5, abs=0.15)
    play(world, 0.9)
    assert raw(world) == np.inf


@pytest.mark.parametrize(
    ("effect", "happenings"),
    [
        ("wait", set()),
        ("strike", {"windup", "swing", "hit"}),
        ("shoot", {"windup", "shoot", "hit"}),
        ("heal", {"heal"}),
        ("rally", set()),
    ],
)
def test_each_effect_does_its_own_thing_and_no_other(effect, happenings):
    world = probe({"side": "enemy"}, {"kinds.probe.reach": 80}, effect=effect)
    [guard] = spawn(world, "guard", HERE + 200)
    before = world.agents.health[guard] = 20
    assert {event.what for event in play(world, 2.5)} - {"dawn"} == happenings
    change = ("heal" in happenings) - ("hit" in happenings)
    assert np.sign(world.agents.health[guard] - before) == change


def test_an_action_takes_its_targets_usual_effect():
    world = probe({"side": "enemy", "effect": "strike"})
    spawn(world, "guard", HERE + 60)
    assert only(play(world, 1), "hit")


def test_a_rally_turns_one_in_flight_and_takes_it_off_the_warbands_count():
    changes = {"morale.zones.field.max_chance": 1, "kinds.probe.reach": 200}
    changes |= {"morale.cornered_after": 4, "morale.rally_holds": 5, "morale.radius": 80}
    world = probe({"side": "own", "has": ["fleeing"]}, changes, {"zone": "field"}, effect="rally")
    coward, _ = spawn(world, "goblin", [HERE + 150, HERE - 300], nerve=[0, 1])
    spawn(world, "guard", HERE + 200)
    until(world, "retreat")
    band = world.warbands[world.agents.band[coward]]
    assert band.fled == 1
    assert until(world, "rally").ids.tolist() == [coward]
    play(world, 2)
    assert (world.agents.fleeing[coward], band.fled) == (False, 0)


def test_an_agent_leaves_the_field_only_on_arrival():
    world = probe(parts={"lairs": ((600, 300),)}, goal="lair", effect="leave")
    assert abs(until(world, "escape").at[0] - (600 + 300j)) < 30
    assert (world.agents.living, world.tally["kill"]) == (0, 0)


def test_with_no_such_place_it_stands_and_does_nothing():
    world = probe(goal="banner", effect="leave")
    play(world, 1)
    assert (world.agents.living, world.agents.position[0]) == (1, HERE)


def test_an_effect_that_cannot_fit_its_goal_is_refused():
    with pytest.raises(UserError, match=r"to carry, roles\.probe\.actions\.act\.goal"):
        probe(effect="carry")


def test_a_layer_is_fed_by_those_it_picks_and_draws_those_who_weigh_it():
    hurt = {"has": ["wounded"], "side": "defender", "full": 2, "strength": 2}
    changes = {"influence.layers.hurt": hurt, "landscapes.scent.pulls.hurt": 1}
    world = probe(changes=changes, goal="spot", landscape="scent")
    well, ill = spawn(world, "guard", [HERE - 180, HERE + 180])
    world.agents.health[ill] = 1
    play(world, 4)
    at_each = layer(world, "hurt")[world.agents.cell[[well, ill]]]
    assert at_each == pytest.approx([0, 2 * world.rules.kinds["guard"].strength])
    assert abs(world.agents.position[0] - world.agents.position[ill]) < 80
