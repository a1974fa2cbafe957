from unittest.mock import patch

import pygame

from game.ui.overlays.parts import pen
from game.ui.sandbox import SandboxScene


def test_every_sign_is_drawn_and_none_covers_an_agents_sentence(driver):
    driver.app.surface = pygame.Surface((1280, 720))
    stage = driver.open(SandboxScene, "retreat", seed=1, paused=True).stage
    driver.scene.fast_forward(20)
    stage.overlays.selected = int(stage.world.agents.id[0])
    ui, drawn = driver.app.ui, {}
    draw = ui.image

    def note(image, *place):
        drawn[image] = draw(image, *place)
        return drawn[image]

    with patch.object(ui, "image", note):
        driver.frames()
    for words, _ in stage.world.mode.signs(stage.world):
        sign = drawn[pen._tag(words, pen.theme.TEXT, ui.scale)]
        assert not sign.colliderect(stage.overlays.caption), words
