"""What a kind is and does comes from its fields, and never from its name."""

import re
from pathlib import Path

import numpy as np

from game.core.rules import Rules
from game.core.rules.tables import as_table
from game.core.rules.validation import validated
from game.core.sim.bots import BOTS, Pilot
from game.core.sim.match import new_match
from game.core.sim.state.plain import digest
from game.core.sim.step import step
from game.core.sim.systems.combat.harm import wound
from game.core.sim.view import view_of
from game.store.rules import load_rules, with_changes
from tests.core.sim.scenes import HAMLET, SHORT_DAYS, play

RULES = with_changes(load_rules(), SHORT_DAYS)
NAMES_A_KIND = re.compile(r"^(kinds\.|raids\.last_day\.|raids\.cards\.[^.]+\.)([^.]+)")


def renamed(rules, names):
    def keys(table):
        return {names[kind]: value for kind, value in table.items()}

    table = as_table(rules)
    table["kinds"] = keys(table["kinds"])
    table["roster"] = {
        key: names[each] if isinstance(each, str) else keys(each)
        for key, each in table["roster"].items()
    }
    raids = table["raids"]
    raids["last_day"] = keys(raids["last_day"])
    raids["cards"] = {name: keys(card) for name, card in raids["cards"].items()}
    for group in (*table["targets"].values(), *table["influence"]["layers"].values()):
        group["kinds"] = [names[kind] for kind in group["kinds"]]
    for warlord in table["warlords"].values():
        warlord["escort"] = keys(warlord["escort"])
    council = table["council"]
    for each in (
        *table["warlords"].values(),
        *council["cards"].values(),
        *council["boons"].values(),
    ):
        for edit in each["edits"]:
            edit["rule"] = NAMES_A_KIND.sub(
                lambda at: at[1] + names.get(at[2], at[2]), edit["rule"]
            )
    return validated(table, Rules)


def test_renaming_every_kind_changes_no_result():
    # Each takes its neighbour's name, which also catches code that finds a name and trusts it.
    kinds = list(RULES.kinds)
    swapped = renamed(RULES, dict(zip(kinds, [*kinds[1:], kinds[0]], strict=True)))
    ends = []
    for rules in (RULES, swapped):
        world, bot = new_match(rules, HAMLET, 1, "mire"), Pilot(BOTS["expert"], 1)
        while world.result is None:
            step(world, bot(world))
        ends.append((world.result, world.tick, world.tally, digest(world.agents)))
    assert ends[0] == ends[1]
    assert world.day == RULES.match.days
    assert world.tally["kill"]


def with_copy(kind, name, group, shares, changes=None):
    copy = {f"kinds.{name}": as_table(RULES.kinds[kind]), f"roster.{group}": shares}
    return new_match(with_changes(RULES, copy | (changes or {})), HAMLET, seed=1)


def test_a_copy_of_the_guard_gets_names_and_stats_and_plays_the_same():
    world = with_copy("guard", "warden", "guards", {"guard": 0, "warden": 1})
    original = new_match(RULES, HAMLET, seed=1)
    rows = world.living("warden").nonzero()[0]
    assert len(rows) == len(view_of(world).guards) == RULES.match.guards
    assert {world.name_of(row) for row in rows} <= set(RULES.guards.names)
    assert world.agents.stats[rows].all()
    play(world, 4), play(original, 4)
    assert world.agents.position.tolist() == original.agents.position.tolist()


def test_a_new_kind_of_villager_counts_towards_the_result():
    numbers = {"match.villagers": 6, "match.draw_share": 0.5, "match.win_share": 1}
    world = with_copy("villager", "miller", "villagers", {"villager": 1, "miller": 2}, numbers)
    assert (world.count("miller"), view_of(world).villagers_alive) == (4, 6)
    for _ in range(4):
        assert world.result is None
        wound(
            world, world.living("miller").nonzero()[0][:1], np.array([2000.0]), np.ones(1, complex)
        )
        play(world, 0.05)
    assert (world.result, world.cause) == ("loss", "villagers")


def test_a_file_saved_by_the_first_release_means_what_it_meant():
    rules = load_rules(Path(__file__).with_name("rules-0.1.0.toml"))
    assert rules == with_changes(
        load_rules(),
        {
            "match.guards": 7,
            "influence.reach": 8,
            "influence.layers.guards.full": 4.5,
            "influence.layers.castle.trait": "valour",
            "influence.layers.lairs.full": 0.5,
            "landscapes.guard.pulls": {"guards": 0.7, "banner": 0, "self": 0.2},
            "landscapes.monster": {"pulls": {"lairs": -1}, "linger": 2},
            "landscapes.ambush.pulls": {"villagers": 2, "destination": 0.5},
            "roles.wolf.actions.prowl.landscape": "ambush",
        },
    )
    table = new_match(rules, HAMLET, seed=1).tables.landscapes
    weights = zip(table.pulls, table.weights[table.names.index("ambush")], strict=True)
    assert {pull: each for pull, each in weights if each} == {"villagers": 2, "destination": 0.5}
