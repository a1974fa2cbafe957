"""No screen cuts its text short, draws it off the window, or draws one text over another."""

from itertools import combinations

import pygame
import pytest

from game.core.rules.campaign import WEATHERS
from game.core.sim.commands import DropShield
from game.core.sim.edits import apply
from game.ui.graphics.canvas import Canvas
from game.ui.hud.hints import HINTS
from tests.ui.scenes.tour import menus


def screens(driver):
    yield from menus(driver)
    driver.click("Another foe")
    driver.scene.warlord = "morrow"
    yield "choose strongest"
    driver.click("To battle")
    match, world = driver.scene, driver.scene.world
    driver.play_until(lambda match: world.tick > 30)
    world.plan = world.plan._replace(roads=(1, 2), cards=world.plan.cards * 2)
    world.day = world.rules.match.days
    for world.forced_weather in WEATHERS:
        yield f"dawn {world.weather}"
    for name in HINTS:
        match.session.hints.showing = name
        yield f"hint {name}"
    apply(world, DropShield("buckler", world.agents.position[world.captain.row]))
    yield "offer"


@pytest.mark.parametrize(("size", "scale"), [((1280, 720), 1.25), ((1920, 1080), 1.0)])
def test_text_is_whole_and_apart(driver, monkeypatch, size, scale):
    drawn, faults, draw_text, veil = [], [], Canvas.text, Canvas.veil

    def watched_text(canvas, text, at, size=17, *colour, **options):
        place = draw_text(canvas, text, at, size, *colour, **options)
        seen = canvas.pixels(place).clip(canvas.surface.get_clip())
        room = options.get("width") or canvas.area.width
        cut = canvas.measure(text, size, options.get("face", "regular")) > room + 1
        drawn.append((text, seen.inflate(-2, -0.3 * seen.height), cut or place not in canvas.area))
        return place

    monkeypatch.setattr(Canvas, "text", watched_text)
    monkeypatch.setattr(Canvas, "veil", lambda *arguments: (drawn.clear(), veil(*arguments)))
    driver.app.surface = pygame.Surface(size)
    driver.app.change_settings(interface_scale=scale)
    for screen in screens(driver):
        drawn.clear()
        driver.frames(1, 0)
        assert drawn
        visible = [each for each in drawn if each[1].width > 0 and each[1].height > 0]
        faults += [f"{screen}: {text!r} is cut" for text, _, cut in visible if cut]
        faults += [
            f"{screen}: {one[0]!r} is over {other[0]!r}"
            for one, other in combinations(visible, 2)
            if one[1].colliderect(other[1])
        ]
    assert not faults
