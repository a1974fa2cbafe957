import numpy as np
import pygame
import pytest
from pygame import FRect

from game.ui.graphics import theme
from game.ui.graphics.canvas import Canvas


def box_pixels(height):
    canvas = Canvas(pygame.Surface(theme.DESIGN_SIZE))
    canvas.surface.fill("white")
    canvas.box(FRect(0, 0, 90, height), theme.GLASS, theme.GOLD, radius=10)
    return pygame.surfarray.array3d(canvas.surface)[:90, : height + 1].swapaxes(0, 1)


@pytest.mark.parametrize("height", [68, 69, 116, 117, 500])
def test_a_translucent_box_of_any_height_has_round_ends_and_no_seam(height):
    short, tall = box_pixels(30), box_pixels(height)
    assert np.array_equal(tall[:10], short[:10])
    assert np.array_equal(tall[-11:], short[-11:])
    assert (tall[10:-11] == short[15]).all()
