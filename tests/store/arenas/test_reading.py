"""Maps give the obstacles and places that they describe, in either of Tiled's formats."""

import math

import numpy as np
import pytest
import shapely
from shapely import affinity

from game.store.arenas import load_arena
from game.store.arenas.layers import MAX_VERTICES
from game.store.arenas.report import read_map
from game.store.arenas.tiled.files import MAX_BYTES
from game.store.errors import UserError
from tests.store.arenas.maps import (
    box,
    essentials,
    group,
    having,
    layer,
    line,
    point,
    solid_ground,
    thing,
    write,
    write_template,
)


def outlines(path, *layers, **header):
    arena = read_map(write(path, *layers, **header), None).arena
    return [obstacle.outline for obstacle in arena.obstacles]


def test_a_quarter_turn_is_clockwise_about_the_corner_and_exact(path):
    turned = outlines(path, layer(box(100, 50, 40, 10, rotation=90)))
    assert turned == [((100, 50), (100, 90), (90, 90), (90, 50))]


def test_rotation_and_nested_offsets_agree_with_shapely(path):
    corners = [(0, 0), (50, -10), (20, 5), (30, 40)]
    for x, y, turn, a, b, c in np.random.default_rng(4).uniform(-300, 300, (10, 6)).tolist():
        drawn = line("polygon", "", *corners, x=x, y=y, rotation=turn)
        (found,) = outlines(path, group(group(layer(drawn, offsetx=a), offsety=b), offsetx=c))
        turned = affinity.rotate(shapely.LineString(corners), turn, origin=(0, 0))
        assert np.allclose(found, affinity.translate(turned, x + a + c, y + b).coords)


def test_an_ellipse_fills_its_box(path):
    (outline,) = outlines(path, layer(box(100, 50, 80, 40, ellipse=True)))
    assert shapely.Polygon(outline).bounds == (100, 50, 180, 90)
    assert shapely.Polygon(outline).area == pytest.approx(math.pi * 40 * 20, rel=0.02)


def test_only_visible_shapes_with_an_area_are_obstacles(path):
    wall = box(10, 10, 20, 20)
    ignored = layer(
        wall | {"visible": False},
        wall | {"gid": 3},
        wall | {"text": {"text": "Hello"}},
        thing(width=30),
        point("", 5, 5),
        wall | having(solid=False),
        line("polygon", "", (0, 0), (5, 5), (9, 9)),
    )
    tiles = {"type": "tilelayer", "encoding": "base64", "data": "?", "visible": False}
    hidden = [layer(wall, visible=False), group(layer(wall), visible=False)]
    assert len(outlines(path, ignored, tiles, {"type": "imagelayer"}, *hidden, layer(wall))) == 1


@pytest.mark.parametrize("size", [(120, 40), (40, 120), (40, 40)])
def test_a_capsule_has_round_ends(path, size):
    ground = solid_ground(write(path, layer(box(100, 50, *size, capsule=True))))
    spine = shapely.LineString([(120, 70), (80 + size[0], 30 + size[1])])
    assert ground.hausdorff_distance(spine.buffer(20)) < 0.5


def test_a_polyline_is_a_fence_and_a_loop_of_it_leaves_its_pen_free(path):
    loop = [(100, 100), (200, 100), (200, 100), (200, 200), (100, 200), (100, 100)]
    ground = solid_ground(write(path, layer(line("polyline", "", *loop))))
    assert ground.equals(shapely.box(98, 98, 202, 202) - shapely.box(102, 102, 198, 198))
    assert {each.look for each in read_map(path, None).arena.obstacles} == {"fence"}


def test_an_outline_that_runs_in_to_a_hole_and_out_again_keeps_the_hole(path):
    keyhole = [(0, 0), (90, 0), (90, 90), (0, 90), (0, 0), (30, 30), (30, 60), (60, 60), (30, 30)]
    drawn = [line("polygon", marked, *keyhole) for marked in ("rock", "forest")]
    report = read_map(write(path, essentials(), layer(*drawn)), None)
    assert not report.problems
    assert solid_ground(path).area == 90 * 90 - 450
    assert sum(shapely.Polygon(zone.outline).area for zone in report.arena.zones) == 90 * 90 - 450


def test_an_area_with_no_class_is_the_zone_that_it_is_named(path):
    drawn = layer(
        box(0, 0, 9, 9, name="Forest 2"),
        box(0, 0, 9, 9, name=" VILLAGE"),
        box(0, 0, 9, 9, "wall", name="forest"),
        box(0, 0, 9, 9, name="village", **having(solid=True)),
        box(0, 0, 9, 9, name="village well"),
        box(0, 0, 9, 9, "fort"),
    )
    arena = load_arena(write(path, essentials(), drawn))
    assert [zone.name for zone in arena.zones] == ["forest", "village"]
    assert len(arena.obstacles) == 4


