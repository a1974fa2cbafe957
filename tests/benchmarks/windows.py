"""The real window for benchmarks: unseen and unheard, unless SDL's drivers are chosen."""

import os
import resource
import sys
import tempfile
import time
from contextlib import contextmanager

FRAME = 1 / 60


@contextmanager
def scratch_home():
    """Keeps this process and its children away from the player's settings and ladder."""
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    with tempfile.TemporaryDirectory() as home:
        os.environ["SHIELDFALL_HOME"] = home
        yield home


def open_window(size):
    """On the title screen, once the match behind it is playing and the sounds are made."""
    from game.store.settings import SettingsFile
    from game.ui.scenes.title import TitleScene
    from game.ui.window import Window

    window = Window(SettingsFile())
    window.native.size = size
    window.app.push(TitleScene(window.app))
    for _ in range(30):
        window.frame(FRAME)
    while not window.app.sound.ready:
        time.sleep(FRAME)
    assert window.app.surface.size == size
    return window


def processor_time():
    """This process's and its finished children's."""
    spent = os.times()
    return time.process_time() + spent.children_user + spent.children_system


def peak_megabytes():
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6
