"""Where the game's own files and the user's data live."""

import os
from pathlib import Path

import platformdirs

ASSETS = Path(__file__).resolve().parents[2] / "assets"


def data_folder() -> Path:
    """The folder for the ladder, settings and screenshots. It may not exist yet."""
    chosen = os.environ.get("SHIELDFALL_HOME")
    if chosen:
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("shieldfall", appauthor=False)
