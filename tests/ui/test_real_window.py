"""Plays the real program in a real window, with real key and mouse events."""

import os
import shutil
import subprocess
import sys
import time
from ast import literal_eval
from pathlib import Path

import pytest

from game.store.ladder import Ladder
from game.store.rules import load_rules

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")),
    reason="a real window needs Xvfb and xdotool",
)

ROOT = Path(__file__).parents[2]
# The game as it is, but five times as fast, and with a file that says what is on the screen.
WATCHED_GAME = """
import sys
from pathlib import Path
from game.cli import main
from game.ui.window import Window

report, frame = Path(sys.argv.pop()), Window.frame
def watched(window, seconds):
    frame(window, 5 * seconds)
    app, draft = window.app, report.with_suffix(".new")
    if app.scenes:
        places = {key: app.ui.pixels(place).center for key, place in app.ui.places.items()}
        seen = dict(places, scene=type(app.scenes[-1]).__name__, size=app.surface.size)
        seen["keys"] = "".join(app.controls.hint(way) for way in ("up", "left", "down", "right"))
        seen["age"] = getattr(app.scenes[-1], "age", 0)
        draft.write_text(repr(seen))
        draft.replace(report)
Window.frame = watched
main()
"""


class Desktop:
    def __init__(self, display, folder):
        self.report = folder / "screen"
        self.environment = os.environ | {
            "DISPLAY": display,
            "SDL_VIDEODRIVER": "x11",
            "SDL_AUDIODRIVER": "none",
            "PYTHONPATH": str(ROOT),
        }
        self.game = None

    def run(self, *command):
        return subprocess.run(
            [*map(str, command)], env=self.environment, check=True, timeout=60, capture_output=True
        ).stdout.decode()

    def start(self):
        command = [sys.executable, "-c", WATCHED_GAME, self.report]
        self.game = subprocess.Popen(
            command, env=self.environment, cwd=self.report.parent, stdout=subprocess.PIPE
        )
        self.see("scene", "TitleScene")
        self.window = self.run("xdotool", "search", "--pid", self.game.pid).split()[0]
        self.run("xdotool", "windowfocus", "--sync", self.window)

    @property
    def screen(self):
        return literal_eval(self.report.read_text()) if self.report.exists() else {}

    def wait(self, done):
        deadline = time.monotonic() + 90
        while not done():
            assert self.game.poll() is None, "the game stopped"
            assert time.monotonic() < deadline, f"stuck on {self.screen}"
            time.sleep(0.05)

    def see(self, name, value):
        self.wait(lambda: self.screen.get(name) == value)

    def click(self, key):
        self.wait(lambda: key in self.screen)
        self.run("xdotool", "mousemove", "--window", self.window, *self.screen[key], "click", 1)


@pytest.fixture
def desktop(home, tmp_path):
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen([*command, "-screen", "0", "960x540x24"], stdout=subprocess.PIPE) as xvfb:
        made = Desktop(f":{int(xvfb.stdout.readline())}", tmp_path)
        yield made
        if made.game:
            made.game.kill()
            made.game.communicate()
        xvfb.terminate()


def test_from_the_title_to_the_ladder(desktop):
    ladder = Ladder(load_rules().warlords)
    desktop.start()
    desktop.run("xdotool", "windowsize", desktop.window, 900, 500)
    desktop.see("size", (900, 500))
    desktop.click("Play")
    desktop.see("scene", "ChooseScene")
    desktop.run("xdotool", "key", "Return")
    desktop.see("scene", "MatchScene")
    desktop.run("xdotool", "keydown", "d", "keydown", "j")
    desktop.wait(ladder.sessions)
    desktop.run("xdotool", "keyup", "d", "keyup", "j", "key", "Escape")
    desktop.click("Give up")
    desktop.click("Take the loss")
    desktop.see("scene", "ResultScene")
    desktop.wait(lambda: desktop.screen["age"] > 1)  # it is deaf at first
    desktop.click("Ladder")
    desktop.see("scene", "LadderScene")
    desktop.game.terminate()  # SDL hears this as the window being closed
    assert desktop.game.communicate(timeout=60)[0] == b""
    assert desktop.game.returncode == 0
    assert [(each.result, each.finished) for each in ladder.sessions()] == [("loss", True)]


@pytest.mark.skipif(not shutil.which("setxkbmap"), reason="a French keyboard needs setxkbmap")
def test_keys_are_named_as_a_french_keyboard_prints_them(desktop):
    desktop.run("setxkbmap", "fr")
    desktop.start()
    assert desktop.screen["keys"] == "ZQSD"
