import numpy as np
import pytest
import shapely

from game.core.sim.commands import AddWall, EraseWall
from game.core.sim.edits import apply
from game.core.sim.terrain.arena import Obstacle, Road
from game.ui.drawing.ground.scenery import LOOKS, OVERHANG, pieces_of
from tests.core.sim.scenes import box, scene
from tests.ui.drawing.looking import Eye, changed

ELL = ((100, 100), (320, 100), (320, 150), (160, 150), (160, 260), (100, 260))


@pytest.mark.parametrize("look", [*LOOKS, "wall", "anything else"])
def test_an_obstacle_covers_its_outline_and_leaves_its_hollow_open(look):
    bare = Eye(scene(size=(400, 300))).ground()
    built = Eye(scene(size=(400, 300), obstacles=(Obstacle(ELL, look),))).ground()
    x, y = np.indices(bare.shape[:2])
    drawn = (bare != built).any(axis=2)
    assert drawn[shapely.contains_xy(shapely.Polygon(ELL).buffer(-2), x, y)].mean() > 0.99
    assert not drawn[200:320, 190:260].any()


@pytest.mark.parametrize("look", [*LOOKS, "wall"])
def test_any_polygon_can_be_drawn_and_keeps_near_its_outline(look):
    rng = np.random.default_rng(3)
    for size in np.geomspace(0.3, 900, 14):
        count = rng.integers(3, 12)
        corners = rng.uniform(0.05, 1, count) * np.exp(1j * np.sort(rng.uniform(0, 6.28, count)))
        outline = tuple((z.real * size, z.imag * size * rng.choice([1, 0.05])) for z in corners)
        near = shapely.MultiPoint(outline).envelope.buffer(OVERHANG, join_style="mitre")
        for piece in pieces_of(Obstacle(outline, look)):
            for corner in piece.at + piece.middle + np.array([-1, 1]) * piece.reach:
                assert shapely.contains_xy(near, corner.real, corner.imag)
            assert "nan" not in piece.markup


def test_an_edited_wall_appears_and_goes_without_a_trace():
    eye = Eye(scene())
    before = eye.ground()
    apply(eye.world, AddWall(box(300, 300, 400, 340)))
    wall = changed(before, eye.ground(frames=3))
    assert len(wall) > 50 * 20
    assert abs(wall - (175 + 160j)).max() < 45
    apply(eye.world, EraseWall(350 + 320j))
    assert not len(changed(before, eye.ground(frames=3)))


def test_after_a_zoom_the_picture_settles_to_what_a_fresh_view_paints():
    world = scene(obstacles=(Obstacle(ELL, "house"),), roads=(Road("way", ((0, 280), (800, 350))),))
    zoomed, fresh = Eye(world, (700, 500)), Eye(world, (700, 500))
    zoomed.ground()
    for eye in (zoomed, fresh):
        eye.camera.zoom(2.3, 200 + 200j)
    sharp = fresh.ground()
    assert abs(zoomed.ground() - sharp).mean() < 12
    assert not len(changed(zoomed.ground(frames=10), sharp))


def test_zones_differ_in_lightness_and_not_only_in_hue():
    forest, field, village = (
        np.median(Eye(scene(zone=zone)).ground().mean(axis=2))
        for zone in ("forest", "field", "village")
    )
    assert forest + 10 < field < village - 10
