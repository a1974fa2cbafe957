"""What each dawn brings: raids of the stated size, and healing."""

import numpy as np
import pytest

from game.core.rules.kinds import DEFENDER
from game.core.sim.commands import Command
from game.core.sim.match import new_match
from game.core.sim.step import step
from game.store.rules import load_rules, with_changes
from tests.core.sim.scenes import HAMLET, SHORT_DAYS, frozen, only, play

DUMMIES = frozen("goblin", "villager")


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


def test_the_second_raid_is_a_share_of_the_first_and_each_leaves_by_its_own_lair():
    changes = {"raids": {"second_from_day": 1, "second_share": 0.5}}
    world, [[main, second]] = raids(changes, days=1)
    assert (len(main.ids), len(second.ids)) == (4, 2)
    for raid, road in zip((main, second), world.plan.roads, strict=True):
        assert abs(raid.at - complex(*HAMLET.lairs[road])).max() < 50


def test_the_warlord_counts_the_captain_apart_from_the_guards():
    world, _ = raids({"match.guards": 3, "kinds.guard.strength": 1}, days=1)
    assert sum(world.plan.board.guards) == 3


def test_dawn_heals_defenders_and_nobody_else():
    world, _ = raids({"match.dawn_healing": 0.25, "kinds.guard.role": "none"}, days=1)
    world.forced_weather = "cloudy"
    world.agents.health /= 2
    step(world, Command())
    share = world.agents.health / world.agents.max_health
    assert share == pytest.approx(np.where(world.agents.side == DEFENDER, 0.75, 0.5))
