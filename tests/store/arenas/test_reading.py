"""Maps give the obstacles and places that they describe, in either of Tiled's formats."""

import math

import numpy as np
import pytest
import shapely
from shapely import affinity

from game.store.arenas import load_arena
from game.store.arenas.shapes import MAX_VERTICES
from game.store.arenas.survey import survey
from game.store.arenas.tiled import MAX_BYTES
from game.store.errors import UserError
from tests.store.arenas.maps import (
    box,
    essentials,
    group,
    layer,
    line,
    point,
    thing,
    write,
    write_template,
)


@pytest.fixture(params=[".tmx", ".tmj"])
def path(request, tmp_path):
    return tmp_path / f"forêt noire{request.param}"


def outlines(path, *layers, **header):
    arena = survey(write(path, *layers, **header), None).arena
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
        line("polyline", "", (0, 0), (9, 0), (9, 9)),
        line("polygon", "", (0, 0), (5, 5), (9, 9)),
    )
    tiles = {"type": "tilelayer", "encoding": "base64", "compression": "zstd", "data": "AAAA"}
    hidden = [layer(wall, visible=False), group(layer(wall), visible=False)]
    assert len(outlines(path, ignored, tiles, {"type": "imagelayer"}, *hidden, layer(wall))) == 1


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


def test_a_copy_of_a_template_keeps_its_own_changes(path):
    hut, rock = (name + (".tx" if path.suffix == ".tmx" else ".tj") for name in ("hut", "rock"))
    write_template(path.parent / hut, {"width": 10, "height": 10, "rotation": 0})
    write_template(path.parent / rock, line("polygon", "", (0, 0), (9, 0), (0, 9)))
    copies = layer(
        thing(x=100, template=hut),
        thing(x=200, width=30, template=hut),
        line("polygon", "", (0, 0), (5, 0), (0, 5), template=rock),
    )
    bounds = [shapely.Polygon(outline).bounds for outline in outlines(path, copies)]
    assert bounds == [(100, 0, 110, 10), (200, 0, 230, 10), (0, 0, 5, 5)]


def test_a_byte_order_mark_and_crlf_change_nothing(path):
    clean = load_arena(write(path, essentials(), layer(box(300, 20, 50, 50, name="église"))))
    path.write_bytes(b"\xef\xbb\xbf\r\n" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert load_arena(path) == clean


@pytest.mark.parametrize(
    ("drawn", "header", "words"),
    [
        ([], {"tilesets": [{"firstgid": 1, "source": "grass.tsx"}]}, "'grass.tsx' is missing"),
        ([thing(template="hut.tx")], {}, "template file 'hut.tx' is missing"),
        ([], {"orientation": "isometric"}, "Set it to Orthogonal"),
        ([], {"width": 100_000}, "Resize it"),
        ([], {"width": "wide"}, "wide"),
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
        (b'{"width": 3}', "lacks 'orientation'"),
        (b"[1, 2]", "Tiled"),
        (b"\x89PNG", "UTF-8"),
    ],
)
def test_a_file_that_is_no_map_says_so(path, content, words):
    path.write_bytes(content)
    with pytest.raises(UserError, match=words):
        load_arena(path)


def test_a_layer_of_no_known_type_is_not_passed_over(tmp_path):
    with pytest.raises(UserError, match="OBJECTS"):
        outlines(tmp_path / "a.json", layer(box(0, 0, 9, 9), type="OBJECTS"))


def test_an_oversized_file_is_refused(path):
    path.write_bytes(b" " * (MAX_BYTES + 1))
    with pytest.raises(UserError, match="over the limit"):
        load_arena(path)
