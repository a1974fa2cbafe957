"""Where the game's own files and the user's data live."""

import os
from pathlib import Path

import platformdirs

from game.store.errors import UserError

CODE = Path(__file__).resolve().parents[1]
ASSETS = CODE.parent / "assets"


def data_folder() -> Path:
    """The folder for the ladder, settings and screenshots. It may not exist yet."""
    chosen = os.environ.get("SHIELDFALL_HOME")
    if not chosen:
        return platformdirs.user_data_path("shieldfall", appauthor=False)
    try:
        return Path(chosen).expanduser()
    except RuntimeError as error:
        raise UserError(
            f"SHIELDFALL_HOME is {chosen!r}, which is in nobody's home. Give the full path."
        ) from error
