"""The reasons given for an agent's choice are checked against the state."""

import math
import re
from collections import Counter

import numpy as np

from game.core.sim.explain import actions_weighed, explain, role_of
from game.core.sim.systems.thinking.actions import choose_actions
from game.core.sim.systems.thinking.spots import ARRIVED, choose_spots
from tests.ui.overlays.moments import just_after, living, says


def away(world, row, others):
    """How far the nearest of those is."""
    at, others = world.agents.previous, np.atleast_1d(np.arange(len(world.agents))[others])
    return min((abs(at[other] - at[row]) for other in others if other != row), default=math.inf)


def to_pick(world, row, target):
    pick = world.agents.noticed[row, world.tables.targets.index(target)]
    return math.inf if pick < 0 else away(world, row, pick)


def health(world, row):
    return world.agents.health[row] / world.agents.max_health[row]


def between(value, surely, surely_not):
    """True, False, or None where the words could fairly be read either way."""
    share = (value - surely) / (surely_not - surely)
    return True if share <= 0 else False if share >= 1 else None


FACTS = {
    "it has seen an enemy": lambda w, row: between(to_pick(w, row, "foe"), 400, 1e6),
    "an enemy is upon it": lambda w, row: between(to_pick(w, row, "foe"), 40, 130),
    "an enemy is within arm's length": lambda w, row: between(to_pick(w, row, "foe"), 40, 80),
    "a villager is in sight": lambda w, row: to_pick(w, row, "prey") < math.inf,
    "the gate is near": lambda w, row: between(
        away(w, row, w.living(w.rules.roster.gate)), 150, 250
    ),
    "a cry for help is near": lambda w, row: between(
        away(w, row, w.agents.crying & w.agents.alive), 200, 400
    ),
    "it is badly hurt": lambda w, row: between(health(w, row), 0.2, 0.5),
    "it is fit to fight": lambda w, row: between(health(w, row), 0.7, 0.3),
    "the odds are good": lambda w, row: between(w.agents.odds[row], 2, 0.9),
    "it is outnumbered": lambda w, row: between(w.agents.odds[row], 0.3, 1),
    "its road leads on": lambda w, row: w.agents.road[row] >= 0,
    "its road has ended": lambda w, row: w.agents.road[row] < 0,
    "its nerve holds": lambda w, row: not w.agents.fleeing[row],
    "its nerve has broken": lambda w, row: w.agents.fleeing[row],
    "there is a way round": lambda w, row: not w.agents.cornered[row],
    "it is cornered": lambda w, row: w.agents.cornered[row],
}


def holds(words, world, row):
    verdict = FACTS[words](world, row) if words in FACTS else None
    return None if verdict is None else bool(verdict)


def test_because_is_true_and_only_if_is_not():
    reasons = Counter()
    for world in just_after(choose_actions):
        for row in living(world):
            if not (options := actions_weighed(world, row)):
                continue
            sentence = explain(world, row)
            doing, reason = sentence.removesuffix(".").split(" because ")
            action = list(role_of(world, row).actions.values())[world.agents.action[row]]
            assert action.says in doing
            assert holds(reason, world, row) is not False, sentence
            reasons[reason] += 1
            rival = max((option.score for option in options[1:]), default=-math.inf)
            if reason.startswith("it has begun"):
                assert options[0].score - options[0].bonus < rival <= options[0].score
            elif reason.startswith(("nothing more", "it has nothing better")):
                assert options[0].score - options[0].bonus >= rival
            for term in (term for option in options for term in option.terms if term.vetoes):
                need = world.rules.considerations[term.name].says
                assert holds(need, world, row) is not True, f"only if {need}"
    assert len(reasons.keys() & FACTS.keys()) >= 4


def test_heading_is_said_only_of_one_who_is_on_the_way_there():
    said = Counter()
    for world in just_after(choose_spots):
        agents, terrain = world.agents, world.terrain
        layers = [each.says or name for name, each in world.rules.influence.layers.items()]
        for row in living(world):
            if found := re.search(r"heading (towards|away from) (.*?),", explain(world, row)):
                layer, spot = layers.index(found[2]), agents.spot[row]
                assert abs(terrain.centres[spot] - agents.position[row]) > ARRIVED
                cells = np.array([terrain.cells_at(agents.position[[row]])[0], spot])
                walks = terrain.grid.distance(
                    terrain.row_column[agents.cell[row]], terrain.row_column[cells]
                )
                own = agents.source[row, layer] * terrain.grid.falloff(walks)
                here, there = world.trace.influence[layer][cells] - own
                assert (there > here) == (found[1] == "towards"), found[0]
                said[found[1]] += 1
    assert said["towards"] and said["away from"]


def test_a_veto_is_printed_with_what_it_needs():
    world = just_after(choose_actions)[5]
    for row in living(world)[-3:]:
        said = says(world, "utility", row)
        for option in (option for option in actions_weighed(world, row) if option.vetoed):
            needs = [world.rules.considerations[t.name].says for t in option.terms if t.vetoes]
            assert f"{option.name.replace('_', ' ')} only if {needs[0]}" in said
