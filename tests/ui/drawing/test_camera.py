import numpy as np
import pytest
from pygame import Rect

from game.ui.drawing.camera import NARROWEST_VIEW, Camera


def test_a_new_camera_shows_the_whole_arena_centred():
    camera = Camera(Rect(100, 50, 800, 800), 1600, 900)
    assert camera.to_screen(0j) == 100 + 225j
    assert camera.to_screen(1600 + 900j) == 900 + 675j


def test_clicks_land_where_things_are_drawn_whatever_the_camera_has_done():
    rng = np.random.default_rng(1)
    camera = Camera(Rect(0, 0, 1280, 720), 13000, 7500)
    points = rng.uniform(0, 7500, 20) + 1j * rng.uniform(0, 7500, 20)
    for _ in range(200):
        camera.viewport = Rect(rng.integers(1, 2000, 4).tolist())
        camera.zoom(rng.uniform(0.3, 3), complex(*rng.uniform(0, 900, 2)))
        camera.pan(complex(*rng.normal(0, 500, 2)))
        camera.shake = complex(*rng.normal(0, 5, 2))
        assert camera.to_world(camera.to_screen(points)) == pytest.approx(points)
        assert 0 <= camera.centre.real <= 13000
        assert 0 <= camera.centre.imag <= 7500


def test_zooming_keeps_the_point_under_the_pointer():
    camera = Camera(Rect(0, 0, 1280, 720), 1600, 900)
    held = camera.to_world(300 + 200j)
    camera.zoom(2, 300 + 200j)
    assert camera.scale == pytest.approx(1.6)
    assert camera.to_screen(held) == pytest.approx(300 + 200j, abs=1)


def test_zoom_has_limits_and_panning_stops_at_the_edge():
    camera = Camera(Rect(0, 0, 1280, 720), 1600, 900)
    camera.zoom(1e-9, 0j)
    assert camera.scale == pytest.approx(0.8)
    camera.zoom(1e9, 0j)
    assert camera.scale == pytest.approx(1280 / NARROWEST_VIEW)
    camera.pan(1e6 + 1e6j)
    assert camera.to_screen(0j) == 0j
    camera.pan(-10)
    assert camera.to_screen(0j) == -10


def test_a_docked_panel_keeps_the_whole_arena_in_view():
    camera = Camera(Rect(0, 0, 1280, 720), 1600, 900)
    camera.viewport = Rect(0, 0, 640, 720)
    assert camera.sees(np.array([1 + 1j, 1599 + 899j, 1700 + 450j])).tolist() == [True, True, False]


def test_it_follows_only_in_an_arena_too_large_to_play_whole():
    small, large = (Camera(Rect(0, 0, 1280, 720), side * 16, side * 9) for side in (100, 500))
    for camera in (small, large):
        camera.follow(1500 + 800j)
    assert (small.centre, small.scale) == (800 + 450j, pytest.approx(0.8))
    assert (large.centre, large.scale) == (1500 + 800j, pytest.approx(0.8))


def test_following_does_not_depend_on_the_frame_rate():
    slow, quick = (Camera(Rect(0, 0, 1280, 720), 8000, 4500) for _ in range(2))
    for camera, frames in ((slow, 6), (quick, 48)):
        for _ in range(frames):
            camera.follow(2000 + 2000j, 0.2 / frames)
    assert slow.centre == pytest.approx(quick.centre)
