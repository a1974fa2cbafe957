"""The `check` command."""

import json

import pygame

from tests.store.arenas.maps import box, essentials, layer, tiles, tileset, write


def test_a_shipped_arena_is_ready(shieldfall):
    status, out, error = shieldfall("check", "greenvale")
    assert (status, error) == (0, "")
    assert "ready for a match" in out


def test_an_unfinished_map_still_gives_its_obstacles(shieldfall, tmp_path):
    status, out, error = shieldfall(
        "check", write(tmp_path / "a.json", layer(box(10, 20, 30, 40))), "--json"
    )
    report = json.loads(out)
    assert report["obstacles"] == [[[10, 20], [40, 20], [40, 60], [10, 60]]]
    assert report["missing"] == ["road", "lair", "home", "gate", "start"]
    assert status == 2
    assert "There is no lair" in error


def test_it_says_what_it_used_and_left_out_and_never_draws_over_the_maps_art(shieldfall, tmp_path):
    sheet = tmp_path / "sheet.png"
    pygame.image.save(pygame.Surface((20, 20)), sheet)
    before = sheet.read_bytes()
    layers = [tiles([[1]], name="Walls"), tiles([[2]], name="Rugs"), layer(name="Old", visible=0)]
    sheets = [tileset(image="sheet.png"), tileset(firstgid=2, image="rugs.png")]
    path = write(tmp_path / "a.tmx", essentials(), *layers, tilesets=sheets)
    used, left_out = shieldfall("check", path)[1].split("Left out:")
    assert "Obstacles from the tile layer 'Walls'" in used
    assert "Art from the tile layer 'Walls'" in used
    assert all(name in left_out and name not in used for name in ("'Old'", "'Rugs'", "rugs.png"))
    status, _, error = shieldfall("check", path, "--picture", sheet)
    assert (status, sheet.read_bytes()) == (2, before)
    assert "is also an input" in error


def test_the_picture_shows_the_obstacles_and_rings_each_problem(shieldfall, tmp_path):
    path = write(tmp_path / "a.tmx", essentials(), layer(box(150, 150, 100, 100)))
    status, _, error = shieldfall("check", path, "--picture", tmp_path / "plan.png")
    assert status == 2
    assert "no room for a person by the home" in error
    red, green, blue = pygame.surfarray.array3d(pygame.image.load(tmp_path / "plan.png")).T
    y, x = ((red > 200) & (green < 60)).nonzero()
    assert max(x.max() - x.min(), y.max() - y.min()) < 50
    x, y = round(x.mean()), round(y.mean())
    assert blue[y, x + 60] > red[y, x + 60]  # the ring lies in the middle of the obstacle
    assert green[y, x + 90] > 150


def test_a_rules_file_lists_its_changes_or_its_mistake(shieldfall, tmp_path):
    path = tmp_path / "rules.toml"
    path.write_text("match.days = 3")
    assert json.loads(shieldfall("check", path, "--json")[1]) == {"changes": {"match.days": 3}}
    path.write_text("match.dayz = 3")
    status, out, error = shieldfall("check", path)
    assert (status, out) == (2, "")
    assert "match.dayz" in error
