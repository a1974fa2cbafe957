import numpy as np
import pytest
import shapely

from game.core.sim.commands import Command, SetRules
from game.core.sim.edits import apply
from game.core.sim.step import step
from game.core.sim.systems.spawning import spawn
from game.core.sim.terrain.arena import Obstacle, Road
from game.store.rules import with_changes
from tests.core.sim.scenes import NO_RETREAT, box, play, room, scene


def runners(*kinds):
    return {f"kinds.{kind}.role": "runner" for kind in kinds} | NO_RETREAT


def body_shapes(world):
    """Each agent's true outline, apart from how the navigators see it."""
    bodies = world.rules.bodies
    for kind, at in zip(world.agents.kind, world.agents.position, strict=True):
        body = world.rules.kinds[world.tables.kinds.names[kind]].body
        centre = shapely.Point(at.real, at.imag)
        if body == "ram":
            yield shapely.Polygon(np.add(bodies.ram, (at.real, at.imag)))
        else:
            yield centre if body == "point" else centre.buffer(getattr(bodies, body))


@pytest.mark.parametrize("seed", range(6))
def test_no_body_enters_a_wall_however_it_is_shoved(seed):
    rng = np.random.default_rng(seed)
    shards = [rng.uniform(50, 550, 2) + rng.uniform(-90, 90, (3, 2)) for _ in range(7)]
    obstacles = (*(Obstacle(tuple(map(tuple, shard))) for shard in shards), box(600, 0, 601, 400))
    world = scene(
        {"captain.dash_cost": 0, "captain.dash_speed": 600}, obstacles=obstacles, seed=seed
    )
    for kind in ("captain", "goat", "goat", "goat", "ogre", "ram", "villager", "guard"):
        spawn(world, kind, complex(*rng.uniform(0, 600, 2)), health=1e6, max_health=1e6)
    solid = shapely.union_all([shapely.Polygon(each.outline) for each in obstacles]).buffer(-1e-4)
    arena = shapely.box(0, 0, 800, 600).buffer(1e-4)
    for tick in range(400):
        if tick % 20 == 0:
            world.agents.knock = 2000 * np.exp(2j * np.pi * rng.random(len(world.agents)))
        if tick % 7 == 0:
            command = Command(move=np.exp(2j * np.pi * rng.random()), dash=True)
        step(world, command)
        bodies = list(body_shapes(world))
        assert not shapely.intersects(solid, bodies).any()
        assert shapely.contains(arena, bodies).all()


def test_the_captain_slides_along_a_wall():
    world = scene(obstacles=(box(400, 0, 402, 600),))
    spawn(world, "captain", 380 + 100j)
    play(world, 2, Command(move=1 + 1j))
    assert world.agents.position[0].real == pytest.approx(400 - world.rules.bodies.small, abs=0.1)
    assert world.agents.position[0].imag > 300


@pytest.mark.parametrize("phase", range(3))
def test_the_captain_answers_on_the_very_tick(phase):
    world = scene()
    spawn(world, "captain", 300 + 300j)
    play(world, 1 + phase / 60)
    step(world, Command(move=1))
    assert world.agents.position[0] - (300 + 300j) == pytest.approx(
        world.rules.kinds["captain"].speed / 60
    )


@pytest.mark.parametrize(
    ("kind", "gap_at"), [("goat", 300), ("goblin", 400), ("ogre", 524), ("ram", 524)]
)
def test_each_body_takes_the_nearest_gap_that_fits(kind, gap_at):
    wall = (box(390, 0, 410, 296), box(390, 304, 410, 380), box(390, 420, 410, 500))
    world = scene(runners(kind), obstacles=wall)
    spawn(world, kind, 600 + 300j, destination=200 + 300j)
    while world.agents.position[0].real > 400 and world.tick < 600:
        step(world, Command())
    assert world.agents.position[0].imag == pytest.approx(gap_at, abs=12)
    play(world, 7)
    assert abs(world.agents.position[0] - (200 + 300j)) < 2


def test_two_who_meet_in_an_alley_get_past():
    world = scene(runners("villager"), obstacles=(box(300, 0, 500, 281), box(300, 319, 500, 600)))
    ends = np.array([250 + 300j, 550 + 300j])
    spawn(world, "villager", ends, destination=ends[::-1])
    play(world, 9)
    assert abs(world.agents.position - ends[::-1]).max() < 2


def test_two_who_overlap_stay_where_they_are_when_their_speed_is_set_to_zero():
    world = scene({"kinds.guard.role": "none"})
    spawn(world, "guard", np.array([400 + 300j, 402 + 300j]))
    while not world.contacts.one.size:
        step(world, Command())
    apply(world, SetRules(with_changes(world.base_rules, {"kinds.guard.speed": 0})))
    play(world, 0.05)  # to the next steering
    stood = world.agents.position
    play(world, 1)
    assert world.agents.position.tolist() == stood.tolist() and np.isfinite(stood).all()


def test_someone_standing_on_a_corner_does_not_hold_a_walker_there():
    world = scene(
        runners("villager") | {"kinds.guard.role": "none"}, obstacles=(box(300, 0, 400, 300),)
    )
    spawn(world, "villager", 450 + 200j, destination=250 + 200j)
    spawn(world, "guard", 400 + 325j)
    play(world, 10)
    assert abs(world.agents.position[0] - (250 + 200j)) < 2


def test_the_gate_holds_nobody_against_the_wall():
    world = scene(runners("guard"), obstacles=(box(0, 0, 110, 600),))
    spawn(world, "gate", 120 + 300j)
    spawn(world, "guard", 122 + 400j, destination=122 + 200j)
    play(world, 3)
    assert abs(world.agents.position[1] - (122 + 200j)) < 2


@pytest.mark.parametrize(
    ("obstacles", "bends"),
    [
        ((box(250, 150, 550, 450),), ()),
        (room(250, 150, 550, 450), ()),
        ((box(200, 150, 600, 282), box(200, 318, 600, 450)), ()),
        ((), ((600, -400), (300, -400))),
    ],
    ids=["through a rock", "through a sealed yard", "down an alley", "off the map"],
)
def test_raiders_reach_the_end_of_a_road_that_cannot_be_walked(obstacles, bends):
    world = scene(obstacles=obstacles, roads=(Road("odd", ((750, 300), *bends, (50, 300))),))
    for kind in ("goblin", "ogre"):
        spawn(world, kind, 750 + 300j, road=0, destination=50 + 300j)
    play(world, 18)
    assert (world.agents.position.real < 200).all()


def test_a_walker_squeezes_past_someone_who_plugs_an_alley():
    changes = runners("villager") | {"kinds.guard.role": "none", "kinds.guard.weight": 100}
    world = scene(changes, obstacles=(box(300, 0, 500, 285), box(300, 315, 500, 600)))
    spawn(world, "villager", 340 + 300j, destination=550 + 300j)
    spawn(world, "guard", 400 + 300j)
    play(world, 9)
    assert abs(world.agents.position[0] - (550 + 300j)) < 2
