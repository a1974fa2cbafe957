"""The rules files in docs/examples do what their first lines say, through the real step."""

import re
import tomllib
from pathlib import Path

import numpy as np
import pytest

from game.core.sim.bots import BOTS, Pilot
from game.core.sim.commands import Command
from game.core.sim.explain import explain
from game.core.sim.match import new_match
from game.core.sim.state.world import new_gear
from game.core.sim.step import step
from game.core.sim.systems.loot import lay_down
from game.core.sim.systems.spawning import place, spawn
from game.store.arenas import load_arena
from game.store.rules import load_rules, with_changes
from tests.core.sim.scenes import (
    NO_RETREAT,
    action_of,
    frozen,
    only,
    play,
    scene,
    spawn_hurt,
    until,
)

ROOT = Path(__file__).parents[3]
EXAMPLES = ROOT / "docs" / "examples"
STILL = frozen("goblin", "ogre", "villager") | NO_RETREAT | {"combat.knockback": 0}


def example(name, changes=STILL, **parts):
    return scene(changes, rules=load_rules(EXAMPLES / f"{name}.toml"), **parts)


@pytest.mark.parametrize(
    ("name", "kind", "deed", "bot"),
    [
        ("thief", "thief", "steal", "novice"),
        ("healer", "healer", "heal", "novice"),
        ("breaker", "breaker", "swing", "novice"),
        ("bowmen", "bowman", "shoot", "idle"),
    ],
)
def test_it_acts_in_an_ordinary_match(name, kind, deed, bot):
    brisk = with_changes(load_rules(EXAMPLES / f"{name}.toml"), {"match.day_seconds": 6})
    world = new_match(brisk, load_arena(), seed=1)
    bot, index = Pilot(BOTS[bot], 1), world.tables.kinds.names.index(kind)
    # A healing names the patient, and nobody else heals.
    while not any(deed == "heal" or index in e.kinds for e in only(step(world, bot(world)), deed)):
        assert world.result is None


@pytest.mark.parametrize("kind", ["thief", "healer", "breaker"])
def test_every_warlord_can_send_it(kind):
    rules = load_rules(EXAMPLES / f"{kind}.toml")
    for warlord in rules.warlords.values():
        assert any(kind in rules.raids.cards[card] for card in warlord.deck)


def test_no_python_knows_them():
    names = re.compile(r"""["'](thief|healer|breaker|bowman)["']""")
    assert [path for path in (ROOT / "game").rglob("*.py") if names.search(path.read_text())] == []


def test_the_page_quotes_the_files_truly():
    def within(part, whole):
        if not isinstance(part, dict):
            return part == whole
        return all(key in whole and within(value, whole[key]) for key, value in part.items())

    page = (ROOT / "docs" / "behaviour.md").read_text()
    quotes = re.findall(r"```toml\n(# from (\w+\.toml)\n.*?)```", page, re.DOTALL)
    assert {name for _, name in quotes} == {path.name for path in EXAMPLES.glob("*.toml")}
    for text, name in quotes:
        assert within(tomllib.loads(text), tomllib.loads((EXAMPLES / name).read_text())), text


@pytest.fixture
def theft():
    """A thief has just picked up a tower shield."""
    world = example("thief", lairs=((750, 300),))
    spawn(world, "thief", 600 + 300j)
    lay_down(world, new_gear(world.rules, "tower"), 400 + 300j)
    play(world, 0.5)
    assert explain(world, 0) == "The thief makes for a shield because a shield lies unclaimed."
    until(world, "steal")
    assert not world.loot
    return world


def test_the_thief_carries_a_shield_off_to_a_lair(theft):
    play(theft, 0.5)
    assert explain(theft, 0) == "The thief makes off to a lair because it has what it came for."
    assert abs(until(theft, "escape").at[0] - (750 + 300j)) < 40
    assert (theft.loot, theft.carried, theft.agents.living) == ([], {}, 0)


