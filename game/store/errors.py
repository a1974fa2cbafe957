"""The error that is shown to people as a plain message."""

from pathlib import Path


class UserError(ValueError):
    """A mistake that the user can mend. The message names the file, the key and the mend."""


def not_saved(path: Path, error: Exception) -> UserError:
    cause = error.strerror if isinstance(error, OSError) else error
    return UserError(f"{path}: cannot be saved ({cause}). Choose a folder that you can write to.")
