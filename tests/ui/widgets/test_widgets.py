import pygame
import pytest
from pygame import FRect

from game.ui.app import Scene
from game.ui.graphics.canvas import stack


class Form(Scene):
    presses, on, choice, level, tab, name, entered, row = 0, False, 0, 0.33, 0, "", False, 0

    def draw(self, ui):
        rows = stack(FRect(20, 20, 500, 0))
        self.presses += ui.button(next(rows), "button")
        self.on = ui.toggle(next(rows), "toggle", self.on)
        self.choice = ui.choice(next(rows), "choice", "abc", self.choice)
        self.level = ui.slider(next(rows), "slider", self.level, 0, 1, 0.1)
        self.tab = ui.tabs(next(rows), "tabs", "xyz", self.tab)
        self.name, entered = ui.text_field(next(rows), "name", self.name, limit=8)
        self.entered |= entered
        self.drawn = []
        place = FRect(20, 320, 500, 200)
        self.row = ui.listing(place, "list", 10**6, self.row, lambda i, _: self.drawn.append(i))
        with ui.scroll("long", FRect(600, 20, 200, 100), 480) as content:
            for number, row in zip(range(10), stack(content), strict=False):
                self.presses += 100 * ui.button(row, f"deep {number}")

    def state(self):
        return self.presses, self.on, self.choice, self.level, self.tab


@pytest.fixture
def form(driver):
    return driver.open(Form)


def test_the_mouse_works_every_widget(driver, form):
    assert form.level == 0.33
    for key, across in {"button": 0.5, "toggle": 0.9, "choice": 0.5, "tabs": 0.5}.items():
        driver.click(key, across)
    driver.click("slider", 0.48)
    assert form.state() == (1, True, 2, 0, 1)


def test_keys_and_a_pad_work_them_alike(driver, form):
    driver.press("return", "down", "space", "down", "right", "down", "right", "tab", "left")
    assert form.state() == (1, True, 1, 0.4, 2)
    driver.pad("dpad_right", "dpad_up", "dpad_left", "dpad_up", "dpad_left", "dpad_up", "a")
    assert form.state() == (1, False, 0, 0.3, 0)


def test_a_held_stick_repeats_until_it_is_let_go(driver, form):
    driver.app.ui.focus = "list"
    driver.send(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_LEFTY, value=30000)
    driver.frames(10)
    assert form.row == 1
    driver.frames(10, 0.1)
    driver.send(pygame.CONTROLLERAXISMOTION, axis=pygame.CONTROLLER_AXIS_LEFTY, value=0)
    reached = form.row
    driver.frames(10, 0.1)
    assert form.row == reached > 5


def test_input_that_arrives_in_one_slow_frame_is_all_used_in_order(driver, form):
    for name in ("return", "return", "down", "return"):
        driver.hold(name)
        driver.release(name)
    driver.frames(5)
    assert form.state()[:2] == (2, True)


def test_typing_takes_an_input_methods_text_and_keeps_hotkeys_out(driver, form):
    driver.click("name")
    driver.type("Aé")
    driver.press("backspace", "space", "f11")
    driver.send(pygame.TEXTEDITING, text="さく", start=0, length=2)
    driver.press("return")  # confirms the composition, not the field
    driver.type("桜 and more")
    assert (form.name, form.entered) == ("A桜 and m", False)
    driver.press("return")
    assert form.entered
    assert not driver.app.settings.fullscreen


def test_pasted_text_becomes_one_line(driver, form):
    driver.click("name")
    pygame.scrap.put_text(" 龍\r\nZoë\n")
    driver.press("v", mod=pygame.KMOD_LCTRL)
    assert form.name == "龍 Zoë"


@pytest.mark.parametrize(
    ("letter", "place", "mod", "pasted"),
    [
        ("м", "v", pygame.KMOD_LCTRL, "Ana"),  # Russian
        ("ω", "v", pygame.KMOD_LGUI, "Ana"),  # Greek, on a Mac
        ("v", "period", pygame.KMOD_LCTRL, "Ana"),  # Dvorak's V
        ("k", "v", pygame.KMOD_LCTRL, ""),  # Dvorak's K
        ("v", "v", pygame.KMOD_LCTRL | pygame.KMOD_RALT, ""),  # AltGr, on Windows
    ],
)
def test_pasting_works_on_any_layout(driver, form, letter, place, mod, pasted):
    driver.click("name")
    pygame.scrap.put_text("Ana")
    scancode = getattr(pygame, f"KSCAN_{place.upper()}")
    driver.press("v", key=ord(letter), scancode=scancode, mod=mod)
    assert form.name == pasted


def test_pasting_what_is_not_utf8_keeps_the_text_and_says_so(driver, form, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", "Zoë".encode("latin-1").decode)
    driver.click("name")
    driver.type("Ana")
    driver.press("v", mod=pygame.KMOD_LCTRL)
    assert form.name == "Ana" and any("UTF-8" in notice for notice in driver.app.notices)


def test_a_pad_can_spell_a_name(driver, form):
    driver.app.ui.edit("name")
    driver.pad("dpad_right", "dpad_down", "dpad_right", "dpad_right", "dpad_left", "a")
    assert (form.name, form.entered) == ("Ba", True)


def test_escape_leaves_the_field_before_the_scene(driver, form):
    driver.click("name")
    driver.press("escape")
    assert driver.showing == "Form"
    driver.press("escape")
    assert driver.showing is None


def test_a_long_list_draws_only_what_is_in_view(driver, form):
    driver.click("list")
    driver.press("end")
    assert form.row == form.drawn[-1] == 10**6 - 1
    assert len(form.drawn) < 10


def test_hidden_widgets_take_no_clicks_and_scroll_in_with_the_focus(driver, form):
    driver.click("deep 9")
    assert form.presses == 0
    driver.app.ui.focus = "deep 8"
    driver.frames(2)
    driver.press("down")
    driver.frames()
    driver.click("deep 9")
    assert form.presses == 100


@pytest.mark.parametrize("size", [(800, 450), (900, 1400), (3000, 1000)])
def test_clicks_land_after_a_resize(driver, form, size):
    driver.app.surface = pygame.Surface(size)
    driver.frames()
    scale = min(size[0] / 1280, size[1] / 720)
    driver.click_at((515 * scale, 55 * scale))
    driver.click_at((525 * scale, 55 * scale))
    assert form.presses == 1
