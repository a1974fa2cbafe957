"""Walls made of tiles, in either of Tiled's formats."""

import numpy as np
import pytest
import shapely
from scipy.ndimage import label
from shapely import Polygon

from game.store.arenas import load_arena
from game.store.arenas.report import read_map
from game.store.arenas.tiled.tiles import FLIP_X, FLIP_Y, SWAP_AXES
from game.store.errors import UserError
from tests.store.arenas.maps import (
    box,
    chunk,
    essentials,
    group,
    having,
    layer,
    line,
    point,
    shaped,
    solid_ground,
    thing,
    tiles,
    tileset,
    write,
    write_template,
    write_tileset,
)

WEDGE = shaped(0, line("polygon", "", (0, 0), (20, 0), (0, 10)))


def cells(rows):
    boxes = [shapely.box(x, y, x + 20, y + 20) for y, x in 20 * np.argwhere(rows)]
    return shapely.union_all(boxes)


@pytest.mark.parametrize(
    ("on_layer", "on_tile", "solid"),
    [
        ({}, {}, False),
        ({"name": "WALLS"}, {}, True),
        ({"name": "CollisionLayer 2", "visible": False}, {}, True),
        ({"name": "Wall shadows"}, {}, False),
        ({"class": "wall"}, {}, True),
        (having(Collides=True) | {"visible": False}, {}, True),
        ({}, {"type": "Wall"}, True),
        ({}, {"class": "rock"}, True),
        ({}, having(solid="true"), True),
        ({}, having(collides="false"), False),
        ({"visible": False}, having(solid=True), False),
        ({"name": "Walls"} | having(solid=False), {}, False),
        (having(solid=False), having(solid=True), False),
        ({"name": "Walls"}, having(solid=False), False),
    ],
)
def test_a_tile_is_solid_if_it_or_its_layer_says_so(path, on_layer, on_tile, solid):
    write(path, tiles([[0, 1]], **on_layer), tilesets=[tileset({"id": 0} | on_tile)])
    assert solid_ground(path).area == 400 * solid


def test_a_group_passes_on_its_mark_and_its_offset(path):
    inner = tiles([[1]], offsetx=3), tiles([[0, 0, 1]], **having(solid=False))
    write(path, group(*inner, name="Walls", offsety=5, visible=False))
    assert solid_ground(path).equals(shapely.box(3, 5, 23, 25))


@pytest.mark.parametrize(
    "how", [(), ("csv",), *(("base64", x) for x in ("", "zlib", "gzip", "zstd"))]
)
def test_every_encoding_gives_the_same_walls(path, how):
    rows = [[1, 0, 1 | FLIP_X], [0, 2 | 1 << 28, 0]]
    assert solid_ground(write(path, tiles(rows, *how, name="Walls"))).equals(cells(rows))


@pytest.mark.parametrize(
    ("flips", "corners"),
    [
        (0, [(0, 0), (20, 0), (0, 10)]),
        (FLIP_X, [(20, 0), (0, 0), (20, 10)]),
        (FLIP_Y, [(0, 20), (20, 20), (0, 10)]),
        (SWAP_AXES, [(0, 0), (0, 20), (10, 0)]),
        (SWAP_AXES | FLIP_X, [(20, 0), (20, 20), (10, 0)]),  # a quarter turn clockwise
        (SWAP_AXES | FLIP_Y, [(0, 20), (0, 0), (10, 20)]),
    ],
)
def test_collision_shapes_flip_with_their_tile(path, flips, corners):
    write(path, tiles([[1 | flips]], name="Walls"), tilesets=[tileset(WEDGE)])
    assert solid_ground(path).equals(Polygon(corners))


