from itertools import pairwise

import msgspec
import numpy as np
import pytest

from game.core.sim.commands import Command
from game.core.sim.state.tables import TRAITS
from game.core.sim.state.world import new_world
from game.core.sim.systems.spawning import huddle, place, spawn
from game.core.sim.systems.thinking.spots import landscape
from game.store.rules import load_rules
from tests.core.sim.scenes import (
    NO_RETREAT,
    action_of,
    box,
    frozen,
    lattice,
    layer,
    play,
    room,
    scene,
)

FLAT = {f"landscapes.guard.{pull}": 0 for pull in load_rules().influence.pulls}


def with_role(actions, considerations, bonus=0.15):
    """A world whose goats think with the given actions."""
    base = scene()
    rules = msgspec.to_builtins(base.rules)
    rules["considerations"] |= {
        name: {"says": name, **each} for name, each in considerations.items()
    }
    rules["roles"]["goat"] = {
        "bonus": bonus,
        "actions": {
            name: {"says": name, "goal": "stay", "preferences": preferences}
            for name, preferences in actions.items()
        },
    }
    return new_world(msgspec.convert(rules, type(base.rules)), base.arena, seed=1)


HEALTH = {
    "well": {"input": "health", "curve": {}},
    "ill": {"input": "health", "curve": {"falling": True}},
}


def switches_under_noise(order, bonus):
    world = with_role({name: {name: 1} for name in order}, HEALTH, bonus)
    [row] = spawn(world, "goat", 300 + 300j)
    rng, chosen = np.random.default_rng(0), []
    for _ in range(40):
        world.agents.health[row] = world.agents.max_health[row] * rng.uniform(0.48, 0.52)
        play(world, 0.3)
        chosen.append(action_of(world, row))
    return world, sum(one != other for one, other in pairwise(chosen))


@pytest.mark.parametrize("order", [("well", "ill"), ("ill", "well")])
def test_near_ties_do_not_dither_but_an_emergency_interrupts(order):
    assert switches_under_noise(order, bonus=0)[1] > 10
    world, switches = switches_under_noise(order, bonus=0.15)
    assert switches == 0
    for share, expected in ((1, "well"), (0.1, "ill")):
        world.agents.health[0] = world.agents.max_health[0] * share
        play(world, 0.3)
        assert action_of(world, 0) == expected


def test_two_considerations_score_like_eight_and_ties_fall_evenly():
    alike = {f"c{n}": HEALTH["well"] for n in range(8)}
    world = with_role({"few": {"c0": 1, "c1": 1}, "many": dict.fromkeys(alike, 1)}, alike)
    spawn(world, "goat", lattice(20, 15, 40), health=4.5, max_health=6)
    play(world, 0.3)
    assert world.trace.actions.scores[:, :2] == pytest.approx(0.5)
    assert world.agents.action.mean() == pytest.approx(0.5, abs=0.1)


def test_a_logistic_consideration_reaches_its_ends_exactly():
    soft = {"soft": {"input": "health", "curve": {"shape": "logistic", "steepness": 3}}}
    world = with_role({"wait": {"soft": 1}}, soft)
    spawn(world, "goat", [100 + 100j, 300 + 300j], health=[0, 6], max_health=6)
    play(world, 0.3)
    assert world.trace.actions.scores[:, 0].tolist() == [-1, 1]


def test_the_trace_adds_up_to_every_score():
    world = scene(NO_RETREAT)
    for kind, at in (("guard", 300), ("goblin", 420), ("villager", 200), ("archer", 520)):
        spawn(world, kind, huddle(at + 300j, 3))
    play(world, 1)
    trace, table = world.trace.actions, world.tables.actions
    for row, role in enumerate(trace.role):
        for action in range(len(table.names[role])):
            preferences = trace.preferences[row, action]
            felt = trace.satisfactions[table.consideration[role, action], row]
            total = preferences @ felt / preferences.sum()
            total += table.bonus[role] * (action == trace.previous[row])
            expected = -np.inf if trace.vetoes[row, action].any() else total
            assert trace.scores[row, action] == pytest.approx(expected, abs=1e-6)


def test_identical_guards_on_one_spot_disperse():
    world = scene({"guards.trait_spread": 0, "guards.stat_effect": 0}, size=(1200, 900))
    spawn(world, "guard", np.full(6, 600 + 450j))
    play(world, 5)
    gaps = abs(world.agents.position[:, None] - world.agents.position)
    assert np.median(gaps[gaps > 0]) > 200
    assert gaps[gaps > 0].min() > 60


def test_there_is_no_drift_on_a_flat_map():
    world = scene(FLAT, size=(3000, 3000))
    start = lattice(25, 25, 80) + (500 + 500j)
    spawn(world, "guard", start)
    play(world, 4)
    moved = world.agents.position - start
    assert abs(moved).mean() > 50
    assert abs(moved.mean()) < 3 * np.sqrt((abs(moved) ** 2).mean() / len(start))