def test_a_hidden_collision_layer_gives_its_obstacles_and_nothing_else(path):
    drawn = [box(300, 0, 9, 9), box(0, 0, 99, 99, "forest"), point("gate", 5, 5)]
    arena = load_arena(write(path, essentials(), layer(*drawn, name="Collisions", visible=False)))
    assert (len(arena.obstacles), arena.zones, arena.gate) == (1, (), (50, 300))


def test_classes_mark_things_in_any_case(path):
    drawn = layer(
        box(0, 0, 300, 600, "VILLAGE"),
        box(600, 0, 200, 600, "Zone", name="Forest"),
        box(700, 80, 40, 40, " Lair "),
        box(300, 20, 50, 50, "House"),
        box(400, 20, 50, 50, "statue"),
        line("polyline", "Road", (200, 200), (400, 150), (700, 100), name="drawn backwards"),
    )
    arena = load_arena(write(path, essentials(), drawn))
    assert (arena.name, arena.width, arena.height) == ("forêt noire", 800, 600)
    assert [zone.name for zone in arena.zones] == ["village", "forest"]
    assert [obstacle.look for obstacle in arena.obstacles] == ["house", "wall"]
    assert arena.lairs == ((750, 300), (720, 100))
    assert [road.points[0] for road in arena.roads] == [(750, 300), (700, 100)]


@pytest.mark.parametrize("suffix", [".tx", ".tj"])
def test_a_copy_of_a_template_keeps_its_own_changes(path, suffix):
    hut, rock = f"hut{suffix}", f"rock{suffix}"
    write_template(path.parent / hut, {"width": 10, "height": 10, "rotation": 0})
    write_template(path.parent / rock, line("polygon", "", (0, 0), (9, 0), (0, 9)))
    copies = layer(
        thing(x=100, template=hut),
        thing(x=200, width=30, template=hut),
        line("polygon", "", (0, 0), (5, 0), (0, 5), template=rock),
    )
    bounds = [shapely.Polygon(outline).bounds for outline in outlines(path, copies)]
    assert bounds == [(100, 0, 110, 10), (200, 0, 230, 10), (0, 0, 5, 5)]


def test_a_copy_of_a_template_inherits_its_properties(path):
    write_template(path.parent / "rug.tx", box(0, 0, 9, 9, **having(solid=False)))
    copies = [thing(template="rug.tx", **having(**own)) for own in ({"age": 3}, {"solid": True})]
    assert len(outlines(path, layer(*copies))) == 1


def test_a_byte_order_mark_and_crlf_change_nothing(path):
    clean = load_arena(write(path, essentials(), layer(box(300, 20, 50, 50, name="église"))))
    path.write_bytes(b"\xef\xbb\xbf\r\n" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert load_arena(path) == clean


@pytest.mark.parametrize(
    ("drawn", "header", "words"),
    [
        ([thing(gid=1)], {"tilesets": [{"source": "grass.tsx"}]}, "'grass.tsx' is missing"),
        ([thing(template="hut.tx")], {}, "template file 'hut.tx' is missing"),
        ([], {"orientation": "isometric"}, "Set it to Orthogonal"),
        ([], {"width": 100_000}, "Resize it"),
        ([], {"width": "wide"}, "width"),
        ([box(math.nan, 0, 5, 5, id=7)], {}, "object 7"),
        ([box(0, 0, math.inf, 5, id=7, ellipse=True)], {}, "object 7"),
        ([box("left", 0, 5, 5)], {}, "Tiled"),
        ([box(0, 0, 900, 900, ellipse=True)] * (MAX_VERTICES // 30), {}, "vertices"),
    ],
)
def test_a_map_that_cannot_be_read_says_why(path, drawn, header, words):
    with pytest.raises(UserError, match=words) as caught:
        outlines(path, layer(*drawn), **header)
    assert str(path) in str(caught.value)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"<map><objectgroup>", "line 1"),
        (b'{"width": 3}', "missing .*orientation"),
        (b"[1, 2]", "Tiled"),
        (b"\x89PNG", "UTF-8"),
    ],
)
def test_a_file_that_is_no_map_says_so(path, content, words):
    path.write_bytes(content)
    with pytest.raises(UserError, match=words):
        load_arena(path)


def test_a_null_in_json_is_a_key_left_out(tmp_path):
    drawn = layer(box(0, 0, 9, 9, None, name=None, gid=None), name=None)
    assert len(outlines(tmp_path / "a.json", drawn, tilesets=None)) == 1


def test_a_layer_of_no_known_type_is_not_passed_over(tmp_path):
    with pytest.raises(UserError, match="OBJECTS"):
        outlines(tmp_path / "a.json", layer(box(0, 0, 9, 9), type="OBJECTS"))


def test_an_oversized_file_is_refused(path):
    path.write_bytes(b" " * (MAX_BYTES + 1))
    with pytest.raises(UserError, match="over the limit"):
        load_arena(path)
