"""The chronicle tells what really happened in a match."""

import pytest

from game.core.sim.commands import Command
from game.core.sim.events import Happening
from game.core.sim.snapshot import restore, snapshot
from game.core.sim.state.chronicle import ODDS
from game.core.sim.state.records import Bolt
from game.core.sim.state.world import new_gear
from game.core.sim.systems.loot import lay_down
from game.core.sim.systems.morale.dread import frighten
from game.core.sim.systems.spawning import spawn
from game.core.sim.view import view_of
from tests.core.sim.scenes import NO_RETREAT, frozen, play, spawn_hurt, until
from tests.core.sim.test_warlords import ALL_FLEE, BLOCK, FAR_END, LONG_DAY, against, stand


def chronicle(world):
    return view_of(world).chronicle


@pytest.mark.parametrize("killer", ["wolf", "archer"])
def test_it_knows_where_a_villager_fell_and_to_whom(killer):
    world = against("grub", NO_RETREAT | LONG_DAY | {"kinds.villager.speed": 0})
    spawn_hurt(world, "villager", FAR_END, 0.001)
    spawn(world, killer, FAR_END - 100)
    death = until(world, Happening.DEATH)
    assert chronicle(world).falls == (("villager", killer, death.at[0], 1),)


def test_lightning_takes_the_blame_from_an_earlier_blow():
    world = against("grub", NO_RETREAT | LONG_DAY)
    stand(world, FAR_END)
    spawn(world, "goblin", FAR_END + 30)
    until(world, Happening.HIT)
    world.agents.health[world.captain.row] = 1
    world.bolt = Bolt(FAR_END, world.tick)
    until(world, Happening.END, seconds=0.3)
    assert [fall[:2] for fall in chronicle(world).falls] == [("captain", None)]


@pytest.mark.parametrize("fright", ["leader", "shieldfall", None])
def test_a_warband_is_broken_by_the_fright_that_tipped_it(fright):
    world = against("grub", frozen("goblin") | LONG_DAY, {"goblin": 2})
    raid = until(world, Happening.RAID)
    stand(world, raid.at[0] - 60)
    world.agents.nerve[:] = 0.6
    for _ in range(2 * bool(fright)):
        frighten(world, fright, raid.at[0])
    play(world, 1)
    assert [(each.day, each.broken_by) for each in chronicle(world).raids] == [(1, fright)]


def test_a_fright_gets_no_credit_where_the_odds_were_enough():
    world = against("grub", frozen("goblin") | LONG_DAY | ALL_FLEE, {"goblin": 2})
    raid = until(world, Happening.RAID)
    stand(world, raid.at[0] - 60)
    world.agents.nerve[:] = 0.6
    frighten(world, "parry", raid.at[0])
    until(world, Happening.RETREAT)
    assert world.agents.dread.any()
    assert chronicle(world).raids[0].broken_by == ODDS


def test_each_shield_accounts_for_all_its_durability():
    """The tower is planted and worn out while the captain holds another."""
    world = against("grub", NO_RETREAT | LONG_DAY | {"captain.shield": "tower"})
    stand(world, 800 + 200j)
    play(world, 0.1, Command(aim=1, use_shield=True))
    stand(world, 650 + 200j)
    lay_down(world, new_gear(world.rules, "pot_lid"), 650 + 200j)
    play(world, 0.1, Command(take=True))
    spawn(world, "ogre", [900 + 200j] * 3)
    for _ in range(2):
        until(world, Happening.SHIELD_BROKEN, BLOCK, seconds=40)
    tower, lid = chronicle(world).shields
    assert (tower.name, tower.moves, tower.broken) == ("tower", 1, 1)
    assert (lid.name, lid.moves, lid.broken) == ("pot_lid", 0, 1)
    assert tower.blocks + lid.blocks == world.tally[Happening.BLOCK]
    for spent in (tower, lid):
        assert dict(spent.blocked).keys() == {"ogre"}
        assert spent.on_blocks + spent.on_moves == world.rules.shields[spent.name].durability
    assert chronicle(restore(snapshot(world))) == chronicle(world)