def test_the_thief_drops_the_shield_where_it_is_slain(theft):
    play(theft, 1)
    theft.agents.health[0] = 1
    spawn(theft, "captain", theft.agents.position[0] + 45)
    slain = until(theft, "kill", Command(aim=-1, strike=True))
    assert [(loot.gear.name, loot.at) for loot in theft.loot] == [("tower", slain.at[0])]
    assert not theft.carried


def test_two_thieves_do_not_both_get_one_shield():
    world = example("thief", lairs=((750, 300),))
    spawn(world, "thief", [400 + 280j, 400 + 320j])
    lay_down(world, new_gear(world.rules, "tower"), 400 + 300j)
    play(world, 1)
    assert (world.tally["steal"], len(world.carried)) == (1, 1)


def test_the_healer_heals_the_most_wounded_first_and_never_past_full():
    world = example("healer")
    spawn(world, "healer", 400 + 300j)
    scratched, dying = spawn(world, "goblin", [440 + 300j, 300 + 300j])
    world.agents.health[[scratched, dying]] *= 0.9, 0.1
    assert until(world, "heal").ids.tolist() == [dying]
    assert explain(world, 0) == "The healer heals the most wounded because one of its own is hurt."
    play(world, 8)
    assert (world.agents.health == world.agents.max_health).all()
    assert world.tally["hit"] == world.tally["windup"] == 0


def test_the_healer_follows_the_strongest_and_stops_short():
    world = example("healer")
    spawn(world, "healer", 400 + 300j)
    spawn(world, "goblin", 450 + 300j)
    spawn(world, "ogre", 200 + 300j)
    play(world, 3)
    assert action_of(world, 0) == "follow"
    assert 55 < abs(world.agents.position[0] - (200 + 300j)) <= 90


def test_the_healer_keeps_away_from_the_captain_even_with_a_patient_there():
    world = example("healer")
    spawn(world, "healer", 400 + 300j)
    spawn(world, "captain", 360 + 300j)
    spawn_hurt(world, "goblin", 360 + 340j, 0.1)
    play(world, 0.3)
    assert explain(world, 0).endswith("away from the captain, because the captain is too close.")
    play(world, 3)
    assert abs(world.agents.position[0] - world.agents.position[1]) > 110


def test_the_breaker_passes_villagers_by_and_wears_the_shield_out():
    world = example("breaker", STILL | {"captain.shield": "round"})
    spawn(world, "breaker", 600 + 300j)
    spawn(world, "villager", [560 + 330j, 400 + 270j])
    spawn(world, "captain", 200 + 300j)
    until(world, "shield_broken", Command(aim=1, block=True))
    assert world.tally["hit"] == 0
    assert world.tally["block"] < world.rules.shields["round"].durability / 2
    assert explain(world, 0).startswith("The breaker hunts the captain")


def test_two_of_the_guards_are_bowmen_with_names_and_stats():
    world = new_match(load_rules(EXAMPLES / "bowmen.toml"), load_arena(), seed=1)
    rows = world.living("bowman").nonzero()[0]
    assert (len(rows), world.count("guard")) == (2, world.rules.match.guards - 2)
    assert len({world.name_of(row) for row in rows} & set(world.rules.guards.names)) == 2
    assert world.agents.stats[rows].all()


def test_a_bowman_shoots_from_afar_and_backs_off_from_close_by():
    world = example("bowmen")
    spawn(world, "bowman", 300 + 300j)
    ogre = spawn(world, "ogre", 500 + 300j)
    assert until(world, "hit").ids.tolist() == ogre.tolist()
    assert (world.tally["shoot"], world.tally["swing"]) == (1, 0)
    assert abs(world.agents.position[0] - (500 + 300j)) > 180
    place(world, ogre, np.array([world.agents.position[0] + 50]))
    play(world, 3)
    assert abs(world.agents.position[0] - world.agents.position[1]) > 110
