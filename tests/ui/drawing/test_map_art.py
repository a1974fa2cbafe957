"""A map's own pictures are drawn where Tiled draws them, and no wall is ever invisible."""

from dataclasses import replace

import numpy as np
import pygame
import pytest
import shapely

from game.core.sim.commands import EraseWall
from game.core.sim.edits import apply
from game.core.sim.state.world import new_world
from game.store.arenas import load_arena
from game.store.arenas.report import read_map
from game.store.arenas.tiled.tiles import FLIP_X
from game.store.rules import load_rules
from game.ui.drawing.ground.map_art import MapArt
from tests.store.arenas.maps import (
    box,
    essentials,
    group,
    layer,
    shaped,
    solid_ground,
    thing,
    tiles,
    tileset,
    write,
)
from tests.ui.drawing.looking import Eye, changed

RED, BLUE, BLACK = [200, 0, 0], [0, 0, 200], [0, 0, 0]
SHEET = tileset(shaped(2, box(0, 0, 12, 6)), image="sheet.png", margin=1, spacing=2)
FLOOR = tiles(np.ones((30, 40)), "csv")


@pytest.fixture
def path(tmp_path):
    """Beside it lie three tiles: red, blue, and clear but for a blue corner that is solid."""
    sheet = pygame.Surface((44, 44), pygame.SRCALPHA)
    for colour, part in (RED, (1, 1, 20, 20)), (BLUE, (23, 1, 20, 20)), (BLUE, (1, 23, 12, 6)):
        sheet.fill(colour, part)
    pygame.image.save(sheet, tmp_path / "sheet.png")
    return tmp_path / "map.tmx"


def painted(path, *layers, scale=1, pixels=(0, 0, 200, 200), sheet=SHEET):
    art = MapArt(read_map(write(path, *layers, tilesets=[sheet]), None).art, 800 + 600j)
    surface = pygame.Surface(pixels[2:])
    art.paint(surface, pygame.Rect(pixels), scale)
    return pygame.surfarray.array3d(surface)


def watch(path, *layers):
    arena = load_arena(write(path, essentials(), *layers, tilesets=[SHEET]))
    return Eye(new_world(load_rules(), arena, 1), (800, 600))


@pytest.mark.parametrize(
    "placed",
    [
        tiles([[3 | flips << 29 for flips in range(8)]]),
        layer(thing(x=60, y=90, width=60, height=100, gid=3 | FLIP_X, rotation=35)),
        layer(thing(y=400, width=300, height=400, gid=3)),
    ],
)
def test_a_picture_lies_on_its_collision_shape(path, placed):
    shown = painted(path, placed)[..., 2] > 100
    x, y = np.indices(shown.shape) + 0.5
    ground = solid_ground(path)
    assert shown[shapely.contains_xy(ground.buffer(-1.5), x, y)].all()
    assert not shown[~shapely.contains_xy(ground.buffer(1.5), x, y)].any()


@pytest.mark.parametrize("scale", [0.26, 0.77, 1.37, 9.3])
def test_tiles_meet_without_a_seam_at_any_zoom(path, scale):
    assert (painted(path, FLOOR, scale=scale, pixels=(7, 5, 200, 150))[..., 0] > 190).all()


def test_layers_stack_with_their_opacity_and_tint(path):
    half_blue = group(tiles([[2, 2]]), opacity=0.5)
    pixels = painted(path, tiles([[1, 0, 1]], tintcolor="#80ffff"), half_blue)
    assert np.allclose(pixels[[10, 30, 50], 10], [(50, 0, 100), (0, 0, 100), (100, 0, 0)], atol=2)


def test_the_lower_of_two_tile_objects_is_in_front(path):
    assert painted(path, layer(thing(y=30, gid=1), thing(y=20, gid=2)))[10, 15].tolist() == RED


def test_an_image_layer_repeats_and_drops_its_transparent_colour(path):
    image = {"type": "imagelayer", "image": "sheet.png", "transparentcolor": "#0000c8"}
    pixels = painted(path, image | {"offsetx": 100, "repeatx": True})
    assert [pixels[at].tolist() for at in [(20, 9), (130, 9), (110, 53)]] == [RED, BLACK, BLACK]


def test_the_art_is_the_ground_and_an_arena_without_it_still_draws(path):
    eye = watch(path, FLOOR, tiles([[0] * 20 + [2]] * 5, name="Walls"))
    pixels = eye.ground()
    assert (pixels[300:395, 20:90] == pixels[500, 400]).all()
    assert pixels[500, 400, 1] < 40 > pixels[410, 50, 0]
    bare = replace(eye.world.arena, name="as if from another computer")
    assert Eye(new_world(load_rules(), bare, 1), (800, 600)).ground()[500, 400, 1] > 100


@pytest.mark.parametrize(
    ("gid", "more"), [(1, {"visible": False}), (1, {"opacity": 0}), (4, {}), (9, {})]
)
def test_a_wall_with_no_picture_of_its_own_shows_over_the_art(path, gid, more):
    bare = watch(path, FLOOR).ground()
    walls = tiles([[0] * 20 + [gid]] * 5, name="Walls", **more)
    assert (watch(path, FLOOR, walls).ground() != bare).any(axis=2)[402:418, 25:95].all()


def test_a_picture_that_cannot_be_loaded_is_named_and_the_games_looks_stand_in(path):
    walls = tiles([[0] * 20 + [2]] * 5, name="Walls")
    (path.parent / "sheet.png").write_text("not a picture")
    assert len(changed(watch(path, FLOOR).ground(), watch(path, FLOOR, walls).ground())) > 2000
    art = MapArt(read_map(path, None).art, 800 + 600j)
    assert not art.used
    assert "sheet.png" in art.left_out[0]


def test_an_erased_wall_leaves_the_art(path):
    eye = watch(path, FLOOR, tiles([[0] * 20 + [2]] * 5, name="Walls"))
    before = eye.ground()
    apply(eye.world, EraseWall(410 + 50j))
    cleared = changed(before, eye.ground(frames=3))
    assert len(cleared) > 1900
    assert abs(cleared - (410 + 50j)).max() < 55
