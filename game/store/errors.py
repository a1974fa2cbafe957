"""What people are told when a file lets them down."""

from pathlib import Path

from game.core.errors import UserError

__all__ = ["UserError", "not_saved"]


def not_saved(path: Path, error: Exception) -> UserError:
    cause = error.strerror if isinstance(error, OSError) else error
    return UserError(f"{path}: cannot be saved ({cause}). Choose a folder that you can write to.")
