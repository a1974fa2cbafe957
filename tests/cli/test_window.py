import os
import subprocess
import sys
from pathlib import Path

import pygame
import pytest
from typer.testing import CliRunner

from game import __version__
from game.cli.commands import app
from game.store.errors import UserError

MAIN = Path(__file__).parents[2] / "main.py"


@pytest.fixture(autouse=True)
def no_display(tmp_path, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "SDL_AUDIODRIVER"):
        monkeypatch.setenv(name, "")  # so that it is put back, whatever the command sets
        monkeypatch.delenv(name)
    monkeypatch.delenv("PYGAME_HIDE_SUPPORT_PROMPT", raising=False)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))


def python(*arguments, **environment):
    command = [sys.executable, *arguments]
    environment = os.environ | environment
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)


def shoot(*arguments):
    command = ["screenshot", "a.png", "--size", "640x360", *arguments]
    CliRunner().invoke(app, command, catch_exceptions=False)
    return Path("a.png").read_bytes()


def test_the_version_is_printed_and_no_window_opens(shieldfall):
    assert shieldfall("--version") == (0, f"Shieldfall {__version__}\n", "")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_message_says_what_works():
    done = python(MAIN)
    assert (done.returncode, done.stdout) == (2, "")
    assert "`simulate`" in done.stderr
    assert "`screenshot`" in done.stderr


def test_pygame_over_pygame_ce_is_reported_with_the_repair(tmp_path):
    record = tmp_path / "pygame-2.6.1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: pygame\nVersion: 2.6.1\n")
    done = python(MAIN, PYTHONPATH=str(tmp_path))
    assert done.returncode == 2
    assert "pip uninstall -y pygame pygame-ce" in done.stderr


def test_the_title_is_drawn_before_the_simulation_is_imported():
    script = """
import sys, game.cli, game.ui.window as ui
def once(window, seconds, frame=ui.Window.frame):
    frame(window, seconds)
    print([name for name in ("scipy", "shapely") if name in sys.modules])
    window.app.close()
ui.Window.frame = once
game.cli.main()
"""
    done = python("-c", script, SDL_VIDEODRIVER="dummy", PYTHONPATH=str(MAIN.parent))
    assert done.stdout == "[]\n", done.stderr


def test_the_same_seed_gives_the_same_picture_and_touches_no_data(tmp_path):
    options = ["--ticks", "150", "--overlay", "influence,Morale"]
    here = shoot("--seed", "3", *options)
    assert pygame.image.load("a.png").size == (640, 360)
    done = python(MAIN, "screenshot", "b.png", "--size", "640x360", "--seed", "3", *options)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert Path("b.png").read_bytes() == here != shoot(*options)
    assert not (tmp_path / "home").exists()


def test_an_exhibit_is_drawn_through_the_sandbox():
    options = "--seed=1", "--ticks=20", "--overlay=morale", "--exhibit=siege", "--agents"
    assert shoot(*options, "40") == shoot(*options, "40") != shoot(*options, "80")


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["--size", "big"], "1280x720"),
        (["--size", "99999x5"], "7680x4320"),
        (["--overlay", "moral"], "Did you mean morale"),
        (["--warlord", "grubb"], "Did you mean grub"),
        (["--arena", "nowhere"], "greenvale"),
        (["--rules", "absent.toml"], "absent.toml"),
        (["--agents", "50"], "siege"),
    ],
)
def test_a_mistake_is_named(arguments, told):
    with pytest.raises(UserError, match=told):
        shoot(*arguments)
