"""The explanation of a choice is the choice: it adds up, and it lists the losers."""

import numpy as np
import pytest

from game.core.sim import edits
from game.core.sim.bots import BOTS, Pilot
from game.core.sim.commands import Spawn
from game.core.sim.explain import actions_weighed, explain, role_of, spots_weighed
from game.core.sim.match import new_match
from game.core.sim.step import step, think
from game.core.sim.systems.spawning import spawn
from game.store.arenas import DEFAULT_ARENA, load_arena
from game.store.rules import load_rules, with_changes


def match(changes=None):
    return new_match(with_changes(load_rules(), changes or {}), load_arena(DEFAULT_ARENA), seed=2)


def test_every_agents_numbers_add_up_all_through_a_raid():
    world, bot, seen = match(), Pilot(BOTS["novice"], 2), set()
    for tick in range(1500):
        step(world, bot(world))
        for row in np.flatnonzero(world.agents.alive) if tick % 53 == 0 else ():
            options, spots = actions_weighed(world, row), spots_weighed(world, row)
            if not options:
                continue
            assert {option.name for option in options} == set(role_of(world, row).actions)
            assert options[0].name == list(role_of(world, row).actions)[world.agents.action[row]]
            for option in options:
                assert option.vetoed == any(term.vetoes for term in option.terms)
            for option in options + ([spots.option] if spots else []):
                if not option.vetoed:
                    assert sum(option.shares) + option.bonus == pytest.approx(
                        option.score, abs=1e-5
                    )
            assert explain(world, row).count(".") == 1
            seen.add(options[0].name)
    assert {"patrol", "work", "march", "fight"} <= seen


def test_the_sentence_gives_the_action_and_its_main_reason():
    world = match()
    guard = int(world.living("guard").argmax())
    assert explain(world, guard).endswith("because nothing more pressing calls.")
    edits.apply(world, Spawn("goblin", world.agents.position[guard] + 30))
    think(world)
    assert explain(world, guard) == f"{world.name_of(guard)} engages because it has seen an enemy."
    assert "player" in explain(world, world.captain.row)


def test_a_newcomer_has_no_reason_yet():
    world = match()
    (row,) = spawn(world, "wolf", 900 + 450j)
    assert explain(world, row) == "The wolf has only just arrived, and has yet to think."


def test_an_agent_with_every_action_vetoed_says_so():
    world = match({"roles.goat.actions.graze.needs": ["broken"], "kinds.goat.sight": 0})
    goat = int(world.living("goat").argmax())
    assert explain(world, goat) == "The goat stands still because every action is vetoed."
