"""A map that cannot hold a match says why, and the game's own arenas can."""

import tracemalloc
from itertools import combinations

import pytest
import shapely

from game.store.arenas import DEFAULT_ARENA, find_arena, load_arena, shipped_arenas
from game.store.arenas.report import NEEDED, read_map
from game.store.errors import UserError
from game.store.rules import load_rules, with_changes
from tests.store.arenas.maps import (
    box,
    essentials,
    having,
    layer,
    line,
    point,
    shaped,
    thing,
    tiles,
    tileset,
    write,
)


def wall_with_gap(gap):
    return [box(300, 0, 40, 300 - gap / 2), box(300, 300 + gap / 2, 40, 300 - gap / 2)]


@pytest.mark.parametrize("name", NEEDED)
def test_each_missing_thing_is_named(tmp_path, name):
    found = read_map(write(tmp_path / "a.tmx", essentials(without=name)), load_rules())
    assert found.missing == (name,)
    with pytest.raises(UserError, match=f"There is no {name}"):
        found.require_playable()


@pytest.mark.parametrize("meant", [point("liar", 700, 9, id=8), point("", 7, 9, id=8, name="Lair")])
def test_a_misspelt_or_misplaced_class_is_pointed_out(tmp_path, meant):
    with pytest.raises(UserError, match=r"If object 8 .* set its class to 'lair'"):
        load_arena(write(tmp_path / "a.tmx", essentials(without="lair"), layer(meant)))


@pytest.mark.parametrize(
    ("drawn", "words"),
    [
        ([line("polygon", "", (0, 0), (9, 9), (9, 0), (0, 9), id=5)], "object 5 .* crosses itself"),
        ([box(0, 0, 9, 9, "road")], "Draw it as a polyline"),
        ([point("forest", 9, 9)], "zone with no area"),
        ([box(0, 0, 9, 9, "zone", name="swamp")], "forest, field, village"),
        ([point("gate", 9, 9)], "only one gate"),
        ([box(150, 150, 100, 100)], r"no room for a person by the home at \(200, 200\)"),
        ([point("lair", 900, 300)], r"no room for a person by the lair at \(900, 300\)"),
        ([box(600, 0, 9, 9, "forrest", id=4)], "object 4 .* 'forrest'. Did you mean 'forest'"),
        ([box(600, 0, 9, 9, name="Feild", id=4)], "object 4 .* 'feild'. Did you mean 'field'"),
        ([line("polyline", "raod", (0, 0), (9, 9))], "Did you mean 'road'"),
        (wall_with_gap(20), "A person cannot reach the gate"),
        (wall_with_gap(40), "An ogre cannot reach the gate"),
        (wall_with_gap(50), "The ram cannot reach the gate .* at least 60 pixels"),
    ],
)
def test_a_fault_is_told_in_a_map_makers_words(tmp_path, drawn, words):
    with pytest.raises(UserError, match=words):
        load_arena(write(tmp_path / "a.tmx", essentials(), layer(*drawn)))


ACROSS = [[0] * 15 + [1]] * 30
ON_THE_HOME = thing(x=150, y=250, width=100, height=100, gid=2, id=6)


@pytest.mark.parametrize(
    ("blocking", "named"),
    [
        (tiles(ACROSS, name="Walls"), "the tile layer 'Walls'"),
        (tiles(ACROSS, name="collision", visible=False), "the hidden tile layer 'collision'"),
        (layer(*wall_with_gap(40), name="Walls", visible=False), "hidden object layer 'Walls'"),
        (layer(line("polyline", "", (300, 0), (300, 600), id=9)), "the polyline object 9 at"),
        (layer(ON_THE_HOME), "the tile object 6 at"),
    ],
)
def test_what_is_in_the_way_is_named_with_how_to_opt_out(tmp_path, blocking, named):
    header = {"tilesets": [tileset(shaped(1, box(0, 0, 20, 20)))]}
    harmless = tiles([[1]], name="Solid")
    with pytest.raises(UserError, match=f"In the way: .*{named}.* false 'solid' property") as told:
        load_arena(write(tmp_path / "a.tmx", essentials(), harmless, blocking, **header))
    assert "'Solid'" not in str(told.value)
    opted_out = blocking | having(solid=False)
    arena = load_arena(write(tmp_path / "a.tmx", essentials(), harmless, opted_out, **header))
    assert len(arena.obstacles) == 1