def test_every_chosen_spot_can_be_reached_by_that_body():
    # The yard's one door admits a goblin, but not an ogre.
    yard = (box(400, 0, 420, 280), box(400, 320, 420, 600))
    world = scene(frozen("villager") | {"kinds.ogre.sight": 0}, obstacles=yard)
    ogres = spawn(world, "ogre", lattice(2, 5, 100) + 150 + 50j)
    spawn(world, "villager", huddle(480 + 300j, 6))
    for _ in range(20):
        play(world, 0.3)
        spots = world.terrain.centres[world.agents.spot[ogres]][world.agents.spot[ogres] >= 0]
        assert spots.size
        assert (spots.real < 400 - world.rules.bodies.large).all()


@pytest.mark.parametrize("thick", [1, 4, 30])
def test_a_sealed_room_gets_no_influence_and_gives_none(thick):
    world = scene(frozen("guard", "goblin"), obstacles=room(310, 207, 519, 416, thick))
    edge = np.linspace(0, 1, 9)
    spawn(world, "guard", np.r_[297 + (207 + 200 * edge) * 1j, 310 + 200 * edge + 429j])
    spawn(world, "goblin", np.r_[323 + thick + (260 + 100 * edge) * 1j], nerve=1)
    play(world, 0.3)
    x, y = world.terrain.centres.real, world.terrain.centres.imag
    inside = (x > 310) & (x < 519) & (y > 207) & (y < 416)
    guards, monsters = (layer(world, name) for name in ("guards", "monsters"))
    assert guards[inside].max() == 0 < guards[~inside].max()
    assert monsters[~inside].max() == 0 < monsters[inside].max()


def test_nothing_leaks_between_diagonal_walls():
    corners = (box(0, 300, 400, 600), box(400, 0, 800, 300))
    world = scene(frozen("guard"), obstacles=corners)
    spawn(world, "guard", 380 + 280j)
    play(world, 0.3)
    guards = layer(world, "guards")
    assert guards[world.terrain.centres.real > 400].max() == 0 < guards.max()


def test_influence_follows_an_agent_and_it_leaves_its_own_out():
    world = scene()
    rows = spawn(world, "guard", 200 + 300j)
    for at in (200 + 300j, 600 + 200j):
        place(world, rows, np.array([at]))
        play(world, 0.3)
        peak = world.terrain.centres[layer(world, "guards").argmax()]
        assert abs(peak - at) < 40
        reachable = np.isfinite(world.trace.spots.scores)
        assert world.trace.spots.inputs[reachable][
            :, load_rules().influence.pulls.index("guards")
        ] == pytest.approx(0)


def test_the_whole_landscape_agrees_with_the_scores_of_the_spots():
    world = scene(frozen("villager"), gate=(20, 300))
    spawn(world, "guard", 400 + 300j)
    spawn(world, "villager", huddle(520 + 300j, 4))
    play(world, 11 / 60)
    trace = world.trace.spots
    open_spots = np.isfinite(trace.scores[0])
    drawn = landscape(world, "guard", 0).ravel()[trace.cells[0, open_spots]]
    assert drawn == pytest.approx(trace.scores[0, open_spots], abs=1e-3)


def test_the_banner_draws_loyal_guards_sooner():
    gaps = []
    for loyalty in (0.1, 1.7):
        world = scene(frozen("villager"), size=(1400, 600))
        spawn(world, "captain", 1100 + 300j)
        spawn(world, "villager", huddle(200 + 300j, 8))
        guards = spawn(world, "guard", huddle(300 + 300j, 3))
        world.agents.traits[guards] = 1
        world.agents.traits[guards, TRAITS.index("loyalty")] = loyalty
        play(world, 1 / 60, Command(banner=True))
        play(world, 14)
        gaps.append(abs(world.agents.position[guards] - (1100 + 300j)).mean())
    assert gaps[1] < 250 < 600 < gaps[0]


@pytest.mark.parametrize(("trait", "expected"), [("valour", "engage"), ("caution", "fall_back")])
def test_guards_own_preferences_change_what_they_do(trait, expected):
    world = scene(frozen("goblin") | NO_RETREAT)
    [row] = spawn(world, "guard", 300 + 300j)
    world.agents.health[row] = 0.28 * world.agents.max_health[row]
    world.agents.traits[row, 1:] = 0.3
    world.agents.traits[row, TRAITS.index(trait)] = 1.7
    spawn(world, "goblin", huddle(400 + 300j, 4))
    play(world, 0.3)
    assert action_of(world, row) == expected


def test_the_cast_answers_a_monster():
    world = scene(frozen("goblin") | NO_RETREAT, size=(1200, 600), gate=(20, 300))
    [guard] = spawn(world, "guard", 420 + 300j)
    [villager] = spawn(world, "villager", 620 + 300j)
    [goat] = spawn(world, "goat", 700 + 380j)
    spawn(world, "goblin", 700 + 300j)
    play(world, 0.6)
    doing = [action_of(world, row) for row in (guard, villager, goat)]
    assert doing == ["answer", "shelter", "scatter"]
    assert abs(world.agents.position[villager] - (700 + 300j)) > 85
