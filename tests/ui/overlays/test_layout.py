"""Any set of panels fits, and what they print can be read."""

from itertools import combinations

import numpy as np
import pytest
from pygame import FRect

from game.ui.graphics.words import plain, rounded_parts, short
from game.ui.overlays import NAMES
from game.ui.overlays.catalogue import OVERLAYS
from game.ui.overlays.parts import layout, sheet
from tests.ui.overlays.screen import Screen, dawn, fight

SETS = [[name] for name in NAMES] + [
    NAMES,
    NAMES[:3],
    NAMES[3:8],
    NAMES[1::2],
    NAMES[:7],
    NAMES[1:],
]


@pytest.mark.parametrize("size", [(1280, 668), (1024, 524), (900, 560), (2560, 668), (720, 1228)])
def test_every_set_of_panels_fits_apart_and_leaves_room_to_play(size):
    area = FRect((0, 52), size)
    every = [each for count in range(11) for each in combinations(OVERLAYS, count)]
    for overlays in every if size == (1280, 668) else every[::-13]:
        panels, play, zooms = layout.arrange(area, [overlay.heights for overlay in overlays])
        places = [place.inflate(-0.1, -0.1) for place in (*panels, play)]
        assert all(area.contains(place) for place in places)
        assert not any(one.colliderect(other) for one, other in combinations(places, 2))
        assert sum(place.w * place.h for place in places) == pytest.approx(
            area.w * area.h, rel=0.01
        )
        assert play.width >= 300 and play.height >= 170
        for overlay, place, zoom in zip(overlays, panels, zooms, strict=True):
            assert place.height / zoom >= overlay.heights.least - 0.1
            assert zoom >= 1 or size != (1280, 668)


def assert_readable(screen):
    assert not screen.cut_short
    for name, place in screen.overlays.places.items():
        lines = screen.printed[name]
        assert not [text for text, rect, _ in lines if not place.contains(rect)]
        # Letters fill only the middle of their line.
        inked = [(text, rect.inflate(-1, -rect.h * 0.3)) for text, rect, _ in lines]
        assert not [
            (a, b) for (a, one), (b, other) in combinations(inked, 2) if one.colliderect(other)
        ]


@pytest.fixture
def nothing_essential_is_left_out(monkeypatch):
    finish = sheet.Sheet.finish

    def checked(page):
        needed = [block.least + sheet.SPACING for block in page._blocks if not block.need]
        assert sum(needed) <= page.area.height + sheet.SPACING, page.subtitle
        finish(page)

    monkeypatch.setattr(sheet.Sheet, "finish", checked)


@pytest.mark.usefixtures("nothing_essential_is_left_out")
@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
@pytest.mark.parametrize("names", SETS, ids="+".join)
def test_no_text_is_small_clipped_or_overlapped(names, size):
    for world in (fight(), dawn("grub")):
        screen = Screen(world, names, size).frame()
        assert_readable(screen)
        assert min(size for lines in screen.printed.values() for *_, size in lines) >= 11.99
        assert screen.camera.sees(world.agents.position).all()


@pytest.mark.usefixtures("nothing_essential_is_left_out")
@pytest.mark.parametrize("interface_scale", [1, 1.25])
@pytest.mark.parametrize("names", [NAMES, ["utility"]], ids=["all", "utility"])
def test_panels_stay_readable_whoever_is_selected(names, interface_scale):
    screen = Screen(fight(), names, interface_scale=interface_scale)
    for row in np.unique(screen.world.agents.kind, return_index=True)[1]:
        assert_readable(screen.select(row))


def test_a_title_enlarges_a_crowded_panel_and_restores_it():
    screen = Screen(fight(), NAMES).frame()
    crowded = screen.overlays.places
    assert "max raid" not in screen.says("warlord")
    assert "max raid" in screen.click("warlord", "Warlord").says("warlord")
    assert min(size for lines in screen.printed.values() for *_, size in lines) >= 12
    assert screen.click("warlord", "Warlord").overlays.places == crowded


@pytest.mark.parametrize("size", [(320, 200), (64, 64), (300, 900)])
def test_a_tiny_window_still_draws(size):
    screen = Screen(fight(), NAMES, size).frame()
    assert set(screen.overlays.places) == set(NAMES)


def test_rounded_parts_add_up_as_printed():
    for parts in np.random.default_rng(0).uniform(-1, 1, (200, 6)):
        rounded = rounded_parts(parts)
        assert plain(sum(rounded)) == plain(parts.sum())
        assert rounded == pytest.approx(parts, abs=0.01)


def test_numbers_are_tidy():
    assert [plain(-0.001), plain(-1.5), plain(-np.inf)] == ["0.00", "−1.50", "−∞"]
    assert [short(0.5), short(10), short(200.4), short(0)] == ["0.5", "10", "200", "0"]
