from functools import lru_cache

import pygame
import pytest

from game.core.rules.rule_list import list_rules
from game.ui.drawing.ground.land import Land
from game.ui.drawing.ground.painting import Painting
from tests.ui.driver import Driver

_MOST_TILES = 400  # of a quarter of a megabyte each
_list_rules = lru_cache(4)(list_rules)
_land_of = lru_cache(16)(Land)
_paint, _tiles = Painting.paint, {}


def _paint_once(painting, pixels, scale):
    key = painting.land, painting.arena, tuple(pixels), scale
    if key not in _tiles:
        if len(_tiles) == _MOST_TILES:
            _tiles.clear()
        _tiles[key] = _paint(painting, pixels, scale)
    return _tiles[key]


@pytest.fixture
def shared_builds(monkeypatch):
    """Makes once, for all tests, what would otherwise cost more than most tests do."""
    monkeypatch.setattr("game.ui.sandbox.rulebook.list_rules", _list_rules)
    monkeypatch.setattr("game.ui.drawing.ground.painting.Land", _land_of)
    monkeypatch.setattr(Painting, "paint", _paint_once)


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SHIELDFALL_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def driver(home, shared_builds, monkeypatch):
    """The app with no scene yet, no display, no audio device and an empty data folder."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    pygame.display.init()
    made = Driver()
    yield made
    made.app.sound.close()


@pytest.fixture
def small(driver):
    """A surface that is quick to paint."""
    driver.app.surface = pygame.Surface((640, 360))
