import gc

import pygame

from game.store.settings import SettingsFile
from game.ui.scenes.match import MatchScene
from game.ui.scenes.session import Setup
from game.ui.scenes.settings import SettingsScene
from game.ui.window import Window
from tests.store.recordings.sample import KEPT


class DenseWindow:
    """A window of 640×360 points on a display with two pixels to the point."""

    size = (640, 360)
    surface = pygame.Surface((1280, 720))

    def get_surface(self):
        return self.surface

    def flip(self):
        pass


def opened():
    window = Window(SettingsFile())
    window.app.backdrop.update = lambda seconds: None
    window.app.push(SettingsScene(window.app))
    return window


def test_a_dense_display_is_drawn_whole_and_clicks_land(driver):
    window = opened()
    native, window.native = window.native, DenseWindow()
    window.frame(0)
    x, y = window.app.ui.places["Less shake"].center
    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(x / 2, y / 2), button=1))
    window.frame(0)
    native.destroy()
    assert window.app.ui.area.size == (1280, 720)
    assert window.app.settings.reduced_shake


def test_fullscreen_fills_the_desktop_and_comes_back(driver):
    window = opened()
    before = window.native.size
    for fullscreen, size in ((True, pygame.display.get_desktop_sizes()[0]), (False, before)):
        window.app.change_settings(fullscreen=fullscreen)
        window.frame(0)
        window.frame(0)
        assert window.app.surface.size == size
    window.native.destroy()


def test_garbage_is_collected_on_pausing_and_not_as_play_resumes(driver, monkeypatch):
    window, collected = opened(), []
    window.frame(0)  # takes the events of opening, of which one would pause the match
    match = MatchScene(window.app, Setup())
    monkeypatch.setattr(gc, "collect", lambda: collected.append(type(window.app.scenes[-1])))
    for change in (lambda: window.app.push(match), match.interrupt, window.app.pop):
        change()
        window.frame(0)
    window.native.destroy()
    assert [scene.__name__ for scene in collected] == ["MatchScene", "PauseScene"]


def test_a_dropped_recording_opens_and_the_match_under_it_is_paused(driver):
    window = opened()
    window.app.push(MatchScene(window.app, Setup(seed=1)))
    pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(KEPT)))
    window.frame(0)
    window.native.destroy()
    *_, paused, watched = window.app.scenes
    assert type(paused).__name__ == "PauseScene"
    assert watched.session.watching


def test_the_pointer_is_hidden_in_play_unless_the_mouse_aims(driver):
    window, seen = opened(), []
    window.frame(0)
    window.app.push(match := MatchScene(window.app, Setup(seed=1)))
    for pointer, change in ((None, None), (9j, None), (None, match.interrupt)):
        window.app.controls.pointer = pointer
        if change:
            change()
        window.frame(0)
        seen.append(pygame.mouse.get_visible())
    window.native.destroy()
    assert seen == [False, True, True]
