"""The example of a pygame loop that borrows the mechanics."""

import runpy
from pathlib import Path
from unittest.mock import Mock

import pygame

EXAMPLE = Path(__file__).parents[3] / "docs" / "examples" / "borrow.py"


def test_a_sheep_flees_the_wolf_through_a_door_of_its_own_width(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    example = runpy.run_path(str(EXAMPLE))
    draw, places = example["draw"], []

    def watch(screen, danger, flock, wolf):
        if not len(places) % 50:
            draw(screen, danger, flock, wolf)
        places.append([tuple(sheep.position) for sheep in flock])
        if len(places) == 300:
            pygame.event.post(pygame.Event(pygame.QUIT))

    monkeypatch.setitem(example["main"].__globals__, "draw", watch)
    monkeypatch.setattr(pygame, "Clock", Mock)
    monkeypatch.setattr(pygame.mouse, "get_pos", lambda: (20, 240))
    example["main"]()

    assert all(place in example["GRASS"][2:] for place in places[-1])
    bodies = [example["SHEEP"].move(place) for flock in places for place in flock]
    assert all(body.collidelist(example["WALLS"]) == -1 for body in bodies)
