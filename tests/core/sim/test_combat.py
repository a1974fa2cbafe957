import numpy as np
import pytest

from game.core.sim.clock import ticks
from game.core.sim.commands import Command
from game.core.sim.state.world import new_gear
from game.core.sim.step import step
from game.core.sim.systems.combat.blocking import hits_left
from game.core.sim.systems.loot import lay_down
from game.core.sim.systems.spawning import spawn
from game.store.rules import load_rules
from tests.core.sim.scenes import NO_RETREAT, box, frozen, only, play, scene

BLOCK, STRIKE = Command(aim=1, block=True), Command(aim=1, strike=True)
# Everyone turns on the captain, who cannot be killed or shoved.
DUEL = NO_RETREAT | {"kinds.captain.health": 2000, "kinds.captain.weight": 100}


def duel(kind, changes=None, gap=50, **parts):
    world = scene(DUEL | (changes or {}), **parts)
    spawn(world, "captain", 300 + 300j)
    spawn(world, kind, 300 + gap + 300j)
    return world


@pytest.mark.parametrize("kind", ["goblin", "wolf", "archer", "ogre", "chief"])
@pytest.mark.parametrize("shield", list(load_rules().shields))
def test_the_hits_left_prove_true(shield, kind):
    quick = {f"kinds.{kind}.windup": 0.05, f"kinds.{kind}.recovery": 0.05, "combat.stagger": 0}
    quick |= {"kinds.archer.recovery": 0.3, "captain.shield": shield}
    quick |= {"moves.shieldfall.stagger": 0, "moves.shieldfall.knockback": 0}
    world = duel(kind, quick, gap=110 if kind == "archer" else 45)
    index = world.tables.kinds.names.index(kind)
    promised = hits_left(world, world.captain.gear, index)
    while world.captain.gear and world.tick < ticks(30):
        left = hits_left(world, world.captain.gear, index)
        assert left == promised - world.tally["block"]
        assert world.tally["shield_warning"] == (left == 1 < promised)
        step(world, BLOCK)
    assert (world.tally["block"], world.tally["shield_broken"]) == (promised, 1)
    assert world.tally["hit"] == 0  # the breaking blow is still blocked
    assert only(play(world, 2, BLOCK), "hit")


def test_a_pot_lid_lasts_against_goblins_and_dies_to_an_ogre():
    world = scene()
    lid, names = new_gear(world.rules, "pot_lid"), world.tables.kinds.names
    assert hits_left(world, lid, names.index("goblin")) >= 10
    assert hits_left(world, lid, names.index("ogre")) == 1


def test_a_shield_does_not_cover_the_back():
    events = play(duel("goblin"), 3, Command(aim=-1, block=True))
    assert only(events, "hit")
    assert not only(events, "block")


@pytest.mark.parametrize(("early", "parries"), [(0.1, 1), (0.4, 0)])
def test_only_a_late_shield_staggers(early, parries):
    world = duel("ogre", {"captain.shield": "tower"})
    while world.agents.strike_tick[1] < 0:
        step(world, Command(aim=1))
    play(world, (world.agents.strike_tick[1] - world.tick) / 60 - early, Command(aim=1))
    events = play(world, early + 0.1, BLOCK)
    assert (len(only(events, "block")), len(only(events, "parry"))) == (1, parries)
    assert (world.agents.staggered_until[1] > world.tick) == bool(parries)


@pytest.mark.parametrize("kind", ["goblin", "wolf", "archer", "ogre", "chief"])
def test_every_blow_is_announced(kind):
    world, announced, blows = duel(kind, gap=70), None, 0
    for _ in range(ticks(6)):
        for event in step(world, Command()):
            if event.what == "windup":
                announced = world.tick
            if event.what in ("swing", "shoot"):
                assert world.tick - announced >= ticks(world.rules.kinds[kind].windup)
                blows += 1
    assert blows > 1


def test_a_dash_costs_stamina_and_escapes_a_blow():
    world = duel("ogre")
    while world.agents.strike_tick[1] < 0:
        step(world, Command())
    step(world, Command(move=-1, dash=True))
    rules = world.rules.captain
    assert world.captain.stamina == rules.stamina - rules.dash_cost
    events = play(world, 1.05)
    assert only(events, "swing")
    assert not only(events, "hit")


def test_the_sword_hits_all_in_its_arc_and_no_friend():
    world = scene(frozen("goblin", "guard") | NO_RETREAT)
    spawn(world, "captain", 300 + 300j)
    ahead = spawn(world, "goblin", [340 + 285j, 340 + 315j])
    spawn(world, "goblin", [260 + 300j, 400 + 300j])
    spawn(world, "guard", 326 + 300j)
    [hit] = only(play(world, 0.2, STRIKE), "hit")
    assert hit.ids.tolist() == ahead.tolist()


def test_critical_hits_come_in_streaks():
    changes = {"kinds.ogre.health": 2000, "kinds.captain.recovery": 0.05, "combat.knockback": 0}
    world = duel("ogre", changes | frozen("ogre") | {"kinds.captain.damage": "1d2"})
    grades = []
    while len(grades) < 300:
        happened = {event.what for event in step(world, STRIKE)}
        if "hit" in happened:
            grades.append(("critical" in happened) - ("glance" in happened))
    grades = np.array(grades)
    assert set(grades) == {-1, 0, 1}
    assert abs(np.diff(grades)).max() == 1
    assert (grades[1:][grades[:-1] == 1] == 1).mean() > 1.5 * (grades == 1).mean()


@pytest.mark.parametrize("kind", ["goblin", "archer"])
def test_no_blow_crosses_a_wall(kind):
    wall = box(314, 0, 316, 600)
    world = duel(kind, gap=30, obstacles=(wall,))
    # It is told of the captain, as if the wall had gone up while it wound up.
    world.agents.target[1], world.agents.strike_tick[1] = 0, 3
    events = play(world, 3, STRIKE)
    assert len(only(events, "swing") + only(events, "shoot")) > 3
    assert not only(events, "hit")


def test_the_captain_can_step_in_front_of_an_arrow():
    world = scene(frozen("villager") | NO_RETREAT)
    spawn(world, "captain", 300 + 590j)
    spawn(world, "villager", 200 + 100j)
    spawn(world, "archer", 390 + 100j)
    while not len(world.arrows):
        step(world, Command())
    world.agents.position[0] = 280 + 100j
    events = play(world, 0.7, BLOCK)
    assert only(events, "block")
    assert not only(events, "hit")


def test_taking_a_shield_leaves_the_old_one():
    world = scene()
    spawn(world, "captain", 300 + 300j)
    held = world.captain.gear
    lay_down(world, new_gear(world.rules, "tower"), 600 + 300j)
    step(world, Command(take=True))
    assert world.captain.gear == held
    lay_down(world, new_gear(world.rules, "kite"), 320 + 300j)
    step(world, Command(take=True))
    assert world.captain.gear.name == "kite"
    assert [loot.gear.name for loot in world.loot] == ["tower", held.name]
