"""Installs a peer library in a virtual environment of its own, and keeps it for the next run."""

import subprocess
import sys
import venv

import platformdirs


def peer_python(name, *requirements):
    """The path of a Python that has the requirements."""
    folder = platformdirs.user_cache_path("shieldfall", appauthor=False) / "peers" / name
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not python.exists():
        venv.create(folder, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", *requirements], check=True)
    return python