@pytest.mark.parametrize(
    ("more", "gid", "bounds"),
    [
        ({}, 1, (20, -20, 60, 40)),
        ({}, 1 | SWAP_AXES, (20, 0, 80, 40)),
        ({"tileoffset": {"x": -10, "y": 4}}, 1, (10, -16, 50, 44)),
        ({"tilerendersize": "grid"}, 1, (20, 20, 40, 40)),
    ],
)
def test_a_large_tile_stands_on_its_cells_bottom_left_corner(path, more, gid, bounds):
    large = tileset(tilewidth=40, tileheight=60, **more)
    write(path, tiles([[0, 0], [0, gid]], name="Walls"), tilesets=[large])
    assert solid_ground(path).equals(shapely.box(*bounds))


@pytest.mark.parametrize(
    ("drawn", "more", "corners"),
    [
        ({}, {}, [(100, 80), (120, 80), (100, 90)]),
        ({"width": 40, "height": 60}, {}, [(100, 40), (140, 40), (100, 70)]),
        ({"rotation": 90}, {}, [(120, 100), (120, 120), (110, 100)]),
        ({"rotation": 90, "gid": 1 | FLIP_X}, {}, [(120, 120), (120, 100), (110, 120)]),
        ({}, {"objectalignment": "center"}, [(90, 90), (110, 90), (90, 100)]),
        ({"width": 40}, {"fillmode": "preserve-aspect-fit"}, [(110, 80), (130, 80), (110, 90)]),
    ],
)
def test_a_tile_object_scales_and_turns_about_its_anchor(path, drawn, more, corners):
    write(path, layer(thing(x=100, y=100, gid=1) | drawn), tilesets=[tileset(WEDGE, **more)])
    assert solid_ground(path).equals(Polygon(corners))


def test_a_tile_object_may_opt_out_take_a_look_or_mark_a_place(path):
    described = tileset(WEDGE | {"type": "tree"}, {"id": 1, "type": "lair"})
    drawn = layer(
        thing(x=300, y=50, gid=1),
        thing(x=400, y=50, gid=1, **having(solid=False)),
        thing(x=700, y=200, gid=2),
    )
    arena = load_arena(write(path, essentials(), drawn, tilesets=[described]))
    assert [obstacle.look for obstacle in arena.obstacles] == ["tree"]
    assert arena.lairs == ((750, 300), (710, 190))


@pytest.mark.parametrize("suffix", [".tsx", ".tsj"])
def test_a_template_counts_its_gid_in_its_own_tileset(path, suffix):
    (path.parent / "parts").mkdir()
    write_tileset(path.parent / f"parts/wedges{suffix}", tileset(WEDGE))
    own = {"firstgid": 7, "source": f"wedges{suffix}"}
    write_template(path.parent / f"parts/a{'.tx' if suffix == '.tsx' else '.tj'}", {"gid": 7}, own)
    (template,) = path.parent.glob("parts/a.*")
    write(path, layer(thing(y=20, template=f"parts/{template.name}")), tilesets=[tileset()])
    assert solid_ground(path).equals(Polygon([(0, 0), (20, 0), (0, 10)]))


def test_the_json_of_tiled_1_1_is_read(tmp_path):
    old = tileset(tiles={"1": WEDGE}, tileproperties={"0": {"collides": True}})
    path = write(tmp_path / "a.json", tiles([[1, 2, 3]], properties={"a": 1}), tilesets=[old])
    assert solid_ground(path).area == 500


@pytest.mark.parametrize("seed", range(8))
def test_merged_tiles_cover_exactly_their_cells_in_few_outlines(tmp_path, seed):
    rng = np.random.default_rng(seed)
    rows = rng.random((24, 24)) < rng.uniform(0.4, 0.9)
    path = write(tmp_path / "a.tmj", tiles(rows * rng.integers(1, 4, rows.shape), name="Walls"))
    assert solid_ground(path).equals(cells(rows))
    clumps, rooms = label(rows)[1], label(~rows)[1]
    assert len(read_map(path, None).arena.obstacles) <= clumps + 2 * rooms


