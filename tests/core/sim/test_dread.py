import numpy as np
import pytest

from game.core.sim.clock import THINK_TICKS, TICK
from game.core.sim.commands import Command
from game.core.sim.state.agents import FRIGHTS
from game.core.sim.state.records import Bolt
from game.core.sim.step import step
from game.core.sim.systems.morale.dread import frighten
from game.core.sim.systems.spawning import spawn
from tests.core.sim.scenes import NEUTRAL_MORALE, box, frozen, only, play, scene, until
from tests.core.sim.test_shield_moves import BLOCK, HERE, MOVES, USE, armed

THOUGHT = THINK_TICKS * TICK
CURVE = {"shape": "piecewise", "high": 2, "points": [[0, 0], [1, -1]]}
DREAD = {"morale.dread": {"scale": 4, "curve": CURVE, "half_life": 3, "radius": 200}}
DREAD |= {"weather.cloudy.dread_lasts": 1} | frozen("wolf")
SILENT = {f"moves.{name}.dread": 0 for name in MOVES}
SILENT |= {f"morale.dread.frights.{name}": 0 for name in FRIGHTS if name not in MOVES}
STRIKE = Command(aim=1, strike=True)


def watched(*places, changes=None, **parts):
    """Wolves that stand and watch, just after a fright of 2 at HERE."""
    world = scene(DREAD | {"morale.dread.frights.fall": 2} | (changes or {}), **parts)
    spawn(world, "wolf", HERE + np.array(places), nerve=1)
    frighten(world, "fall", HERE)
    play(world, THOUGHT)
    return world


def fell(world, kind="goblin", wave=0.5):
    world.criticals.wave.value = world.rules.criticals.edges[-1] * wave
    spawn(world, kind, HERE + 40, health=1)
    return until(world, "kill", STRIKE).at[0]


def block(world, move=Command(aim=1)):
    spawn(world, "goblin", HERE + 36)
    until(world, "windup", move)
    play(world, (world.agents.strike_tick.max() - world.tick - 3) * TICK)
    return until(world, "block", BLOCK).at[0]


def use(world):
    spawn(world, "goblin", HERE + 40)
    return until(world, "move_hit", USE).at[0]


def flee(world):
    spawn(world, "goblin", HERE + 40, nerve=-1)
    return until(world, "retreat").at[0]


def lightning(world):
    world.bolt = Bolt(HERE, 0)
    return until(world, "lightning").at[0]


def dash(world):
    play(world, world.rules.captain.dash_time + TICK, Command(move=1, dash=True))
    return world.agents.position[0]


DEEDS = {
    "fall": fell,
    "critical": lambda world: fell(world, wave=0.99),
    "leader": lambda world: fell(world, "chief"),
    "parry": block,
    "flight": flee,
    "lightning": lightning,
    "dash": dash,
    "riposte": lambda world: block(world, USE),
    "shieldfall": block,
} | dict.fromkeys(["clang", "throw", "charge", "plant", "dazzle"], use)


@pytest.mark.parametrize("cause", FRIGHTS)
def test_each_deed_gives_its_own_fright_and_the_gauge_names_it(cause):
    rule = f"moves.{cause}.dread" if cause in MOVES else f"morale.dread.frights.{cause}"
    move = cause if cause in MOVES and cause != "shieldfall" else "none"
    changes = DREAD | SILENT | {rule: 2, "morale.dread.radius": 400, "weather.lightning_radius": 30}
    world = armed(move, changes, durability=1 if cause == "shieldfall" else 12)
    [witness] = spawn(world, "wolf", HERE + 200j, nerve=1)
    at = DEEDS[cause](world)
    play(world, THOUGHT)
    expected = 2 * (1 - abs(at - (HERE + 200j)) / 400)
    assert world.agents.dread[witness] == pytest.approx(expected, rel=0.08)
    bands = world.trace.bands
    assert (FRIGHTS[bands.fright[0]], bands.dread[0]) == (cause, world.agents.dread[witness])
    assert world.tick - bands.fright_tick[0] <= 2 * THINK_TICKS


def test_a_plain_kill_of_a_follower_is_neither_a_critical_nor_a_leaders_fall():
    changes = SILENT | {"morale.dread.frights.critical": 2, "morale.dread.frights.leader": 2}
    world = armed("none", DREAD | changes)
    spawn(world, "wolf", HERE + 100j)
    fell(world)
    play(world, THOUGHT)
    assert not world.agents.dread.any()


def test_a_fright_is_less_with_distance_and_does_not_pass_a_wall():
    world = watched(0, 50, 150j, 250, -50, obstacles=(box(270, 250, 274, 350),))
    assert world.agents.dread == pytest.approx([2, 1.5, 0.5, 0, 0])


def test_frights_add_up_and_the_greatest_is_named():
    world = scene(DREAD | {"morale.dread.frights": {"leader": 3, "fall": 1}})
    spawn(world, "wolf", HERE)
    spawn(world, "guard", HERE + 100j)
    frighten(world, "leader", HERE)
    frighten(world, "fall", [HERE, HERE])
    play(world, 5 * TICK)
    assert world.agents.dread.tolist() == [5, 0]
    assert FRIGHTS[world.agents.fright[0]] == "leader"


def test_a_fright_that_nobody_sees_is_not_kept_for_later():
    world = scene(DREAD)
    frighten(world, "leader", HERE)
    play(world, THOUGHT)
    spawn(world, "wolf", HERE)
    play(world, THOUGHT)
    assert not world.agents.dread.any()


@pytest.mark.parametrize(("lasts", "left"), [(1, 0.5), (2, 1)])
def test_dread_halves_in_each_half_life(lasts, left):
    world = watched(0, changes={"weather.cloudy.dread_lasts": lasts})
    play(world, 6)
    assert world.agents.dread[0] == pytest.approx(left)


@pytest.mark.parametrize(
    ("scale", "ratio", "chance"), [(1, 1, 0.316406), (4, 0.25, 0.772476), (2, 0.5, 0.586182)]
)
def test_dread_scales_the_ratio_and_at_scale_1_leaves_the_plain_curve(scale, ratio, chance):
    changes = DREAD | NEUTRAL_MORALE | frozen("guard") | {"morale.dread.scale": scale}
    world = scene(changes | {"morale.dread.frights.fall": 5}, zone="forest")
    spawn(world, "wolf", HERE, nerve=0.5)
    spawn(world, "guard", HERE + 60)
    frighten(world, "fall", HERE)
    events = [event for _ in range(6) for event in step(world, Command())]
    assert world.trace.morale.ratio[0] == ratio
    assert world.trace.morale.chance[0] == pytest.approx(chance, abs=1e-6)
    assert bool(only(events, "retreat")) == (chance > 0.5)


def test_dread_alone_routs_nobody_who_has_no_enemy():
    world = watched(0, zone="forest")
    world.agents.nerve[:] = 0
    assert not only(play(world, 1), "retreat")
