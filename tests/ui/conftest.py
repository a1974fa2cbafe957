import pygame
import pytest

from tests.ui.driver import Driver


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SHIELDFALL_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def driver(home, monkeypatch):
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
