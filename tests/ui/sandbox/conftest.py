import pygame
import pytest


@pytest.fixture
def driver(driver):
    """A small window has the same layout, and is quick to paint."""
    driver.app.surface = pygame.Surface((480, 270))
    return driver