def test_tiles_are_not_blamed_for_what_a_drawn_wall_does(tmp_path):
    layers = essentials(), layer(*wall_with_gap(20)), tiles(ACROSS[:20], name="Walls")
    with pytest.raises(UserError, match="cannot reach") as told:
        load_arena(write(tmp_path / "a.tmx", *layers))
    assert "In the way" not in str(told.value)


def test_roads_past_the_limit_are_refused_before_they_take_memory(tmp_path):
    long = line("polyline", "road", *((step % 2 * 700, step / 9) for step in range(3000)))
    short = [line("polyline", "road", (700, 300), (200, 300))] * 2000
    path = write(tmp_path / "a.tmx", essentials(), layer(long, *short))
    tracemalloc.start()
    with pytest.raises(UserError, match=r"roads \(2,002\) times .* limit"):
        load_arena(path)
    assert tracemalloc.get_traced_memory()[1] < 30e6
    tracemalloc.stop()


def test_the_rules_bodies_decide_what_is_wide_enough(tmp_path):
    path = write(tmp_path / "a.tmx", essentials(), layer(*wall_with_gap(56)))
    assert len(load_arena(path).obstacles) == 2
    with pytest.raises(UserError, match="The ram cannot"):
        load_arena(path, with_changes(load_rules(), {"bodies.ram_width": 70}))


def test_a_map_with_too_many_influence_cells_is_refused(tmp_path):
    path = write(tmp_path / "a.tmx", essentials(), width=800, height=800)
    with pytest.raises(UserError, match=r"409,600 influence cells.* influence\.cell"):
        load_arena(path)
    assert not read_map(path, with_changes(load_rules(), {"influence.cell": 40})).problems


@pytest.mark.parametrize("limit", ["navigator.MAX_CORNERS", "visibility.MAX_EDGES"])
def test_a_map_whose_graph_is_too_large_is_refused(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(f"game.core.mechanics.navigation.{limit}", 3)
    path = write(tmp_path / "maze.tmx", essentials(), layer(box(300, 50, 40, 40)))
    (problem,) = read_map(path, load_rules()).problems
    mend = "Use fewer, or give them fewer corners."
    assert problem.text.endswith((f"limit is 3. {mend}", f"over 3 edges, the limit. {mend}"))
    with pytest.raises(UserError, match=r"(?s)maze\.tmx: .*limit"):
        load_arena(path)


def test_an_unknown_name_lists_the_arenas():
    assert shipped_arenas()[0] == DEFAULT_ARENA
    with pytest.raises(UserError, match="greenvale, highpass, thornwood"):
        load_arena("greenvail")


@pytest.mark.parametrize("name", shipped_arenas())
def test_shipped_arenas_are_playable_with_clear_roads_and_no_doubtful_gaps(name):
    bodies = load_rules().bodies
    arena = read_map(find_arena(name), load_rules()).require_playable()
    assert arena == load_arena(name.upper())
    solids = [shapely.Polygon(obstacle.outline) for obstacle in arena.obstacles]
    for road in arena.roads:
        assert road.points[0] in arena.lairs
        assert shapely.distance(solids, shapely.LineString(road.points)).min() >= 40
    gaps = [first.distance(second) for first, second in combinations(solids, 2)]
    alleys = [gap for gap in gaps if gap < bodies.ram_width + 2]
    assert alleys
    assert all(2 * bodies.small + 6 < gap < 2 * bodies.large - 4 for gap in alleys)