@pytest.mark.parametrize("seed", range(8))
def test_merging_slanted_shapes_keeps_their_ground(tmp_path, seed):
    rng = np.random.default_rng(seed)
    bars = rng.uniform((0, 0, 0), (200, 200, 360), (40, 3)).tolist()
    drawn = [box(x, y, 120, 7, "wall", rotation=turn) for x, y, turn in bars]
    expected = solid_ground(write(tmp_path / "a.tmj", layer(*drawn)))
    as_tiles = layer(*(each | {"gid": 1} for each in drawn))
    path = write(tmp_path / "a.tmj", as_tiles, tilesets=[tileset(objectalignment="topleft")])
    assert (solid_ground(path) ^ expected).area < 0.01


def test_a_row_of_tiles_is_one_box(path):
    write(path, tiles([[1, 2, 1 | FLIP_X, 3]], name="Walls"), tiles([[0] * 4 + [1]], name="Solid"))
    (wall,) = read_map(path, None).arena.obstacles
    assert sorted(wall.outline) == [(0, 0), (0, 20), (100, 0), (100, 20)]


def test_an_infinite_map_moves_to_hold_all_and_speaks_in_tileds_pixels(path):
    chunks = [chunk([[0, 0], [0, 1]], x=-4, y=-2), chunk([[1]], x=50, y=0)]
    walls = {"type": "tilelayer", "name": "Walls", "chunks": chunks}
    empty = {"type": "tilelayer", "width": 30, "height": 20, "chunks": []}
    write(path, essentials(), walls, empty, layer(point("gate", -5, 7)), infinite=True)
    report = read_map(path, None)
    assert (report.origin, report.arena.width, report.arena.height) == (-60 - 20j, 1080, 620)
    assert solid_ground(path).equals(shapely.box(0, 0, 20, 20) | shapely.box(1060, 20, 1080, 40))
    assert report.arena.start == (180, 320)
    assert "at (-5, 7)" in report.problems[0].text


def test_a_missing_tileset_matters_only_if_its_tiles_might_be_walls(path):
    header = {"tilesets": [tileset(), {"firstgid": 5, "source": "gone.tsx"}]}
    harmless = tiles([[4]]), tiles([[5]], visible=False), tiles([[5]], **having(solid=False))
    assert "'gone.tsx'" in read_map(write(path, *harmless, **header), None).left_out[-1]
    with pytest.raises(UserError, match=r"'gone\.tsx' is missing.* layer 'Ground'.* false 'solid'"):
        read_map(write(path, tiles([[5]], name="Ground"), **header), None)


@pytest.mark.parametrize(
    ("damaged", "words"),
    [
        (tiles([[1, 2]], "csv") | {"width": 3}, "do not fill 3 by 1"),
        (tiles([[1]], "csv") | {"data": "x"}, "damaged"),
        (tiles([[1]], "csv") | {"data": "-1"}, "damaged"),
        (tiles([[1]], "base64", "zlib") | {"data": "AAAA"}, "damaged"),
        (tiles([[1]], "base64", "zstd") | {"data": "AAAAAAAAAAAA"}, "damaged"),
        (tiles([[1]], "base64") | {"compression": "rar"}, "'rar'"),
        (tiles(np.ones((300, 300)), "base64", "zstd") | {"width": 1}, "do not fill"),
        (tiles([[1]]) | {"width": 9000, "height": 9000}, "limit"),
    ],
)
def test_damaged_tiles_are_refused(path, damaged, words):
    with pytest.raises(UserError, match=words):
        read_map(write(path, damaged), None)


def test_too_many_collision_shapes_are_refused_before_they_are_built(path):
    pebbles = shaped(0, *[box(0, 0, 5, 5, ellipse=True)] * 9)
    ground = tiles(np.ones((200, 200)), "base64", "zlib", name="Gravel")
    with pytest.raises(UserError, match=r"limit .* layer 'Gravel' a false 'solid'"):
        read_map(write(path, ground, tilesets=[tileset(pebbles)]), None)
